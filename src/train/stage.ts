import type { Example } from "./examples.ts";
import type { Learner } from "./learner.ts";

/** What one update measured. Each is a mean over its batch. */
export interface Measures {
  /** SFT's loss. */
  loss?: number;
  reward?: number;
  accuracy?: number;
  /** Of the rollouts that could earn it: under GUIDER, those with the right answer. */
  processReward?: number;
  kl?: number;
  controllerLoss?: number;
  /** Cases whose rollouts' rewards differ. The others teach the policy nothing. */
  unequalGroups?: number;
  /** The share of those others, among the groups that were graded. */
  equalShare?: number;
  /** Cases lost to a failed call to a controller or a judge. */
  ungradedGroups?: number;
  /** The share of rollouts that wrote a flow, where a flow earns something. */
  withFlow?: number;
  /** Of a rollout. */
  replyTokens?: number;
  /** For each case that had any. */
  proposals?: number;
  /** One case's samples, to read. */
  sample?: { id: string; rollouts: { text: string; reward: number }[]; proposals?: (readonly string[])[] };
}

export interface Stage {
  name: string;
  batchSize: number;
  epochs: number;
  maxSteps?: number;
  learningRate: number;
  /** Whether it is held near a frozen copy of the model that it starts from. */
  isAnchored: boolean;
  /** Adds one batch's gradient. `seed` is this update's own. */
  accumulate(learner: Learner, batch: readonly Example[], seed: number): Promise<Measures>;
}
