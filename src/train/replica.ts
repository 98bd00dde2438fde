import type { Engine } from "../engine/engine.ts";
import { microBatches, pack, type Target, unpack } from "../engine/packing.ts";
import { prefixTree, type Sequence } from "../engine/prefix-tree.ts";
import { PromptCache } from "../engine/prompt-cache.ts";
import { MOST_OWN_TOKENS, Sampler } from "../engine/sampler.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import type { ForwardRequest, LoadedModel } from "../engine/verbs.ts";
import { present } from "../support/errors.ts";
import type { Logprobs, WeightedTarget } from "./losses.ts";
import { NotFiniteError } from "./remedies.ts";
import type { TrainSettings } from "./settings.ts";

const MICRO_BATCH_TOKENS = 2048;
/** A CPU is fastest on short rows, where attention is cheap and the activations stay in its cache. */
const CPU_MICRO_BATCH_TOKENS = 384;

export type Memory = Partial<
  Pick<TrainSettings, "microBatchTokens" | "samplingTokens" | "gradientCheckpointing">
>;
type Pass = Pick<ForwardRequest, "adapter" | "keepGraph" | "recompute" | "dropoutSeed">;

/** One rank's copy of the model, and its passes over that rank's share of an update. */
export class Replica {
  readonly engine: Engine;
  readonly loaded: LoadedModel;
  readonly sampler: Sampler;
  readonly #passTokens: { usual: number; most: number };
  readonly #samplingTokens: number;
  readonly #recompute: boolean;
  #held: readonly Sequence[] = [];

  constructor(engine: Engine, loaded: LoadedModel, tokenizer: Tokenizer, memory: Memory) {
    const { microBatchTokens, samplingTokens = MOST_OWN_TOKENS, gradientCheckpointing = "auto" } = memory;
    const isOnCpu = loaded.device === "cpu";
    const most = microBatchTokens ?? MICRO_BATCH_TOKENS;
    this.engine = engine;
    this.loaded = loaded;
    this.sampler = new Sampler(engine, loaded, tokenizer, samplingTokens);
    this.#passTokens = { usual: microBatchTokens ?? (isOnCpu ? CPU_MICRO_BATCH_TOKENS : most), most };
    this.#samplingTokens = samplingTokens;
    this.#recompute = gradientCheckpointing === "auto" ? !isOnCpu : gradientCheckpointing === "on";
  }

  /** Computes as many of the prompts as memory allows, for every sample and pass until `forget`. */
  async hold(prompts: readonly Sequence[]): Promise<void> {
    if (!this.loaded.sharesPrefixes) return;
    let count = prompts.length;
    while (prefixTree(prompts.slice(0, count)).size > this.#samplingTokens) count--;
    this.#held = prompts.slice(0, count);
    await this.sampler.cache.keep(this.#held);
  }

  forget(): Promise<void> {
    this.#held = [];
    return this.sampler.cache.forget();
  }

  /** Adds the targets' gradient. The replies go first, and then the held prompts, once for all of them. */
  async accumulate(
    groups: readonly (readonly WeightedTarget[])[],
    dropoutSeedOf?: (pass: number) => number,
  ): Promise<[Target, Logprobs][]> {
    // What was kept for sampling was computed without dropout.
    if (dropoutSeedOf) await this.forget();
    const { cache } = this.sampler;
    const recompute = this.#recompute;
    const frozen = await this.#frozenLogprobs(groups.map((group) => group.filter((one) => one.needsFrozen)));
    const logprobs: [Target, Logprobs][] = [];
    for (const [index, batch] of this.#microBatches(groups, cache).entries()) {
      const pass: Pass = {
        adapter: "default",
        keepGraph: true,
        recompute,
        dropoutSeed: dropoutSeedOf?.(index),
      };
      const weights = (await this.#forward(batch, cache, pass)).flatMap(([target, current]) => {
        const both = { current, frozen: frozen.get(target) ?? [] };
        logprobs.push([target, both]);
        return target.weigh(both.current, both.frozen);
      });
      if (!weights.every(Number.isFinite)) throw new NotFiniteError("The loss is not finite.");
      await this.engine.call("backward", { weights });
    }
    await cache.unwind({ tokens: this.#passTokens.usual, recompute });
    return logprobs;
  }

  async #frozenLogprobs(groups: readonly (readonly Target[])[]): Promise<Map<Target, number[]>> {
    const cache = new PromptCache(this.engine, this.loaded.model, "frozen");
    const wanted = new Set(groups.flat().map(({ prompt }) => prompt));
    await cache.keep(this.#held.filter((prompt) => wanted.has(prompt)));
    const logprobs: [Target, number[]][] = [];
    for (const batch of this.#microBatches(groups, cache))
      logprobs.push(...(await this.#forward(batch, cache, { adapter: "frozen", keepGraph: false })));
    await cache.forget();
    return new Map(logprobs);
  }

  #microBatches<T extends Target>(groups: readonly (readonly T[])[], cache: PromptCache): T[][] {
    if (!this.loaded.sharesPrefixes) return groups.flat().map((target) => [target]);
    return microBatches(groups, this.#passTokens, (prompt) => cache.lengthKept(prompt));
  }

  async #forward<T extends Target>(
    batch: readonly T[],
    cache: PromptCache,
    pass: Pass,
  ): Promise<[T, number[]][]> {
    const { tree, ...packed } = pack(batch);
    const known = cache.knownIn(tree, packed.slots);
    const request = { model: this.loaded.model, segments: tree.segments, known, ...packed, ...pass };
    const flat = await this.engine.call("forward", request);
    return unpack(batch, flat).map((values, index) => [present(batch[index]), values]);
  }
}
