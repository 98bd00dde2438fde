import type { Judge } from "./judge.ts";
import { differInOnePlace } from "./near-copy.ts";
import { type Meaning, type Pair, pairsOf, scorePair } from "./pair.ts";
import { MOST_CHARACTERS } from "./statement.ts";
import { NAME_SHAPES } from "./words/clinical.ts";

/** Gives a unit-length sentence vector for each text. */
export type Embed = (texts: readonly string[]) => Promise<Float32Array[]>;

type Cosine = (first: string, second: string) => number;

export const LOCAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/** The cosines that score 0 and 1. Two unrelated clinical statements are well above cosine 0. */
const UNRELATED_COSINE = 0.3;
const PARAPHRASE_COSINE = 0.85;
/**
 * The least cosine between two phrases that name the same thing. The less else that changes in the sentence,
 * the likelier it is that the phrase names another thing.
 */
const SYNONYM_COSINE = { nearCopy: 0.9, reworded: 0.4 };
/** How much nearer a plain text must be to a negated text than to the same text affirmed. */
const DENIAL_MARGIN = 0.01;

/**
 * Judges by a sentence encoder, under the lexical judge's checks. A sentence's vector hardly moves when one
 * drug replaces another, so the words that differ are also embedded on their own.
 */
export function localJudge(embed: Embed): Judge {
  return {
    name: "local",
    gamma: 0.5,
    beta: 0.2,
    async compare(reference, predicted) {
      const pairs = pairsOf(reference, predicted);
      const cosine = await cosinesAmong(pairs.flat().flatMap(textsOf), embed);
      return pairs.map((row) => row.map((pair) => scorePair(pair, meaningOf(pair, cosine))));
    },
  };
}

function meaningOf({ reference, predicted, isFragment }: Pair, cosine: Cosine): Meaning {
  const isNearCopy = differInOnePlace(reference.text, predicted.text);
  return {
    similarity: isFragment ? 0 : rescale(cosine(reference.text, predicted.text)),
    areSynonyms({ phrases, isExact }) {
      if (NAME_SHAPES.some((shape) => phrases.every((phrase) => shape.test(phrase)))) return false;
      if (isNearCopy) return cosine(...phrases) >= SYNONYM_COSINE.nearCopy;
      return !isExact || cosine(...phrases) >= SYNONYM_COSINE.reworded;
    },
    isShared: ({ plain, negated, affirmed }) =>
      cosine(plain, negated) - cosine(plain, affirmed) > DENIAL_MARGIN,
  };
}

function textsOf({ reference, predicted, swaps, denial }: Pair): string[] {
  return [reference.text, predicted.text, ...swaps.flatMap((swap) => swap.phrases), denial?.affirmed ?? ""];
}

async function cosinesAmong(texts: readonly string[], embed: Embed): Promise<Cosine> {
  const distinct = [...new Set(texts)].filter((text) => text.trim() !== "");
  const vectors =
    distinct.length > 0 ? await embed(distinct.map((text) => text.slice(0, MOST_CHARACTERS))) : [];
  const vectorOf = new Map(distinct.map((text, index) => [text, vectors[index]]));
  return (first, second) => {
    const [left, right] = [vectorOf.get(first), vectorOf.get(second)];
    return left && right ? left.reduce((sum, value, index) => sum + value * (right[index] ?? 0), 0) : 0;
  };
}

function rescale(cosine: number): number {
  return Math.min(1, Math.max(0, (cosine - UNRELATED_COSINE) / (PARAPHRASE_COSINE - UNRELATED_COSINE)));
}
