import { present } from "../support/errors.ts";
import type { Engine } from "./engine.ts";
import { prefixTree, sharedLength } from "./prefix-tree.ts";
import { PromptCache } from "./prompt-cache.ts";
import type { Tokenizer } from "./tokenizer.ts";
import type { LoadedModel } from "./verbs.ts";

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
  readonly cache: PromptCache;
  readonly #engine: Engine;
  readonly #model: LoadedModel;
  readonly #tokenizer: Tokenizer;
  readonly #mostOwnTokens: number;
  #lastCall: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, model: LoadedModel, tokenizer: Tokenizer, mostOwnTokens = MOST_OWN_TOKENS) {
    this.cache = new PromptCache(engine, model.model);
    this.#mostOwnTokens = mostOwnTokens;
    this.#engine = engine;
    this.#model = model;
    this.#tokenizer = tokenizer;
  }

  /** How many of these should go in the next batch. It ends where the rows stop sharing a guideline. */
  batchSize(waiting: readonly Continuation[]): number {
    const { sharesPrefixes } = this.#model;
    const first = present(waiting[0]).prompt;
    let [shared, prompts, longestPrompt, longestReply, total] = [first.length, 0, 0, 0, 0];
    let [size, leastCost] = [1, Number.POSITIVE_INFINITY];
    for (const [index, { prompt, maxTokens }] of waiting.slice(0, MOST_ROWS).entries()) {
      const rows = index + 1;
      if (!sharesPrefixes || prompt !== waiting[index - 1]?.prompt) {
        prompts++;
        total += prompt.length;
      }
      shared = sharesPrefixes ? Math.min(shared, sharedLength([first, prompt])) : 0;
      longestPrompt = Math.max(longestPrompt, prompt.length);
      longestReply = Math.max(longestReply, maxTokens);
      if (prompts * (longestPrompt - shared) + rows * longestReply > this.#mostOwnTokens) break;
      const costPerRow = (BATCH_COST + total - prompts * shared) / rows;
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

  async #sampleBatch(batch: readonly Continuation[], { temperature, topP }: Decoding): Promise<Sampled[]> {
    const prompts = batch.map(({ prompt }) => prompt);
    const tree = prefixTree(prompts);
    const { contextTokens, stopTokens } = this.#tokenizer;
    const rows = batch.map(({ prompt, maxTokens, seed }, index) => ({
      end: present(tree.slots[index]?.at(-1)),
      seed,
      limit: Math.min(maxTokens, contextTokens - prompt.length),
    }));
    if (this.#model.sharesPrefixes) await this.#keepShared(prompts);
    const replies = await this.#engine.call("sample", {
      model: this.#model.model,
      segments: tree.segments,
      rows,
      temperature,
      topP,
      stops: stopTokens,
      known: this.cache.knownIn(
        tree,
        rows.map(({ end }) => end),
      ),
    });
    return replies.map((tokens) => ({ tokens, ...this.#tokenizer.decode(tokens) }));
  }

  /** A guideline is computed for its first batch, and kept for the rest. */
  async #keepShared(prompts: readonly (readonly number[])[]): Promise<void> {
    const shared = present(prompts[0]).slice(0, sharedLength(prompts));
    const kept = this.cache.lengthKept(shared);
    if (shared.length - kept > Math.max(LEAST_KEPT_PREFIX, kept)) await this.cache.keep([shared]);
  }
}
