import { differInOnePlace } from "./near-copy.ts";
import { type Pair, scorePair } from "./pair.ts";
import { NAME_SHAPES } from "./words/clinical.ts";

/** An entailment model's chances that a premise bears out a hypothesis, and that it contradicts it. */
export interface Inference {
  entailment: number;
  contradiction: number;
}

/** What speaks for or against a match. Each counts by its weight towards the log-odds. */
export type Evidence = Record<keyof typeof WEIGHTS, number>;

/** A logistic regression on test/judge/pairs.jsonl. `node bench/fit-local.js` prints them. */
const WEIGHTS = {
  bias: -2.06,
  entailment: 0.53,
  contradiction: -0.15,
  cosine: 3.31,
  chinese: -0.77,
  words: 2.38,
  negation: -0.75,
  omission: -1.07,
  nearCopy: -1.25,
  otherName: -1.72,
};

export function evidenceOf(pair: Pair, cosine: number, { entailment, contradiction }: Inference): Evidence {
  const { reference, predicted, swaps, fault } = pair;
  return {
    bias: 1,
    entailment: logOdds(entailment),
    contradiction: logOdds(contradiction),
    cosine,
    // Each language's encoder has a scale of its own.
    chinese: Number(hasChinese(pair)),
    words: scorePair(pair),
    negation: Number(fault === "negation"),
    omission: Number(pair.isFragment || fault === "missingNumber"),
    // The less else that changes in the sentence, the likelier it is that a new word names another thing.
    nearCopy: Number(swaps.length > 0 && differInOnePlace(reference.text, predicted.text)),
    otherName: Number(
      swaps.some((swap) => NAME_SHAPES.some((shape) => swap.every((name) => shape.test(name)))),
    ),
  };
}

export function chanceOfMatch(evidence: Evidence, weights: Evidence = WEIGHTS): number {
  const names = Object.keys(weights) as (keyof Evidence)[];
  return 1 / (1 + Math.exp(-names.reduce((total, name) => total + weights[name] * evidence[name], 0)));
}

export function hasChinese({ reference, predicted }: Pair): boolean {
  return /\p{sc=Han}/u.test(reference.text + predicted.text);
}

function logOdds(chance: number): number {
  const margin = 1e-6;
  return Math.log((chance + margin) / (1 - chance + margin));
}
