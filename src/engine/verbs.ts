import { z } from "zod";

/** A run of tokens that attends to itself and to its ancestors. Parents come before their children, and a
 *  token's *slot* is its place when a batch's segments are laid end to end. */
export interface Segment {
  tokens: number[];
  parent: number | null;
}

export const PRECISIONS = ["auto", "fastest", "float32", "bfloat16"] as const;

export const placementSchema = z.object({
  device: z
    .string()
    .regex(/^(auto|cpu|mps|cuda(:\d+)?)$/, "auto, cpu, mps, cuda or cuda:N")
    .default("auto")
    .describe("where local models run: cpu, cuda, cuda:N or mps; auto takes a GPU if there is one"),
  precision: z
    .enum(PRECISIONS)
    .default("auto")
    .describe("of local models; auto is bfloat16 on CUDA, fastest also on a CPU that has it"),
});
export type Placement = z.output<typeof placementSchema>;

/** A name on the Hugging Face hub, or a folder. */
export interface Source {
  source: string;
  revision?: string | null;
}

export interface Description {
  /** The hub's commit. A folder has none. */
  revision: string | null;
  /** `tokenizer.json`, as `transformers` itself has set it up. */
  tokenizer: string;
  chatTemplate: string | null;
  specialTokens: Record<string, unknown>;
  stopTokens: (number | number[] | null)[];
  contextTokens: number | null;
}

export interface LoadRequest extends Source {
  device?: Placement["device"];
  /** `4bit` is NF4 with double quantisation. It needs an engine that was started for it. */
  precision?: Placement["precision"] | "4bit";
  kind: "causal" | "encoder" | "classifier";
  /** A saved adapter's folder. */
  adapter?: string;
  /** A new adapter, on every linear layer of the text model but the output. */
  lora?: { rank: number; scale: number; dropout: number; seed: number };
}

export interface LoadedModel {
  model: number;
  device: string;
  precision: string;
  /** If not, `forward` takes one unbranched row, and nothing can be kept by `prefill`. */
  sharesPrefixes: boolean;
}

/** Tokens whose keys and values `prefill` keeps, and which are not computed again. */
export interface Known {
  handle: number;
  /** For each slot of a batch, its slot under the handle, or -1. No slot whose logits are wanted is known. */
  slots: number[];
}

export type Adapter = "default" | "frozen";

interface SampleRequest {
  model: number;
  segments: Segment[];
  /** Each row continues from slot `end`, for at most `limit` tokens. Its stop token is part of its reply. */
  rows: { end: number; seed: number; limit: number }[];
  /** 0 is greedy. */
  temperature: number;
  topP: number;
  stops: readonly number[];
  known?: Known;
}

export interface ForwardRequest {
  model: number;
  segments: Segment[];
  /** Logits are computed at these slots alone, each at its own temperature. */
  slots: number[];
  temperatures: number[];
  /** The log-probabilities wanted: an index into `slots`, and the token that follows there. */
  picks: [index: number, token: number][];
  known?: Known;
  adapter: Adapter;
  keepGraph: boolean;
  /** Gradient checkpointing: keeps only each layer's input, and computes the rest again in `backward`. */
  recompute?: boolean;
  /** Dropout is off without one. Every draw is seeded from here, so the engine has no random state to save. */
  dropoutSeed?: number;
}

interface Folder {
  model: number;
  folder: string;
  optimizer: boolean;
}

/** Everything that the engine does: each verb's arguments and its result. */
export interface Verbs {
  /** PyTorch's version, and the device that `auto` chooses. */
  survey(request: Record<string, never>): { torch: string; device: string };
  /** A model's tokenizer and limits, without its weights. */
  describe(request: Source): Description;
  load(request: LoadRequest): LoadedModel;
  /** Keeps a batch's keys and values, and gives their handle. */
  prefill(request: { model: number; segments: Segment[]; adapter: Adapter }): number;
  sample(request: SampleRequest): number[][];
  forward(request: ForwardRequest): number[];
  /** Adds the gradient of `-sum(weight · logprob)` over the picks of the last `forward`. */
  backward(request: { weights: number[] }): null;
  /** `backward` stops at known tokens. This adds the rest of the gradient, in passes of so many `tokens`. */
  unwind(request: { model: number; handle: number; tokens: number; recompute: boolean }): null;
  /** Sums the gradient across ranks, clips it, takes one AdamW step, and gives the norm before clipping. */
  step(request: { model: number; rate: number; clip: number }): number;
  /** Each row's token vectors at a layer (-1 is the last), as base64 of 32-bit floats. */
  embed(request: { model: number; rows: number[][]; layer: number }): string[];
  /** For each row, the chance of each of a classifier's labels. */
  classify(request: { model: number; rows: number[][] }): Record<string, number>[];
  /** Copies the adapter as it stands to the one named "frozen". */
  freeze(request: { model: number }): null;
  /** Writes the adapter in PEFT's layout. */
  save(request: Folder): null;
  /** Reads what `save` wrote. Without `optimizer`, the optimizer starts afresh. */
  restore(request: Folder): null;
  /** Writes a whole model with the adapter folded in. `auto` keeps the type that its weights are stored in. */
  merge(request: Source & { adapter: string; dtype: "auto" | "float32"; folder: string }): null;
  release(request: { handle: number }): null;
}
