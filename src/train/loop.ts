import { unlessAborted } from "../support/abort.ts";
import { chunks } from "../support/collections.ts";
import { messageOf } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import { Random, seedOf } from "../support/random.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Example } from "./examples.ts";
import type { Learner } from "./learner.ts";
import { describeMeasures, type TrainingLog } from "./log.ts";
import { isNotFinite, withRemedy } from "./remedies.ts";
import type { TrainSettings } from "./settings.ts";
import type { Stage } from "./stage.ts";
import { validate } from "./validation.ts";

/** A stage's batches, in order. */
export function scheduleOf(stage: Stage, examples: readonly Example[], seed: number): Example[][] {
  const epochs = Array.from({ length: stage.epochs }, (_, epoch) =>
    new Random(seed, stage.name, epoch).shuffled(examples),
  );
  return epochs.flatMap((epoch) => chunks(epoch, stage.batchSize)).slice(0, stage.maxSteps);
}

export interface Training {
  learner: Learner;
  settings: TrainSettings;
  validation: readonly Example[];
  log: TrainingLog;
  checkpoints: Checkpoints;
  onProgress: OnProgress;
  signal?: AbortSignal;
}

/** The one training loop. The learner holds the weights that the stage starts from. */
export async function runStage(
  stage: Stage,
  batches: readonly Example[][],
  training: Training,
): Promise<void> {
  const { learner, settings, validation, log, checkpoints, onProgress } = training;
  // Frozen before a checkpoint is restored, so that a resumed stage has the same anchor.
  if (stage.isAnchored) await learner.freeze();
  let step = await checkpoints.restore(learner);
  log.rewind(stage.name, step);
  let validatedAt = log.validations.read().findLast((record) => record.stage === stage.name)?.step;
  const count = { kind: "count", task: `Training (${stage.name})`, total: batches.length } as const;
  onProgress({ ...count, done: step });

  for (;;) {
    const batch = batches[step];
    if (validation.length > 0 && validatedAt !== step && (!batch || step % settings.validateEvery === 0)) {
      const scores = await betweenSteps(() => validate(learner, validation), step, training);
      log.validations.append({ stage: stage.name, step, ...scores });
      validatedAt = step;
      const message = `Validation at update ${step}, on ${scores.cases} cases: ${describeMeasures(scores)}.`;
      onProgress({ kind: "status", message });
    }
    if (!batch) return;

    const startedAt = performance.now();
    const learningRate = stage.learningRate * (1 - step / batches.length);
    const seed = seedOf(settings.seed, stage.name, step + 1);
    const measures = await betweenSteps(() => stage.accumulate(learner, batch, seed), step, training);
    const gradientNorm = await learner.step(learningRate, settings.clip).catch(withRemedy);
    step++;

    const seconds = (performance.now() - startedAt) / 1000;
    log.steps.append({
      stage: stage.name,
      step,
      cases: batch.length,
      learningRate,
      gradientNorm,
      seconds,
      ...measures,
    });
    if (step < batches.length && checkpoints.ageSeconds >= settings.checkpointSeconds)
      await checkpoints.save(learner, step);
    onProgress({ ...count, done: step, detail: describeMeasures(measures) });
  }
}

/** Work that leaves the weights as they are. If it is interrupted or fails, the updates before it are saved. */
async function betweenSteps<T>(work: () => Promise<T>, taken: number, training: Training): Promise<T> {
  const { learner, checkpoints, onProgress, signal } = training;
  try {
    return await unlessAborted(work, signal);
  } catch (error) {
    if (isNotFinite(error)) return withRemedy(error);
    await checkpoints.save(learner, taken).catch((failure) => {
      if (failure !== error)
        onProgress({ kind: "warning", message: `No checkpoint was saved. ${messageOf(failure)}` });
    });
    return withRemedy(error);
  }
}
