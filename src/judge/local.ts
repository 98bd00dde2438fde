import type { Judge } from "./judge.ts";
import { type Pair, pairsOf, scorePair } from "./pair.ts";
import { MOST_CHARACTERS } from "./statement.ts";

/** Gives a unit-length sentence vector for each text. */
export type Embed = (texts: readonly string[]) => Promise<Float32Array[]>;

export const LOCAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/** The cosines that score 0 and 1. Two unrelated clinical statements are well above cosine 0. */
const UNRELATED_COSINE = 0.35;
const PARAPHRASE_COSINE = 0.9;
/** The least cosine between two phrases that name the same thing. */
const SYNONYM_COSINE = 0.75;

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
      const score = (pair: Pair): number =>
        scorePair(pair, {
          similarity: rescale(cosine(pair.reference.text, pair.predicted.text)),
          areSynonyms: (swap) => cosine(...swap) >= SYNONYM_COSINE,
        });
      return pairs.map((row) => row.map(score));
    },
  };
}

function textsOf({ reference, predicted, swaps }: Pair): string[] {
  return [reference.text, predicted.text, ...swaps.flat()];
}

async function cosinesAmong(
  texts: readonly string[],
  embed: Embed,
): Promise<(first: string, second: string) => number> {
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
