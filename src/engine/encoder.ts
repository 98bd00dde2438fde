import { batched } from "../support/batched.ts";
import { InputError, present } from "../support/errors.ts";
import { remembered } from "../support/remembered.ts";
import { type Engine, EngineError } from "./engine.ts";
import { describeModel, loadModel } from "./open.ts";
import type { Placement } from "./verbs.ts";

/** With padding. The engine holds every layer's vectors for a whole batch. */
const TOKENS_IN_A_BATCH = 2048;
/** A batch of its own costs about as much as this many tokens of padding. */
const MOST_PADDING = 150;
/** Enough rows to find many of each length, and few enough that the first to come are soon answered. */
const ROWS_SORTED_AT_ONCE = 512;
const MOST_SENTENCE_TOKENS = 256;
/** Reference steps come up again and again; a model's own steps seldom do. */
const MOST_REMEMBERED = 20_000;

export interface EncodedText {
  /** From the start token to the end token. */
  tokens: number[];
  /** One for each token. */
  vectors: Float32Array[];
}

export interface EncoderOptions extends Pick<Placement, "device"> {
  /** 0 is the embeddings, and -1 the last. */
  layer: number;
  /** A longer text is cut. */
  mostTokens: number;
}

/** Gives the vectors of a text's tokens. Texts that are asked for together run as one batch. */
export async function openTokenEncoder(
  engine: Engine,
  source: string,
  { device, layer, mostTokens }: EncoderOptions,
): Promise<(text: string) => Promise<EncodedText>> {
  const known = await describeModel(engine, { source });
  const limit = Math.min(mostTokens, known.tokenizer.contextTokens);
  // Always 32 bits, so that a score does not depend on the machine or on the rest of its batch.
  const { model } = await loadModel(engine, known, { kind: "encoder", device, precision: "float32" });
  const embed = batchedByLength((rows) =>
    engine.call("embed", { model, rows, layer }).catch(blameLayer(source, layer)),
  );
  return async (text) => {
    const tokens = known.tokenizer.sentence(text, limit);
    const values = new Float32Array(new Uint8Array(Buffer.from(await embed(tokens), "base64")).buffer);
    const width = values.length / tokens.length;
    return { tokens, vectors: tokens.map((_, place) => values.subarray(place * width, (place + 1) * width)) };
  };
}

/** Gives texts' unit-length vectors: the mean of their tokens' vectors at the encoder's last layer. */
export async function openSentenceEncoder(
  engine: Engine,
  source: string,
  { device }: Pick<Placement, "device">,
): Promise<(texts: readonly string[]) => Promise<Float32Array[]>> {
  const encode = await openTokenEncoder(engine, source, {
    device,
    layer: -1,
    mostTokens: MOST_SENTENCE_TOKENS,
  });
  const embed = remembered(MOST_REMEMBERED, (text) => encode(text).then(pooled));
  return (texts) => Promise.all(texts.map(embed));
}

/** Gives the chance of each of a classifier's labels for two texts. It must need no token types. */
export async function openPairClassifier(
  engine: Engine,
  source: string,
  { device }: Pick<Placement, "device">,
): Promise<(first: string, second: string) => Promise<Record<string, number>>> {
  const known = await describeModel(engine, { source });
  const { model } = await loadModel(engine, known, { kind: "classifier", device, precision: "float32" });
  const classify = batchedByLength((rows) => engine.call("classify", { model, rows }));
  const classifyOnce = remembered(MOST_REMEMBERED, (json) => {
    const [first, second] = JSON.parse(json);
    return classify(known.tokenizer.pair(first, second, known.tokenizer.contextTokens));
  });
  return (...texts) => classifyOnce(JSON.stringify(texts));
}

export function unitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

export function dot(first: Float32Array, second: Float32Array): number {
  let total = 0;
  for (let index = 0; index < first.length; index++) total += (first[index] ?? 0) * (second[index] ?? 0);
  return total;
}

function pooled({ vectors }: EncodedText): Float32Array {
  return unitLength(
    vectors.reduce((total, vector) => total.map((value, index) => value + present(vector[index]))),
  );
}

/** A row is padded to the longest of its batch, and padding costs as much as text. */
function batchedByLength<Output>(
  run: (rows: number[][]) => Promise<Output[]>,
): (row: number[]) => Promise<Output> {
  return batched(
    async (rows: number[][]) => {
      const outputs = new Map<number[], Output>();
      for (const batch of batchesOf(rows)) {
        for (const [index, output] of (await run(batch)).entries())
          outputs.set(present(batch[index]), output);
      }
      return rows.map((row) => present(outputs.get(row)));
    },
    () => ROWS_SORTED_AT_ONCE,
  );
}

/** Rows of like length, longest first. */
export function batchesOf(rows: readonly number[][]): number[][][] {
  const batches: number[][][] = [];
  let padding = 0;
  for (const row of rows.toSorted((a, b) => b.length - a.length)) {
    const batch = batches.at(-1);
    const width = batch?.[0]?.length ?? 0;
    padding += width - row.length;
    if (batch && padding <= MOST_PADDING && width * (batch.length + 1) <= TOKENS_IN_A_BATCH) batch.push(row);
    else {
      batches.push([row]);
      padding = 0;
    }
  }
  return batches;
}

function blameLayer(source: string, layer: number): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof EngineError) || error.failure.message !== "tuple index out of range") throw error;
    throw new InputError({
      problem: `The encoder ${source} has no layer ${layer}.`,
      fix: "Name a lower one.",
    });
  };
}
