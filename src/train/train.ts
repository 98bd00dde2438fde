import { join } from "node:path";
import type { z } from "zod";
import type { Case } from "../benchmark/case.ts";
import { exposureOf } from "../benchmark/exposure.ts";
import { guidelineTexts } from "../benchmark/guidelines.ts";
import { type Benchmark, readBenchmark } from "../benchmark/read.ts";
import { Engine } from "../engine/engine.ts";
import { describeModel, type KnownModel, loadModel } from "../engine/open.ts";
import { ADAPTER_FOLDER, readAdapterRecord, writeAdapterRecord } from "../model/adapter.ts";
import { type LocalSpec, parseModelSpec } from "../model/spec.ts";
import { Journal } from "../run/journal.ts";
import { defaultRunFolder, type Manifest, RunFolder } from "../run/run-folder.ts";
import { groupBy, unique } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { seedOf } from "../support/random.ts";
import { flagOf, parseOptions } from "../support/schema.ts";
import { CHECKPOINT_FOLDER, Checkpoints } from "./checkpoints.ts";
import { type Example, exampleOf, fits } from "./examples.ts";
import { guiderStage } from "./guider-stage.ts";
import { Learner } from "./learner.ts";
import { runStage, type StepRecord, scheduleOf } from "./loop.ts";
import { INCIDENTAL_SETTINGS, type TrainSettings, trainSettingsSchema } from "./settings.ts";
import { sftStage } from "./sft-stage.ts";
import { type StageSummary, summarizeStage, warningsOf } from "./summary.ts";

const LOG_FILE = "steps.jsonl";

export interface TrainOptions extends z.input<typeof trainSettingsSchema> {
  benchmark: string;
  /** `hf:ORG/NAME`, or a model's folder. */
  model: string;
  out?: string;
  onProgress?: OnProgress;
}

export interface TrainResult {
  /** Name this folder as the model in `evaluate` or `ask`. */
  run: string;
  model: string;
  cases: number;
  /** The ids of cases that were left out for their length. */
  tooLong: string[];
  stages: StageSummary[];
  warnings: string[];
  settings: TrainSettings;
}

/** Trains an adapter on the cases outside the test split. The same call again resumes it. */
export async function train({
  benchmark: path,
  model,
  out,
  onProgress = ignoreProgress,
  ...options
}: TrainOptions): Promise<TrainResult> {
  const settings = parseOptions(trainSettingsSchema, options);
  const benchmark = await readBenchmark(path);
  const cases = trainingCases(benchmark);
  const guidelines = guidelineTexts(benchmark, cases, settings.guideline);
  const { base } = trainableSpec(model);

  const recorded = { ...settings, model: base.source, data: hashOf([cases, unique(guidelines.values())]) };
  const stages = [sftStage(settings), guiderStage(settings)];
  const folderNames = stages.map(({ name }, index) => (index === stages.length - 1 ? ADAPTER_FOLDER : name));
  const contents = [...folderNames, CHECKPOINT_FOLDER, LOG_FILE];
  using run = new RunFolder(out ?? defaultRunFolder("train", path, decisive(recorded)), "train", contents);
  refuseChanges(run, recorded);

  await using engine = new Engine(onProgress);
  const known = await describeModel(engine, {
    ...base,
    revision: run.earlier?.revision as string | undefined,
  });
  const all = cases.map((one) => exampleOf(one, guidelines.get(one), known.tokenizer, settings));
  const { examples, tooLong } = sortedByFit(benchmark, all, known, settings);
  const manifest = { benchmark: path, revision: known.revision, settings: recorded };
  const warnings =
    tooLong.length === 0
      ? []
      : [
          `${tooLong.length} of ${cases.length} cases are too long, and are left out: ${tooLong.slice(0, 5).join(", ")}.`,
        ];
  for (const message of warnings) onProgress({ kind: "warning", message });

  const log = new Journal<StepRecord>(join(run.path, LOG_FILE));
  const folders = folderNames.map((name) => join(run.path, name));
  const shown = new Set<Case>();
  let learner: Learner | undefined;
  for (const [index, stage] of stages.entries()) {
    const [folder, previous] = [present(folders[index]), folders[index - 1]];
    const batches = scheduleOf(stage, examples, settings.seed);
    for (const { clinicalCase } of batches.flat()) shown.add(clinicalCase);
    if (readAdapterRecord(folder)) continue;

    learner ??= await openLearner(engine, known, settings, onProgress);
    run.record({ ...manifest, isFinished: false });
    if (previous) await learner.restore(previous, { optimizer: false });
    const checkpoints = new Checkpoints(run.path, stage.name);
    await runStage(stage, batches, { learner, settings, log, checkpoints, onProgress });
    await learner.save(folder, { optimizer: false });
    writeAdapterRecord(folder, {
      base: { source: known.source, revision: known.revision },
      guideline: settings.guideline,
      exposure: exposureOf([...shown]),
    });
    checkpoints.clear();
  }
  run.record({ ...manifest, isFinished: true });
  if (learner === undefined) onProgress({ kind: "status", message: `${run.path} was finished already.` });

  const records = groupBy(log.recover(), ({ stage }) => stage);
  const idle = [...records].flatMap(([name, steps]) => warningsOf(name, steps));
  for (const message of idle) onProgress({ kind: "warning", message });
  return {
    run: run.path,
    model,
    cases: examples.length,
    tooLong,
    stages: stages.map(({ name }, index) =>
      summarizeStage(name, present(folders[index]), records.get(name) ?? []),
    ),
    warnings: [...warnings, ...idle],
    settings,
  };
}

