import type { Judge } from "./judge.ts";
import { pairOf, pairsOf, scorePair } from "./pair.ts";
import { analyse } from "./statement.ts";

/** How well a predicted text bears out a reference text, from 0 to 1. The order matters. */
export function lexicalScore(reference: string, predicted: string): number {
  return scorePair(pairOf(analyse(reference), analyse(predicted)));
}

/** `lexicalScore` for every pair, a row for each reference text. */
export function lexicalScores(reference: readonly string[], predicted: readonly string[]): number[][] {
  return pairsOf(reference, predicted).map((row) => row.map((pair) => scorePair(pair)));
}

/** Judges by words, negation and numbers, in English and Chinese. */
export const lexicalJudge: Judge = {
  name: "lexical",
  gamma: 0.5,
  beta: 0.2,
  compare: async (reference, predicted) => lexicalScores(reference, predicted),
};
