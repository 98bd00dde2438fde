import { remembered } from "../support/remembered.ts";
import { type Fault, faultOf } from "./checks.ts";
import { denies } from "./negation.ts";
import { type Overlap, overlapOf } from "./overlap.ts";
import { analyse, type Statement } from "./statement.ts";

/** All that words and numbers can tell about a reference text and a predicted one. */
export interface Pair extends Overlap {
  readonly reference: Statement;
  readonly predicted: Statement;
  readonly fault: Fault | undefined;
  /** Whether one text denies something and the other nothing, which only their meaning can reconcile. */
  readonly hasDenial: boolean;
}

/** What is left of a score after each fault. Without its number, a step is nearly a match, but not one. */
const LEFT_BY: Readonly<Record<Fault, number>> = {
  opposite: 0.1,
  wrongNumber: 0.1,
  negation: 0.1,
  missingNumber: 0.45,
};
/** What is left of a score when one thing stands in another's place. */
const SWAPPED = 0.3;
/** Two thirds of a reference make a match, and half of it does not. */
const COVERAGE_POWER = 1.5;

/** The cases of one tree share their steps, and a rollout is held against each proposal. A model's steps are kept
 *  apart, and not for long, or they would drive out the others. */
const analyseReference = remembered(500, analyse);
const analysePredicted = remembered(100, analyse);

/** A row for each reference text. Each text is analysed once. */
export function tableOf<Cell>(
  reference: readonly string[],
  predicted: readonly string[],
  cellOf: (reference: Statement, predicted: Statement) => Cell,
): Cell[][] {
  const columns = predicted.map(analysePredicted);
  return reference.map(analyseReference).map((row) => columns.map((column) => cellOf(row, column)));
}

export function pairOf(reference: Statement, predicted: Statement): Pair {
  const { size, coverage, focus, swaps, isFragment } = overlapOf(reference, predicted);
  return {
    reference,
    predicted,
    size,
    coverage,
    focus,
    swaps,
    isFragment,
    fault: faultOf(reference, predicted),
    hasDenial: denies(reference, predicted) || denies(predicted, reference),
  };
}

/** The score that words and numbers alone give. */
export function scorePair(pair: Pair): number {
  const score = pair.coverage ** COVERAGE_POWER * pair.focus * (pair.fault ? LEFT_BY[pair.fault] : 1);
  // Beside a denial, a swap is no synonym but the opposite word: "not broken", "intact".
  const doubt = pair.hasDenial ? LEFT_BY.negation : pair.swaps.length > 0 ? SWAPPED : 1;
  return settledScore(pair) ?? score * doubt;
}

/** The score of a blank text, or of one that is the reference itself. */
export function settledScore(pair: Pick<Pair, "reference" | "predicted">): 0 | 1 | undefined {
  const [reference, predicted] = [pair.reference.spelling, pair.predicted.spelling];
  if (reference === "" || predicted === "") return 0;
  return reference === predicted ? 1 : undefined;
}
