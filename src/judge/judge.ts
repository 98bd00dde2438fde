import type { Language } from "../support/language.ts";

/** What a judge is told about the texts that it compares. */
export interface Subject {
  /** A flow's steps and a dialogue's questions come in their order. Outcomes have none. */
  kind: "steps" | "questions" | "outcomes";
  language: Language;
}

/** Scores from 0 to 1: a row for each reference text, a column for each predicted one. */
export type Compare = (
  reference: readonly string[],
  predicted: readonly string[],
  subject: Subject,
) => Promise<number[][]>;

/** Scores how well two steps, or two outcomes, agree. */
export interface Judge {
  readonly name: string;
  /** The least score that counts as a match. */
  readonly gamma: number;
  /** The least score that makes an outcome right, if that is not `gamma`. */
  readonly outcomeGamma?: number;
  /** The weight of position in `pccOt`. */
  readonly beta: number;
  compare: Compare;
}
