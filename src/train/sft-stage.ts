import { likelihoodTargets, negativeLogLikelihood } from "./losses.ts";
import type { TrainSettings } from "./settings.ts";
import type { Stage } from "./stage.ts";

export const SFT = "sft";

/** Supervised fine-tuning on each example's lesson, with dropout. */
export function sftStage(settings: TrainSettings): Stage {
  return {
    name: SFT,
    batchSize: settings.sftBatchSize,
    epochs: settings.sftEpochs,
    maxSteps: settings.sftSteps ?? settings.steps,
    learningRate: settings.sftLearningRate,
    isAnchored: false,
    async accumulate(learner, batch, seed) {
      const targets = likelihoodTargets(
        batch.map(({ lesson }) => lesson),
        1,
      );
      const logprobs = await learner.accumulate(
        targets.map((target) => [target]),
        seed,
      );
      return { loss: negativeLogLikelihood([...logprobs.values()]) };
    },
  };
}
