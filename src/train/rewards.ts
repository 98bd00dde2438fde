import { deviation, mean, sum } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { bestCoverage, type Matcher, type Steps, wordMatcher } from "./matchers.ts";

/** One case's samples. */
export interface RewardGroup {
  reference: Steps;
  /** Other valid references. A proposal is scored against the one that it covers best. */
  alternatives?: readonly Steps[];
  proposals: readonly Steps[];
  rollouts: readonly { flow: Steps; correct: boolean }[];
}

export interface RewardSettings {
  /** The paper's `lambda`: the weight of the process reward. */
  processWeight: number;
  /** `lambda_PRM`: the scale of a proposal's coverage. */
  coverageWeight: number;
  /** `tau`: how sharply the better proposals are preferred. */
  coverageTemperature: number;
  matcher: Matcher;
}

export const PAPER_REWARDS: RewardSettings = {
  processWeight: 0.2,
  coverageWeight: 1,
  coverageTemperature: 0.2,
  matcher: wordMatcher,
};

export interface Rewards {
  /** For each proposal. */
  coverage: number[];
  weights: number[];
  /** For each rollout. */
  process: number[];
  rewards: number[];
  advantages: number[];
}

/** GUIDER's reward. A rollout's flow is compared with the controller's proposals, and never with the
 *  reference; the reference only says how far to trust each proposal. */
export function guiderRewards(
  { reference, alternatives = [], proposals, rollouts }: RewardGroup,
  settings: Partial<RewardSettings> = {},
): Rewards {
  const {
    processWeight = PAPER_REWARDS.processWeight,
    coverageWeight = PAPER_REWARDS.coverageWeight,
    coverageTemperature = PAPER_REWARDS.coverageTemperature,
    matcher = PAPER_REWARDS.matcher,
  } = settings;
  const coverage = proposals.map(
    (proposal) => coverageWeight * bestCoverage(matcher, [reference, ...alternatives], proposal),
  );
  const weights = softmax(coverage.map((score) => score / coverageTemperature));
  const process = rollouts.map(({ flow }) =>
    sum(
      proposals.map(
        (proposal, m) => present(weights[m]) * present(coverage[m]) * matcher.overlap(proposal, flow),
      ),
    ),
  );
  const rewards = rollouts.map(({ correct }, k) => (correct ? 1 + processWeight * present(process[k]) : 0));
  return { coverage, weights, process, rewards, advantages: advantagesOf(rewards) };
}

function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - highest));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/** Equal rewards give exactly 0, even where rounding leaves them a hair apart. */
export function advantagesOf(rewards: readonly number[], epsilon = 1e-4): number[] {
  if (rewards.length < 2) {
    throw new InputError({
      problem: "An advantage compares a rollout with the rest of its group.",
      fix: "Give at least two rollouts.",
    });
  }
  if (Math.max(...rewards) - Math.min(...rewards) < 1e-12) return rewards.map(() => 0);
  const [average, spread] = [mean(rewards), deviation(rewards)];
  return rewards.map((reward) => (reward - average) / (spread + epsilon));
}
