import { present } from "../support/errors.ts";
import type { Engine } from "./engine.ts";
import { prefixTree, sharedLength } from "./prefix-tree.ts";
import type { Tokenizer } from "./tokenizer.ts";
import type { LoadedModel, SampleRequest } from "./verbs.ts";

export interface Continuation {
  prompt: readonly number[];
  maxTokens: number;
  seed: number;
}

export interface Sampled {
  /** With the stop token, if there was one. */
  tokens: number[];
  text: string;
  isFinished: boolean;
}

export interface Decoding {
  temperature: number;
  topP: number;
}

export const MOST_ROWS = 64;
/** Cached tokens that a batch's rows do not share. It bounds the memory of decoding. */
export const MOST_OWN_TOKENS = 48_000;
/** What running one more batch costs, counted in prompt tokens. */
const BATCH_COST = 2000;
/** A shorter prefix is quicker to compute again than to keep. */
const LEAST_KEPT_PREFIX = 128;

/** Samples from a loaded model, computing each shared prompt token once. */
export class Sampler {
  readonly #engine: Engine;
  readonly #model: LoadedModel;
  readonly #tokenizer: Tokenizer;
  readonly #mostOwnTokens: number;
  #kept?: { handle: number; tokens: readonly number[] };
  #lastCall: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, model: LoadedModel, tokenizer: Tokenizer, mostOwnTokens = MOST_OWN_TOKENS) {
    this.#mostOwnTokens = mostOwnTokens;
    this.#engine = engine;
    this.#model = model;
    this.#tokenizer = tokenizer;
  }

  /** How many of these should go in the next batch. It ends where the rows stop sharing a guideline. */
  batchSize(waiting: readonly Continuation[]): number {
    const first = present(waiting[0]).prompt;
    let [shared, longest, total, size, leastCost] = [first.length, 0, 0, 1, Number.POSITIVE_INFINITY];
    for (const [index, { prompt, maxTokens }] of waiting.slice(0, MOST_ROWS).entries()) {
      const rows = index + 1;
      shared = this.#model.sharesPrefixes ? Math.min(shared, sharedLength([first, prompt])) : 0;
      longest = Math.max(longest, prompt.length + maxTokens);
      total += prompt.length;
      if (rows * (longest - shared) > this.#mostOwnTokens) break;
      const costPerRow = (BATCH_COST + total) / rows - shared;
      leastCost = Math.min(leastCost, costPerRow);
      if (costPerRow <= 1.5 * leastCost) size = rows;
    }
    return size;
  }

  /** Calls take turns, since one could otherwise release the prefix that another is about to use. */
  sample(continuations: readonly Continuation[], decoding: Decoding): Promise<Sampled[]> {
    const sampling = this.#lastCall.then(() => this.#sampleAll(continuations, decoding));
    this.#lastCall = sampling.catch(() => {});
    return sampling;
  }

  async #sampleAll(continuations: readonly Continuation[], decoding: Decoding): Promise<Sampled[]> {
    const sampled: Sampled[] = [];
    while (sampled.length < continuations.length) {
      const waiting = continuations.slice(sampled.length);
      sampled.push(...(await this.#sampleBatch(waiting.slice(0, this.batchSize(waiting)), decoding)));
    }
    return sampled;
  }

  /** The kept prefix was computed with the present weights, so it must go when they change. */
  async forgetPrefix(): Promise<void> {
    const kept = this.#kept;
    this.#kept = undefined;
    if (kept) await this.#engine.call("release", { handle: kept.handle });
  }

  async #sampleBatch(batch: readonly Continuation[], { temperature, topP }: Decoding): Promise<Sampled[]> {
    const prompts = batch.map(({ prompt }) => prompt);
    const { segments, slots } = prefixTree(prompts);
    const { contextTokens, stopTokens } = this.#tokenizer;
    const rows = batch.map(({ prompt, maxTokens, seed }, index) => ({
      end: present(slots[index]?.at(-1)),
      seed,
      limit: Math.min(maxTokens, contextTokens - prompt.length),
    }));
    const prefix = this.#model.sharesPrefixes ? await this.#prefixFor(prompts) : undefined;
    const request = {
      model: this.#model.model,
      segments,
      rows,
      temperature,
      topP,
      stops: stopTokens,
      prefix,
    };
    const replies = await this.#engine.call("sample", request);
    return replies.map((tokens) => ({ tokens, ...this.#tokenizer.decode(tokens) }));
  }

  /** A guideline is computed for its first batch, and kept for the rest. */
  async #prefixFor(prompts: readonly (readonly number[])[]): Promise<SampleRequest["prefix"]> {
    // A prompt's last token is always computed, since its logits start the reply.
    const tokens = present(prompts[0]).slice(0, Math.max(0, sharedLength(prompts) - 1));
    const reusable = (): number => sharedLength([tokens, this.#kept?.tokens ?? []]);
    if (tokens.length - reusable() >= Math.max(LEAST_KEPT_PREFIX, reusable())) {
      await this.forgetPrefix();
      this.#kept = {
        tokens,
        handle: await this.#engine.call("prefill", { model: this.#model.model, tokens }),
      };
    }
    return this.#kept && reusable() > 0 ? { handle: this.#kept.handle, length: reusable() } : undefined;
  }
}
