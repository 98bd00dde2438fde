import { join } from "node:path";
import { REQUIREMENTS_FILE } from "../../../src/engine/set-up.ts";
import { readText } from "../../../src/support/files.ts";
import { hashOf } from "../../../src/support/hash.ts";

export const MODEL_MAKER = join(import.meta.dirname, "make_models.py");

/** Named after all that decides the models, so that they are made once and are never stale. */
export const MODELS_FOLDER = join(
  import.meta.dirname,
  "../../../node_modules/.cache",
  `guidepath-models-${hashOf([MODEL_MAKER, REQUIREMENTS_FILE].map(readText))}`,
);

/** A random 2-layer Llama with grouped-query attention, SmolLM2's tokenizer and a context of 4,096 tokens. */
export const TINY_LLAMA = join(MODELS_FOLDER, "llama");

/** The same as a Gemma 3, whose first layer sees 8 tokens back. */
export const TINY_SLIDING = join(MODELS_FOLDER, "gemma3");

/** The same as a Gemma 2, whose capped scores keep it from sharing prefixes. */
export const TINY_UNSHARED = join(MODELS_FOLDER, "gemma2");

/** A Llama with a few hundred tokens, which an adapter can teach to write one reply nearly every time. */
export const TINY_PUPIL = join(MODELS_FOLDER, "pupil");
