import { overlapOf } from "../benchmark/exposure.ts";
import { readMix } from "../benchmark/mix.ts";
import type { Engine } from "../engine/engine.ts";
import { describeModel, type KnownModel } from "../engine/open.ts";
import { Ranks } from "../engine/ranks.ts";
import { readAdapterRecord } from "../model/adapter.ts";
import type { CallReport } from "../model/usage.ts";
import { unlessAborted } from "../support/abort.ts";
import { present } from "../support/errors.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { Checkpoints } from "./checkpoints.ts";
import type { Example } from "./examples.ts";
import { Helpers } from "./helpers.ts";
import { type Learner, openLearner } from "./learner.ts";
import { runStage, scheduleOf } from "./loop.ts";
import { writeMerged } from "./merge.ts";
import { type Plan, type PlanOptions, planOf } from "./plan.ts";
import { reinforcementStage } from "./reinforcement-stage.ts";
import { withRemedy } from "./remedies.ts";
import type { TrainSettings } from "./settings.ts";
import { sftStage } from "./sft-stage.ts";
import type { Stage } from "./stage.ts";
import { lengthWarnings, type StageSummary, stageWarnings } from "./summary.ts";
import { TrainingRun } from "./training-run.ts";
import { tokenize } from "./training-set.ts";
import { heldOut } from "./validation.ts";

export interface TrainOptions extends PlanOptions {
  /** Several are mixed. */
  benchmark: string | readonly string[];
  out?: string;
  onProgress?: OnProgress;
  /** When it aborts, a checkpoint is saved and `train` rejects with its reason. */
  signal?: AbortSignal;
}

export interface TrainResult {
  /** Name this folder as the model in `evaluate` or `ask`. */
  run: string;
  /** The folder of the whole model, under `merge`. */
  merged?: string;
  model: string;
  cases: number;
  validationCases: number;
  /** The ids of cases that were left out for their length. */
  tooLong: string[];
  stages: StageSummary[];
  warnings: string[];
  settings: TrainSettings;
  /** Of a separate controller or a judge. */
  usage?: CallReport;
}

interface Work {
  plan: Plan;
  run: TrainingRun;
  engines: readonly Engine[];
  known: KnownModel;
  examples: readonly Example[];
  validation: readonly Example[];
  onProgress: OnProgress;
  signal?: AbortSignal;
}

/** Trains an adapter on the cases outside the test split. The same call again resumes it. */
export async function train({
  benchmark,
  out,
  onProgress = ignoreProgress,
  signal,
  ...options
}: TrainOptions): Promise<TrainResult> {
  const plan = await planOf(options);
  const { settings, strategy, start } = plan;
  const set = await unlessAborted(() => readMix(benchmark, settings.guideline, onProgress), signal);
  const held = heldOut(set.cases, settings.validationCases);
  const warnings: string[] = [];
  function warn(message: string): void {
    warnings.push(message);
    onProgress({ kind: "warning", message });
  }
  plan.warnings.forEach(warn);
  if (start && overlapOf([...held], start.exposure).patientsSeen > 0)
    warn(`${start.adapter} was trained on some of the validation cases, so their scores will be too high.`);

  await using helpers = new Helpers(settings, onProgress);
  const stages = [
    start ? [] : sftStage(settings),
    strategy.grade ? reinforcementStage(strategy, settings, helpers) : [],
  ].flat();
  using run = new TrainingRun(plan, { benchmark, set, stages, out });
  await using ranks = new Ranks({ ...settings, needsFourBits: settings.precision === "4bit" }, onProgress);
  const engine = present(ranks.engines[0]);
  const known = await unlessAborted(async () => {
    await helpers.open(plan, run.path);
    return describeModel(engine, { ...plan.base, revision: run.revision });
  }, signal);
  const { examples, validation, tooLong } = tokenize(set, held, known.tokenizer, settings);
  lengthWarnings(tooLong, set.cases.length).forEach(warn);

  await finishStages(stages, {
    plan,
    run,
    engines: ranks.engines,
    known,
    examples,
    validation,
    onProgress,
    signal,
  });
  const merged = settings.merge
    ? await unlessAborted(() => writeMerged(engine, run, known, onProgress), signal)
    : undefined;
  const records = run.log.steps.read();
  stages.flatMap(({ name }) => stageWarnings(name, records)).forEach(warn);
  return {
    run: run.path,
    merged,
    model: options.model ?? plan.base.source,
    cases: examples.length,
    validationCases: validation.length,
    tooLong,
    stages: stages.map((stage) => run.summaryOf(stage)),
    warnings,
    settings,
    usage: helpers.usage(),
  };
}

/** Runs each stage whose adapter is not yet saved. The weights load only if there is one. */
async function finishStages(stages: readonly Stage[], work: Work): Promise<void> {
  const { plan, run, engines, known, examples, onProgress, signal } = work;
  const { settings } = plan;
  const shown = new Set<Example>();
  let previous = plan.start?.adapter;
  let learner: Learner | undefined;
  for (const stage of stages) {
    const batches = scheduleOf(stage, examples, settings.seed);
    for (const example of batches.flat()) shown.add(example);
    const adapter = run.adapterOf(stage);
    if (readAdapterRecord(adapter) === undefined) {
      learner ??= await unlessAborted(
        () => openLearner(engines, known, settings, onProgress).catch(withRemedy),
        signal,
      );
      run.record(known, { isFinished: false });
      // Read back even when it is still in memory, so that a resumed run takes the very same path.
      if (previous) await learner.restore(previous, { optimizer: false });
      const checkpoints = new Checkpoints(run.path, stage.name);
      await runStage(stage, batches, { ...work, learner, settings, log: run.log, checkpoints });
      await learner.save(adapter, { optimizer: false });
      run.seal(
        stage,
        known,
        [...shown].map(({ clinicalCase }) => clinicalCase),
      );
    }
    previous = adapter;
  }
  Checkpoints.clear(run.path);
  run.record(known, { isFinished: true });
  if (learner === undefined) onProgress({ kind: "status", message: `${run.path} was finished already.` });
}
