import { z } from "zod";
import { dot, type EncodedText, openTokenEncoder, unitLength } from "../engine/encoder.ts";
import type { Engine } from "../engine/engine.ts";
import type { Placement } from "../engine/verbs.ts";
import { chunks, getOrSet, largest, mean } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Language } from "../support/language.ts";
import { parseOrThrow, text } from "../support/schema.ts";
import type { Judge } from "./judge.ts";

const encoderSchema = z.object({
  /** A name on the Hugging Face hub, or a folder. */
  encoder: text,
  layer: z.int().min(0),
  /** The F1 of unrelated sentences under that encoder and layer. It is rescaled to 0. */
  baseline: z.number().min(0).lt(1),
});
export type BertScoreEncoder = z.output<typeof encoderSchema>;

/** The defaults of the `bert-score` package, which MEGA-CDP uses. */
export const BERTSCORE_ENCODERS: Readonly<Record<Language, BertScoreEncoder>> = {
  en: { encoder: "FacebookAI/roberta-large", layer: 17, baseline: 0.83122575 },
  zh: { encoder: "google-bert/bert-base-chinese", layer: 8, baseline: 0.54755783 },
};

/** Another encoder serves both languages. Its layer and baseline must come with it, or `gamma` means nothing. */
export type BertScoreOptions = Pick<Placement, "device"> & Partial<BertScoreEncoder>;

const MOST_TOKENS = 512;
/** A token's vector takes up to 4 kB, so a runaway reply's are never all held at once. */
const PREDICTED_AT_ONCE = 16;
const MOST_REMEMBERED_CHARACTERS = 32_000;

type Scorer = (reference: readonly string[], predicted: readonly string[]) => Promise<number[][]>;

/** BERTScore's F1, rescaled and without idf weights. Each encoder is loaded when its language first comes up. */
export async function openBertScoreJudge(engine: Engine, options: BertScoreOptions): Promise<Judge> {
  const { device, encoder, layer, baseline } = options;
  const isChosen = (encoder ?? layer ?? baseline) !== undefined;
  const chosen = isChosen ? parseOrThrow(encoderSchema, options, "bertscore") : undefined;
  const scorers = new Map<BertScoreEncoder, Promise<Scorer>>();
  return {
    name: "bertscore",
    gamma: 0.2,
    beta: 0.1,
    async compare(reference, predicted, { language }) {
      const settings = chosen ?? BERTSCORE_ENCODERS[language];
      const score = await getOrSet(scorers, settings, () => openScorer(engine, settings, device));
      return score(reference, predicted);
    },
  };
}

async function openScorer(
  engine: Engine,
  { encoder, layer, baseline }: BertScoreEncoder,
  device: string,
): Promise<Scorer> {
  const encodeTokens = await openTokenEncoder(engine, encoder, { device, layer, mostTokens: MOST_TOKENS });

  async function encode(sentence: string): Promise<EncodedText> {
    // RoBERTa's tokens begin with their space, so the first word needs one too. BERT ignores it.
    const { tokens, vectors } = await encodeTokens(sentence.trim().replace(/^./s, " $&"));
    return { tokens, vectors: vectors.map(unitLength) };
  }

  const encodeReference = remembering(encode);
  return async (reference, predicted) => {
    const columns: number[][] = [];
    for (const some of chunks(predicted, PREDICTED_AT_ONCE)) {
      const [rows, encoded] = await Promise.all([
        Promise.all(reference.map(encodeReference)),
        Promise.all(some.map(encode)),
      ]);
      for (const column of encoded) columns.push(rows.map((row) => rescaled(f1Of(row, column), baseline)));
    }
    return reference.map((_, row) => columns.map((column) => present(column[row])));
  };
}

/** Reference steps come up in case after case. */
function remembering<Value>(make: (key: string) => Value): (key: string) => Value {
  const remembered = new Map<string, Value>();
  let characters = 0;
  return (key) => {
    if (!remembered.has(key)) characters += key.length;
    if (characters > MOST_REMEMBERED_CHARACTERS) {
      remembered.clear();
      characters = key.length;
    }
    return getOrSet(remembered, key, () => make(key));
  };
}

/** Each token is matched to the other text's nearest. The vectors have unit length. */
function f1Of(reference: EncodedText, predicted: EncodedText): number {
  const cosines = reference.vectors.map((row) => predicted.vectors.map((column) => dot(row, column)));
  const recall = meanOverWords(reference, (row) => largest(present(cosines[row])));
  const precision = meanOverWords(predicted, (column) => largest(cosines.map((row) => present(row[column]))));
  // A blank text has no words, and so a mean that is not a number.
  return precision > 0 && recall > 0 ? (2 * precision * recall) / (precision + recall) : 0;
}

/** The start and end tokens can be another token's match, but their own matches have no weight. */
function meanOverWords({ tokens }: EncodedText, valueAt: (place: number) => number): number {
  const ends = [tokens[0], tokens.at(-1)];
  return mean(tokens.flatMap((token, place) => (ends.includes(token) ? [] : [valueAt(place)])));
}

function rescaled(f1: number, baseline: number): number {
  return Math.min(1, Math.max(0, Number(((f1 - baseline) / (1 - baseline)).toFixed(6))));
}
