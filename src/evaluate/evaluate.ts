import { rmSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import type { Case } from "../benchmark/case.ts";
import { exposureOf, type Overlap, overlapOf } from "../benchmark/exposure.ts";
import { type GuidelineSetting, guidelineTexts } from "../benchmark/guidelines.ts";
import { type Benchmark, readBenchmark } from "../benchmark/read.ts";
import { Engine } from "../engine/engine.ts";
import { policyPrompt } from "../flow/prompt.ts";
import type { Judge } from "../judge/judge.ts";
import { CallError, type ChatRequest, type OpenModel } from "../model/model.ts";
import { openModel } from "../model/open.ts";
import { type ModelSpec, parseModelSpec } from "../model/spec.ts";
import { defaultRunFolder, RunFolder } from "../run/run-folder.ts";
import { scoreReply } from "../score/score-reply.ts";
import { unique } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { writeJson } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { forEachConcurrently } from "../support/pool.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { parseOptions } from "../support/schema.ts";
import { openJudge } from "./open-judge.ts";
import { selectCases } from "./select.ts";
import { type EvalSettings, evalSettingsSchema } from "./settings.ts";
import { STORE_FILES, Store } from "./store.ts";
import { type Summary, summarize } from "./summary.ts";

const SUMMARY_FILE = "summary.json";

export interface EvaluateOptions extends z.input<typeof evalSettingsSchema> {
  benchmark: string;
  models: readonly string[];
  out?: string;
  onProgress?: OnProgress;
}

export interface ModelResult extends Summary {
  model: string;
  setting: string;
  guideline: GuidelineSetting;
  judge: string;
  split: string;
  /** All that were asked for. */
  cases: number;
  /** Those lost to a server or a judge. They are in no mean. */
  errors: number;
  firstError?: string;
  /** Replies that this run's folder held already. */
  reused: number;
  /** How much of these cases was in this adapter's own training or, for any other model, is in the train split. */
  seenInTraining?: Overlap & { by: "adapter" | "train split" };
}

export interface Evaluation {
  run: string;
  results: ModelResult[];
}

interface Subject {
  spec: ModelSpec;
  guideline: GuidelineSetting;
  requestFor(clinicalCase: Case): ChatRequest;
}

interface Task {
  clinicalCase: Case;
  replyKey: string;
  resultKey: string;
}

/** Scores models' flows and answers on a benchmark. The same call again resumes it. */
export async function evaluate({
  benchmark: path,
  models,
  out,
  onProgress = ignoreProgress,
  ...options
}: EvaluateOptions): Promise<Evaluation> {
  const settings = parseOptions(evalSettingsSchema, options);
  const benchmark = await readBenchmark(path);
  const { split, cases } = selectCases(benchmark, settings);
  if (models.length === 0)
    throw new InputError({ problem: "No model was given.", fix: "Name one with --model." });
  const subjects = unique(models).map((name) => subjectOf(parseModelSpec(name), benchmark, cases, settings));

  using run = new RunFolder(
    out ?? defaultRunFolder("eval", path, [models, settings.guideline, split]),
    "eval",
    [...Object.values(STORE_FILES), SUMMARY_FILE],
  );
  const isRepeat = run.earlier?.isFinished && run.earlier.settings.judge === settings.judge;
  const round = Number(run.earlier?.round ?? 1) + Number(isRepeat ?? false);
  const manifest = { benchmark: path, models, settings, round };
  await using engine = new Engine(onProgress);
  const plans = [];
  for (const subject of subjects) {
    const model = await openModel(subject.spec, engine, {
      device: settings.device,
      precision: settings.precision,
    });
    const tasks = cases.map((clinicalCase): Task => {
      const request = subject.requestFor(clinicalCase);
      const problem = model.misfit?.(request);
      if (problem)
        throw new InputError({
          ...benchmark.placeOf(clinicalCase),
          problem,
          fix: "Show less with --guideline cited or none.",
        });
      const replyKey = hashOf([
        subject.spec.name,
        model.identity,
        model.canChange && round,
        clinicalCase.id,
        request,
      ]);
      return { clinicalCase, replyKey, resultKey: hashOf([replyKey, clinicalCase, settings.judge]) };
    });
    plans.push({ subject, model, tasks });
  }
  const judge = await openJudge(engine, settings);

  const store = new Store(run.path);
  run.record({ ...manifest, isFinished: false });
  rmSync(join(run.path, SUMMARY_FILE), { force: true });
  store.keepOnly(new Set(plans.flatMap(({ tasks }) => tasks.map(({ resultKey }) => resultKey))));
  const results: ModelResult[] = [];
  for (const { subject, model, tasks } of plans) {
    await using _ = model;
    await runTasks(subject, model, tasks, { judge, store, settings, onProgress });
    const rows = tasks.map(({ clinicalCase, resultKey }) => ({
      clinicalCase,
      ...present(store.resultOf(resultKey)),
    }));
    const scored = rows.flatMap(({ clinicalCase, score }) => (score ? { clinicalCase, score } : []));
    results.push({
      model: subject.spec.name,
      setting: settings.setting,
      guideline: subject.guideline,
      judge: judge.name,
      split,
      cases: cases.length,
      errors: cases.length - scored.length,
      firstError: rows.find(({ error }) => error)?.error,
      reused: tasks.filter(({ replyKey }) => store.replies.has(replyKey)).length,
      ...summarize(scored),
      seenInTraining: seenInTraining(subject.spec, benchmark, cases),
    });
  }
  const evaluation = { run: run.path, results };
  writeJson(join(run.path, SUMMARY_FILE), evaluation);
  run.record({ ...manifest, isFinished: results.every(({ errors }) => errors === 0) });
  return evaluation;
}

function subjectOf(
  spec: ModelSpec,
  benchmark: Benchmark,
  cases: readonly Case[],
  settings: EvalSettings,
): Subject {
  const trainedWith = spec.kind === "local" ? spec.training?.guideline : undefined;
  const guideline =
    settings.guideline ?? trainedWith ?? (cases.some((one) => one.guideline) ? "full" : "none");
  const texts = guidelineTexts(benchmark, cases, guideline);
  const { maxTokens, temperature } = settings;
  return {
    spec,
    guideline,
    requestFor: (one) => ({
      messages: [{ role: "user", content: policyPrompt(one, texts.get(one)) }],
      maxTokens,
      temperature,
    }),
  };
}

async function runTasks(
  subject: Subject,
  model: OpenModel,
  tasks: readonly Task[],
  context: { judge: Judge; store: Store; settings: EvalSettings; onProgress: OnProgress },
): Promise<void> {
  const { judge, store, settings, onProgress } = context;
  const pending = tasks.filter(({ resultKey }) => !store.resultOf(resultKey));
  const count = { kind: "count", task: `Evaluating ${subject.spec.name}`, total: tasks.length } as const;
  let done = tasks.length - pending.length;
  onProgress({ ...count, done });
  await forEachConcurrently(
    pending,
    settings.concurrency ?? model.concurrency,
    async ({ clinicalCase, replyKey, resultKey }) => {
      const names = { model: subject.spec.name, case: clinicalCase.id };
      try {
        const reply =
          store.replies.get(replyKey) ??
          store.saveReply({
            key: replyKey,
            ...names,
            ...(await model.ask(subject.requestFor(clinicalCase))),
          });
        store.saveResult({
          key: resultKey,
          ...names,
          reply: reply.text,
          score: await scoreReply(clinicalCase, reply, judge),
        });
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        store.saveResult({ key: resultKey, ...names, error: error.message });
      }
      onProgress({ ...count, done: ++done });
    },
  );
}

function seenInTraining(
  spec: ModelSpec,
  benchmark: Benchmark,
  cases: readonly Case[],
): ModelResult["seenInTraining"] {
  if (spec.kind === "local" && spec.training)
    return { by: "adapter", ...overlapOf(cases, spec.training.exposure) };
  const trainSplit = benchmark.cases.filter(({ split }) => split === "train");
  return trainSplit.length === 0
    ? undefined
    : { by: "train split", ...overlapOf(cases, exposureOf(trainSplit)) };
}
