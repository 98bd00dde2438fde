import type { Example } from "./examples.ts";
import type { Learner } from "./learner.ts";

/** What one update measured. Each is a mean over its batch. */
export interface Measures {
  /** SFT's loss. */
  loss?: number;
  reward?: number;
  accuracy?: number;
  /** Of the rollouts with the right answer, which alone can earn it. */
  processReward?: number;
  kl?: number;
  controllerLoss?: number;
  /** Cases whose rollouts' rewards differ. The others teach the policy nothing. */
  unequalGroups?: number;
  /** The share of rollouts that wrote a flow. */
  withFlow?: number;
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
