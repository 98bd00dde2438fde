/** Scores how well two steps, or two outcomes, agree. */
export interface Judge {
  readonly name: string;
  /** The least score that counts as a match. */
  readonly gamma: number;
  /** The weight of position in `pccOt`. */
  readonly beta: number;
  /** Scores from 0 to 1: a row for each reference text, a column for each predicted one. */
  compare(reference: readonly string[], predicted: readonly string[]): Promise<number[][]>;
}
