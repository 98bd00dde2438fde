import type { Case } from "../benchmark/case.ts";
import { CallError, type Model } from "../model/model.ts";
import type { Matcher, Steps } from "./matchers.ts";
import type { TrainSettings } from "./settings.ts";

/** What a first stage teaches, and how a second stage weighs what the model then writes. */
export interface Strategy {
  name: string;
  /** The first stage's target, unless `--warm-start` gives another. */
  warmStart: TrainSettings["warmStart"];
  /** Its target under `--protocol guider`, if that is another. */
  paperWarmStart?: TrainSettings["warmStart"];
  /** It takes proposals, so the model also learns the controller's role. */
  hasController?: boolean;
  needsJudge?: boolean;
  /** One grade for each group of an update. Without this, there is no second stage. */
  grade?(groups: readonly Group[], tools: Tools): Graded[] | Promise<Graded[]>;
}

/** One case, and what the policy wrote for it. */
export interface Group {
  clinicalCase: Case;
  rollouts: readonly Rollout[];
}

export interface Rollout {
  text: string;
  flow: string[];
  /** The answer in the model's own words, and the index of the option that it names. */
  answer?: string;
  choice?: number;
  /** Right, with nothing that the case forbids. */
  correct: boolean;
  /** For each token, the index in `flow` of the step that it helps to spell, if any. */
  stepsOfTokens(): (number | undefined)[];
}

/** Each list but `proposals` has an entry for each rollout. */
export interface Grade {
  rewards: number[];
  /** A number, or one for each token. Without them, the rewards are standardised within the group. */
  advantages?: (number | number[])[];
  /** The flow's own score, for the log. A rollout that could not earn one has none. */
  process?: (number | undefined)[];
  proposals?: Steps[];
}

/** A failed call says nothing about a rollout, so its group is counted and left out of the update. */
export type Graded = Grade | CallError;

export interface Tools {
  settings: TrainSettings;
  /** So many more of the controller's flows for each group, none longer than `N`. */
  propose(groups: readonly Group[], count: number): Promise<(Steps[] | CallError)[]>;
  /** The `--match` matcher, ready to compare these flows with the case's references and with these proposals. */
  matcherFor(clinicalCase: Case, flows: readonly Steps[], proposals?: readonly Steps[]): Promise<Matcher>;
  /** The `--judge` model. */
  judge: Model;
}

export function orFailure<T>(calling: Promise<T>): Promise<T | CallError> {
  return calling.catch((error: unknown) => (error instanceof CallError ? error : Promise.reject(error)));
}
