import { type Fault, faultOf } from "./checks.ts";
import { type Denial, denialOf } from "./negation.ts";
import { type Overlap, overlapOf, type Swap } from "./overlap.ts";
import { analyse, type Statement } from "./statement.ts";

/** All that words and numbers can tell about a reference text and a predicted one. */
export interface Pair extends Overlap {
  readonly reference: Statement;
  readonly predicted: Statement;
  readonly fault: Fault | undefined;
  readonly denial: Denial | undefined;
}

/** What a judge knows beyond the words. */
export interface Meaning {
  /** How alike the two texts are, from 0 to 1. */
  readonly similarity: number;
  areSynonyms(swap: Swap): boolean;
  /** Whether the plain text says in other words what the other says by a negation. */
  isShared(denial: Denial): boolean;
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
    fault: faultOf(reference, predicted),
    denial: denialOf(reference, predicted) ?? denialOf(predicted, reference),
  };
}

export function scorePair(pair: Pair, meaning?: Meaning): number {
  const [reference, predicted] = [spellingOf(pair.reference), spellingOf(pair.predicted)];
  if (reference === "" || predicted === "") return 0;
  if (reference === predicted) return 1;
  // Shared words and shared meaning are separate evidence, so either may make up for the other.
  const similarity = 1 - (1 - pair.coverage ** COVERAGE_POWER) * (1 - (meaning?.similarity ?? 0));
  const score = similarity * pair.focus * (pair.fault ? LEFT_BY[pair.fault] : 1);
  // Beside a denial, a swap is no synonym but the opposite word: "not broken", "intact".
  if (pair.denial) return meaning?.isShared(pair.denial) ? score : score * LEFT_BY.negation;
  return pair.swaps.every((swap) => meaning?.areSynonyms(swap)) ? score : score * SWAPPED;
}

/** Outcomes such as "Yes" have no content words, and agree only by being the same but for case and a full stop. */
function spellingOf({ text }: Statement): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/(?<=.)[.。]$/, "");
}
