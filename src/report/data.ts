import type { Case } from "../benchmark/case.ts";
import type { Turn } from "../evaluate/dialogue/turn.ts";
import type { Evaluation, ModelResult } from "../evaluate/evaluation.ts";
import type { Difference } from "../evaluate/summary.ts";
import type { ModelUsage } from "../model/usage.ts";
import type { Score } from "../score/score-reply.ts";
import type { StepRecord, ValidationRecord } from "../train/log.ts";
import type { TreeOutline } from "../tree/outline.ts";

/** All that a report's page shows. Parts name each other by their index. */
export interface ReportData {
  version: string;
  runs: ShownRun[];
  entries: Entry[];
  /** Between entries, by their labels. */
  differences: Difference[];
  trees: TreeOutline[];
  cases: ShownCase[];
  trainings: ShownTraining[];
}

export type Spent = Pick<
  ModelUsage,
  "role" | "model" | "calls" | "failures" | "inputTokens" | "outputTokens" | "cost"
>;

export interface ShownRun extends Pick<Evaluation, "isComplete" | "gates" | "unfit"> {
  name: string;
  spent: Spent[];
}

/** One model in one run. */
export interface Entry extends ModelResult {
  label: string;
}

/** Facts and `meta` stay behind: a report is passed around, and shows neither. */
export interface ShownCase
  extends Pick<
    Case,
    | "id"
    | "guideline"
    | "language"
    | "vignette"
    | "question"
    | "options"
    | "outcome"
    | "acceptable"
    | "forbidden"
  > {
  tree?: number;
  /** The tree's nodes along the pathway, and then its leaf. */
  nodes: string[];
  /** They stand with their case so that the page compresses well. */
  results: ShownResult[];
}

export interface ShownResult {
  entry: number;
  error?: string;
  reply?: string;
  dialogue?: Turn[];
  score?: Score;
  /** Where in `nodes` the flow went wrong, or their number if it never did. Absent if it took no turn of theirs. */
  leftAt?: number;
}

export interface ShownTraining {
  name: string;
  model: string;
  isFinished: boolean;
  settings: Record<string, unknown>;
  steps: StepRecord[];
  validations: ValidationRecord[];
  /** The entries of the model that it started from, and then of its adapters. */
  entries: number[];
}
