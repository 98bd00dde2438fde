import { consistency } from "./checks.ts";
import { type Overlap, overlapOf, type Swap } from "./overlap.ts";
import { analyse, type Statement } from "./statement.ts";

/** All that words and numbers can tell about a reference text and a predicted one. */
export interface Pair extends Overlap {
  readonly reference: Statement;
  readonly predicted: Statement;
  readonly consistency: number;
}

/** What a judge knows beyond the words. */
export interface Meaning {
  /** How alike the two texts are, from 0 to 1. */
  readonly similarity: number;
  areSynonyms(swap: Swap): boolean;
}

/** What is left of a score when one thing stands in another's place. */
const SWAPPED = 0.3;
/** Two thirds of a reference make a match, and half of it does not. */
const COVERAGE_POWER = 1.5;

/** A row for each reference text. Each text is analysed once. */
export function pairsOf(reference: readonly string[], predicted: readonly string[]): Pair[][] {
  const columns = predicted.map(analyse);
  return reference.map(analyse).map((row) => columns.map((column) => pairOf(row, column)));
}

export function pairOf(reference: Statement, predicted: Statement): Pair {
  return {
    reference,
    predicted,
    ...overlapOf(reference, predicted),
    consistency: consistency(reference, predicted),
  };
}

export function scorePair(pair: Pair, meaning?: Meaning): number {
  const [reference, predicted] = [pair.reference.text.trim(), pair.predicted.text.trim()];
  if (reference === "" || predicted === "") return 0;
  if (reference === predicted) return 1;
  const similarity = Math.max(pair.coverage ** COVERAGE_POWER, meaning?.similarity ?? 0);
  const isSwapped = pair.swaps.some((swap) => !meaning?.areSynonyms(swap));
  return similarity * pair.focus * pair.consistency * (isSwapped ? SWAPPED : 1);
}
