import type { Journal } from "../run/journal.ts";
import { chunks } from "../support/collections.ts";
import type { OnProgress } from "../support/progress.ts";
import { Random, seedOf } from "../support/random.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { Example } from "./examples.ts";
import type { Learner } from "./learner.ts";
import { withRemedy } from "./remedies.ts";
import type { TrainSettings } from "./settings.ts";
import type { Measures, Stage } from "./stage.ts";

export interface StepRecord extends Measures {
  stage: string;
  step: number;
  cases: number;
  learningRate: number;
  gradientNorm: number;
  seconds: number;
}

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
  log: Journal<StepRecord>;
  checkpoints: Checkpoints;
  onProgress: OnProgress;
}

/** The one training loop. The learner holds the weights that the stage starts from. */
export async function runStage(
  stage: Stage,
  batches: readonly Example[][],
  training: Training,
): Promise<void> {
  const { learner, settings, log, checkpoints, onProgress } = training;
  // Frozen before a checkpoint is restored, so that a resumed stage has the same anchor.
  if (stage.isAnchored) await learner.freeze();
  const taken = await checkpoints.restore(learner);
  log.replace(log.recover().filter((record) => record.stage !== stage.name || record.step <= taken));

  const count = { kind: "count", task: `Training (${stage.name})`, total: batches.length } as const;
  onProgress({ ...count, done: taken });
  let savedAt = performance.now();
  for (const [index, batch] of batches.entries()) {
    if (index < taken) continue;
    const [step, startedAt] = [index + 1, performance.now()];
    const learningRate = stage.learningRate * (1 - index / batches.length);
    const seed = seedOf(settings.seed, stage.name, step);
    const measures = await stage.accumulate(learner, batch, seed).catch(withRemedy);
    const gradientNorm = await learner.step(learningRate, settings.clip).catch(withRemedy);

    const seconds = (performance.now() - startedAt) / 1000;
    log.append({
      stage: stage.name,
      step,
      cases: batch.length,
      learningRate,
      gradientNorm,
      seconds,
      ...measures,
    });
    if (step < batches.length && performance.now() - savedAt >= settings.checkpointSeconds * 1000) {
      await checkpoints.save(learner, step);
      savedAt = performance.now();
    }
    onProgress({ ...count, done: step, detail: describe(measures) });
  }
}

function describe({ loss, reward, accuracy, kl, controllerLoss }: Measures): string {
  return Object.entries({ loss, reward, accuracy, KL: kl, "controller loss": controllerLoss })
    .flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value.toFixed(3)}`))
    .join(", ");
}
