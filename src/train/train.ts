import type { z } from "zod";
import { exposureOf } from "../benchmark/exposure.ts";
import { Engine } from "../engine/engine.ts";
import { describeModel, type KnownModel } from "../engine/open.ts";
import type { Source } from "../engine/verbs.ts";
import { readAdapterRecord, writeAdapterRecord } from "../model/adapter.ts";
import { parseModelSpec } from "../model/spec.ts";
import { InputError } from "../support/errors.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { parseOptions } from "../support/schema.ts";
import { Checkpoints } from "./checkpoints.ts";
import type { Example } from "./examples.ts";
import { guiderStage } from "./guider-stage.ts";
import { type Learner, openLearner } from "./learner.ts";
import { runStage, scheduleOf } from "./loop.ts";
import { type TrainSettings, trainSettingsSchema } from "./settings.ts";
import { sftStage } from "./sft-stage.ts";
import { lengthWarnings, type StageSummary, stageWarnings, summarizeStage } from "./summary.ts";
import { type Plan, TrainingRun } from "./training-run.ts";
import { readTrainingSet, tokenize } from "./training-set.ts";

export interface TrainOptions extends z.input<typeof trainSettingsSchema> {
  /** Several are mixed. */
  benchmark: string | readonly string[];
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
  benchmark,
  model,
  out,
  onProgress = ignoreProgress,
  ...options
}: TrainOptions): Promise<TrainResult> {
  const settings = parseOptions(trainSettingsSchema, options);
  const set = await readTrainingSet(benchmark, settings, onProgress);
  const stages = [sftStage(settings), guiderStage(settings)];
  const plan = { benchmark, base: trainableBase(model), set, settings, stages };
  const warnings: string[] = [];
  function warn(message: string): void {
    warnings.push(message);
    onProgress({ kind: "warning", message });
  }

  using run = new TrainingRun(plan, out);
  await using engine = new Engine(onProgress);
  const known = await describeModel(engine, { ...plan.base, revision: run.revision });
  const { examples, tooLong } = tokenize(set, known.tokenizer, settings);
  lengthWarnings(tooLong, set.cases.length).forEach(warn);
  await finishStages(plan, examples, { run, engine, known, onProgress });

  const records = run.log.recover();
  stages.flatMap(({ name }) => stageWarnings(name, records)).forEach(warn);
  const summaries = stages.map((stage) => summarizeStage(stage.name, run.adapterOf(stage), records));
  return { run: run.path, model, cases: examples.length, tooLong, stages: summaries, warnings, settings };
}

function trainableBase(model: string): Source {
  const spec = parseModelSpec(model);
  if (spec.kind === "local" && spec.adapter === undefined) return spec.base;
  throw new InputError({
    problem: `Training starts from a whole model's weights, which ${spec.name} does not hold.`,
    fix: "Use hf:ORG/NAME, or a model's folder.",
  });
}

/** Runs each stage whose adapter is not yet saved. The weights load only if there is one. */
async function finishStages(
  { stages, settings }: Plan,
  examples: readonly Example[],
  {
    run,
    engine,
    known,
    onProgress,
  }: { run: TrainingRun; engine: Engine; known: KnownModel; onProgress: OnProgress },
): Promise<void> {
  const shown = new Set<Example>();
  let learner: Learner | undefined;
  for (const [index, stage] of stages.entries()) {
    const batches = scheduleOf(stage, examples, settings.seed);
    for (const example of batches.flat()) shown.add(example);
    if (readAdapterRecord(run.adapterOf(stage))) continue;

    learner ??= await openLearner([engine], known, settings, onProgress);
    run.record(known, { isFinished: false });
    // Read back even when it is still in memory, so that a resumed run takes the very same path.
    const previous = stages[index - 1];
    if (previous) await learner.restore(run.adapterOf(previous), { optimizer: false });
    const checkpoints = new Checkpoints(run.path, stage.name);
    await runStage(stage, batches, { learner, settings, log: run.log, checkpoints, onProgress });
    await learner.save(run.adapterOf(stage), { optimizer: false });
    writeAdapterRecord(run.adapterOf(stage), {
      base: { source: known.source, revision: known.revision },
      guideline: settings.guideline,
      exposure: exposureOf([...shown].map(({ clinicalCase }) => clinicalCase)),
    });
  }
  Checkpoints.clear(run.path);
  run.record(known, { isFinished: true });
  if (learner === undefined) onProgress({ kind: "status", message: `${run.path} was finished already.` });
}
