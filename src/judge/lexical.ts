import type { Judge } from "./judge.ts";
import { coversNothing } from "./overlap.ts";
import { pairOf, scorePair, settledScore, tableOf } from "./pair.ts";
import type { Statement } from "./statement.ts";

/** How well each predicted text bears out each reference text, from 0 to 1: a row for each reference text. */
export function lexicalScores(reference: readonly string[], predicted: readonly string[]): number[][] {
  return tableOf(reference, predicted, scoreOf);
}

function scoreOf(reference: Statement, predicted: Statement): number {
  return (
    settledScore({ reference, predicted }) ??
    (coversNothing(reference, predicted) ? 0 : scorePair(pairOf(reference, predicted)))
  );
}

/** Judges by words, negation and numbers, in English and Chinese. */
export const lexicalJudge: Judge = {
  name: "lexical",
  gamma: 0.5,
  beta: 0.2,
  compare: async (reference, predicted) => lexicalScores(reference, predicted),
};
