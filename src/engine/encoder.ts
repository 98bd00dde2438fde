import { batched } from "../support/batched.ts";
import { getOrSet } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Engine } from "./engine.ts";
import { describeModel, loadModel } from "./open.ts";
import type { Placement } from "./verbs.ts";

const TEXTS_IN_A_BATCH = 32;
const MOST_TOKENS = 256;
/** Reference steps come up again and again; a model's own steps seldom do. */
const MOST_REMEMBERED = 20_000;

/** Gives texts' unit-length vectors: the mean of their tokens' vectors at the encoder's last layer. */
export async function openSentenceEncoder(
  engine: Engine,
  source: string,
  { device }: Pick<Placement, "device">,
): Promise<(texts: readonly string[]) => Promise<Float32Array[]>> {
  const known = await describeModel(engine, { source });
  // Always 32 bits, so that a score does not depend on the machine or on the rest of its batch.
  const { model } = await loadModel(engine, known, { kind: "encoder", device, precision: "float32" });
  const embed = batched(
    async (texts: string[]) => {
      const rows = texts.map((text) => known.tokenizer.sentence(text, MOST_TOKENS));
      const encoded = await engine.call("embed", { model, rows, layer: -1 });
      return encoded.map((base64, row) => pooled(base64, present(rows[row]).length));
    },
    () => TEXTS_IN_A_BATCH,
  );
  const remembered = new Map<string, Promise<Float32Array>>();
  return (texts) => {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    return Promise.all(texts.map((text) => getOrSet(remembered, text, () => embed(text))));
  };
}

function pooled(base64: string, tokens: number): Float32Array {
  const values = new Float32Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer);
  const total = new Float32Array(values.length / tokens);
  for (const [index, value] of values.entries()) {
    total[index % total.length] = present(total[index % total.length]) + value;
  }
  const length = Math.hypot(...total);
  return total.map((value) => value / length);
}