function trainingCases({ cases, file }: Benchmark): Case[] {
  const kept = cases.filter(({ split }) => split !== "test");
  if (kept.length > 0) return kept;
  throw new InputError({
    file,
    problem: "Every case is in the test split, which training never touches.",
    fix: 'Add cases with "split": "train".',
  });
}

function trainableSpec(model: string): LocalSpec {
  const spec = parseModelSpec(model);
  if (spec.kind === "local" && spec.adapter === undefined) return spec;
  throw new InputError({
    problem: `Training starts from a whole model's weights, which ${spec.name} does not hold.`,
    fix: "Use hf:ORG/NAME, or a model's folder.",
  });
}

function decisive(settings: Manifest["settings"]): Manifest["settings"] {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !INCIDENTAL_SETTINGS.includes(name)));
}

/** Weights that were trained one way must not be finished another. */
function refuseChanges({ path, earlier }: RunFolder, settings: Manifest["settings"]): void {
  if (earlier === undefined) return;
  const changes = Object.keys(decisive({ ...earlier.settings, ...settings }))
    .filter((name) => earlier.settings[name] !== settings[name])
    .map((name) =>
      name === "data" ? "other cases or guidelines" : `${flagOf(name)} ${earlier.settings[name] ?? "unset"}`,
    );
  if (changes.length === 0) return;
  throw new InputError({
    file: path,
    problem: `This run was started with ${changes.join(", ")}.`,
    fix: "Give the same again to resume it, or choose another --out.",
  });
}

function sortedByFit(
  benchmark: Benchmark,
  all: readonly Example[],
  { tokenizer }: KnownModel,
  settings: TrainSettings,
): { examples: Example[]; tooLong: string[] } {
  const { fitting: examples = [], tooLong = [] } = Object.fromEntries(
    groupBy(all, (example) => (fits(example, tokenizer, settings) ? "fitting" : "tooLong")),
  );
  if (examples.length > 0) return { examples, tooLong: tooLong.map(({ clinicalCase }) => clinicalCase.id) };
  const { clinicalCase, prompt } = present(all[0]);
  throw new InputError({
    ...benchmark.placeOf(clinicalCase),
    problem: `No case fits. This one's prompt has ${prompt.length} tokens; the limit is ${settings.maxPromptTokens}, and the model takes ${tokenizer.contextTokens} with its reply.`,
    fix: "Raise --max-prompt-tokens, or show less with --guideline cited or none.",
  });
}

async function openLearner(
  engine: Engine,
  known: KnownModel,
  settings: TrainSettings,
  onProgress: OnProgress,
): Promise<Learner> {
  const { device, precision, loraRank: rank, loraScale: scale, loraDropout: dropout } = settings;
  const lora = { rank, scale, dropout, seed: seedOf(settings.seed, "adapter") };
  const loaded = await loadModel(engine, known, { kind: "causal", device, precision, lora });
  onProgress({
    kind: "status",
    message: `Loaded ${known.source} on ${loaded.device}, in ${loaded.precision}.`,
  });
  return new Learner(engine, loaded, known.tokenizer, settings.microBatchTokens);
}
