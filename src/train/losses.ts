import type { Target } from "../engine/packing.ts";
import { mean, sum } from "../support/collections.ts";
import { present } from "../support/errors.ts";

/** Every loss here is a sum over tokens, so it is given by one number for each: `weight = -dLoss/dLogprob`.
 *  With the weights held constant, the gradient of `-sum(weight · logprob)` is the gradient of the loss. */
export interface WeightedTarget extends Target {
  /** Whether `weigh` needs the log-probabilities of the frozen model that this stage started from. */
  needsFrozen: boolean;
  weigh(logprobs: readonly number[], frozen: readonly number[]): number[];
}

export interface Logprobs {
  current: number[];
  frozen: number[];
}

/** `scale` times the mean negative log-likelihood over all the replies' tokens: SFT's loss, and the controller's. */
export function likelihoodTargets(
  targets: readonly Omit<Target, "temperature">[],
  scale: number,
): WeightedTarget[] {
  const tokens = sum(targets.map(({ reply }) => reply.length));
  return targets.map(({ prompt, reply }) => ({
    prompt,
    reply,
    temperature: 1,
    needsFrozen: false,
    weigh: (logprobs) => logprobs.map(() => scale / tokens),
  }));
}

/** GRPO's loss: the mean over rollouts of the mean over tokens of `-advantage · ratio + klWeight · KL`.
 *  There is one step for each batch of samples, so the ratio's value is 1 and nothing needs clipping. */
export function rolloutTargets(
  rollouts: readonly (Target & { advantage: number | readonly number[] })[],
  klWeight: number,
): WeightedTarget[] {
  return rollouts.map(({ advantage, ...target }) => ({
    ...target,
    needsFrozen: true,
    weigh: (logprobs, frozen) =>
      logprobs.map((logprob, token) => {
        const klSlope = 1 - Math.exp(present(frozen[token]) - logprob);
        const gain = typeof advantage === "number" ? advantage : present(advantage[token]);
        return (gain - klWeight * klSlope) / (rollouts.length * logprobs.length);
      }),
  }));
}

export function negativeLogLikelihood(replies: readonly Logprobs[]): number {
  return -mean(replies.flatMap(({ current }) => current));
}

export function divergence({ current, frozen }: Logprobs): number {
  const gaps = current.map((logprob, token) => present(frozen[token]) - logprob);
  return mean(gaps.map((gap) => Math.exp(gap) - gap - 1));
}
