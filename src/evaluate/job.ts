import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { type Case, questionsOf } from "../benchmark/case.ts";
import { type Exposure, exposureOf } from "../benchmark/exposure.ts";
import { type GuidelineSetting, guidelineTexts } from "../benchmark/guidelines.ts";
import { type Predictions, readPredictions } from "../benchmark/mega-cdp/predictions.ts";
import { readBenchmark } from "../benchmark/read.ts";
import { type FitBenchmark, withoutUnfit } from "../benchmark/standing.ts";
import { type JudgeInput, type JudgeSpec, parseJudgeSpec } from "../judge/open.ts";
import type { ModelFunction } from "../model/model.ts";
import { type ModelSpec, parseModelSpec } from "../model/spec.ts";
import { defaultRunFolder, type Manifest } from "../run/run-folder.ts";
import { unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Conditions } from "./evaluation.ts";
import { type Gate, parseGate } from "./gates.ts";
import type { Candidate } from "./plan.ts";
import { commonestGraded, publishedScoreWarnings } from "./published.ts";
import { specOfFile } from "./replay.ts";
import { selectCases } from "./select.ts";
import { type EvalSettings, evalSettingsOf, type evalSettingsSchema } from "./settings.ts";

export interface EvaluateInput extends z.input<typeof evalSettingsSchema> {
  /** A benchmark's folder, a case file, or a published test's name. */
  benchmark: string;
  models?: readonly (string | ModelFunction)[];
  /** Result files of MEGA-CDP's toolkit, each scored as a model. */
  predictions?: readonly string[];
  /** `local` unless given. */
  judge?: JudgeInput;
  /** Plays the patient in a dialogue. Without one, a case's facts answer by rule. */
  patient?: string | ModelFunction;
  out?: string;
}

/** An evaluation's input, read and checked before any model is opened. */
export interface Job {
  path: string;
  folder: string;
  settings: EvalSettings;
  /** Without its cases: those that are not asked can be most of a run's memory. */
  benchmark: Omit<FitBenchmark, "cases">;
  /** What the train split, if there is one, would show a model. */
  trainSplit?: Exposure;
  /** Taken from the whole benchmark, so that a sample's results serve the full run too. */
  commonestGraded: string;
  /** As the models will see them. */
  cases: Case[];
  candidates: Candidate[];
  judge: JudgeSpec;
  patient?: ModelSpec;
  gates: Gate[];
  conditions: Conditions;
  warnings: string[];
}

export async function jobOf(
  {
    benchmark: path,
    models = [],
    predictions: files = [],
    judge: given = "local",
    out,
    ...options
  }: EvaluateInput,
  onProgress?: OnProgress,
): Promise<Job> {
  const asked = evalSettingsOf(options);
  const gates = (asked.require ?? []).map(parseGate);
  if (models.length + files.length === 0)
    throw new InputError({ problem: "No model was given.", fix: "Name one with --model." });
  const specs = specsOf(models);
  const judge = judgeSpecOf(given, asked);
  const patient = options.patient === undefined ? undefined : parseModelSpec(options.patient);
  const whole = await readBenchmark(path, { onProgress });
  const benchmark = withoutUnfit(whole);
  const saved = unique(files).map((file) => readPredictions(file, whole.cases));
  const settings = evalSettingsOf({
    ...options,
    setting: settingOf(saved, options.setting),
    protocol:
      options.protocol ?? (benchmark.cases.some(({ examQuestions }) => examQuestions) ? "guider" : undefined),
  });
  // Even if review has left no test case, the train split must not stand in for it.
  const split = settings.split ?? (whole.cases.some((one) => one.split === "test") ? "test" : "all");
  const selected = selectCases(benchmark, split, settings.limit);
  const cases =
    settings.options === "hide" ? selected.map((one) => ({ ...one, options: undefined })) : selected;

  const usual: GuidelineSetting = cases.some(({ guideline }) => guideline) ? "full" : "none";
  const candidates = specs.map((spec): Candidate => {
    const guideline =
      settings.guideline ?? (spec.kind === "local" ? spec.training?.guideline : undefined) ?? usual;
    return { spec, guideline, texts: guidelineTexts(benchmark, cases, guideline) };
  });
  for (const predictions of saved)
    candidates.push({ spec: specOfFile(predictions), guideline: "full", texts: new Map(), predictions });
  const { setting, protocol, reply, guideline, maxTurns = Number.POSITIVE_INFINITY } = settings;
  const conditions = {
    setting,
    protocol,
    options: settings.options,
    judge: judge.name,
    patient: setting === "multi" && specs.length > 0 ? (patient?.name ?? "rule") : undefined,
    split,
  };
  // The judge is no part of it, so that another judge finds the replies.
  const identity = [
    candidates.map(({ spec }) => spec.name),
    { ...conditions, judge: undefined, reply, guideline },
  ];
  const tooLong = cases.filter((one) => questionsOf(one).length >= maxTurns).length;
  const warnings =
    tooLong === 0
      ? []
      : [
          `${tooLong} of ${cases.length} pathways need more than ${maxTurns} turns; --max-turns raises the limit.`,
        ];
  const { cases: all, ...withoutCases } = benchmark;
  const trained = all.filter((one) => one.split === "train");
  const folder = out ?? defaultRunFolder("eval", path, identity);
  return {
    path,
    folder,
    settings,
    benchmark: withoutCases,
    trainSplit: trained.length === 0 ? undefined : exposureOf(trained),
    commonestGraded: commonestGraded(all),
    cases,
    candidates,
    judge,
    patient,
    gates,
    conditions,
    warnings: [...warnings, ...publishedScoreWarnings(cases, judge, settings)],
  };
}

function judgeSpecOf(input: JudgeInput, { reply, protocol }: EvalSettings): JudgeSpec {
  const spec = parseJudgeSpec(input);
  if (reply !== "free" || protocol === "amega" || spec.kind === "model") return spec;
  throw new InputError({
    problem: `--reply free needs a language model to find the steps, and the ${spec.name} judge is not one.`,
    fix: "Name a model with --judge.",
  });
}

/** Files of predictions show their own setting. */
function settingOf(saved: readonly Predictions[], given: EvaluateInput["setting"]): EvaluateInput["setting"] {
  const setting = given ?? saved.find((one) => one.setting)?.setting;
  const other = saved.find((one) => (one.setting ?? setting) !== setting);
  if (other === undefined) return setting;
  throw new InputError({
    file: other.file,
    problem: `These predictions are of the ${other.setting} setting, and the run is of the ${setting} one.`,
    fix: "Score each setting in a run of its own.",
  });
}

function specsOf(models: readonly (string | ModelFunction)[]): ModelSpec[] {
  const specs = unique(models).map((model) => parseModelSpec(model));
  if (unique(specs.map(({ name }) => name)).length === specs.length) return specs;
  throw new InputError({
    problem: "Two of the models are functions of one name.",
    fix: "Give each a name of its own.",
  });
}

export function manifestOf({
  path,
  folder,
  benchmark,
  candidates,
  conditions,
  settings,
}: Job): Omit<Manifest, "command" | "isFinished"> & Pick<Manifest, "settings"> {
  const { judge, patient } = conditions;
  return {
    benchmark: path,
    origin: benchmark.origin,
    models: candidates.map(({ spec }) => spec.name),
    // By their paths from the run, so that a report finds them wherever it is written from.
    modelFolders: Object.fromEntries(
      candidates.flatMap(({ spec: { kind, name } }) =>
        kind === "local" && kindOf(name) ? [[name, relative(folder, name)]] : [],
      ),
    ),
    settings: { judge, patient, ...settings },
  };
}

/** What answers at a URL or in a function can change, so repeating a finished run starts a new round, in
 *  which such models are asked again. A new judge rescores the old replies, unless a gate rests on them. */
export function roundOf(job: Job, earlier: Manifest | undefined): number {
  const round = Number(earlier?.round ?? 1);
  if (!earlier?.isFinished) return round;
  const judgingOf = ({ judge, judgeRuns, gamma }: Manifest["settings"]): unknown => [judge, judgeRuns, gamma];
  const isRescoring = !isDeepStrictEqual(judgingOf(earlier.settings), judgingOf(manifestOf(job).settings));
  const asksNothingNew = isRescoring || job.settings.batchIn !== undefined;
  return asksNothingNew && job.gates.length === 0 ? round : round + 1;
}
