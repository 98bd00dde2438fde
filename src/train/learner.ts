import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Engine, EngineError } from "../engine/engine.ts";
import { type KnownModel, loadModel } from "../engine/open.ts";
import { microBatches, pack, type Target, unpack } from "../engine/packing.ts";
import { Sampler } from "../engine/sampler.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import type { ForwardRequest, LoadedModel } from "../engine/verbs.ts";
import { InputError, present } from "../support/errors.ts";
import { PRIVATE_FOLDER } from "../support/files.ts";
import type { OnProgress } from "../support/progress.ts";
import { seedOf } from "../support/random.ts";
import type { Logprobs, WeightedTarget } from "./losses.ts";
import type { TrainSettings } from "./settings.ts";

/** A CPU is fastest on short rows, where attention is cheap and the activations stay in its cache. */
const MICRO_BATCH_TOKENS = { cpu: 384, accelerator: 2048 };

/** Loads a model with a new adapter. */
export async function openLearner(
  engine: Engine,
  known: KnownModel,
  settings: TrainSettings,
  onProgress: OnProgress,
): Promise<Learner> {
  const { device, precision, loraRank: rank, loraScale: scale, loraDropout: dropout } = settings;
  const lora = { rank, scale, dropout, seed: seedOf(settings.seed, "adapter") };
  const loaded = await loadModel(engine, known, { kind: "causal", device, precision, lora });
  onProgress({
    kind: "status",
    message: `Loaded ${known.source} on ${loaded.device}, in ${loaded.precision}.`,
  });
  return new Learner(engine, loaded, known.tokenizer, settings.microBatchTokens);
}

/** The model that is being trained. */
export class Learner {
  readonly sampler: Sampler;
  readonly #engine: Engine;
  readonly #loaded: LoadedModel;
  readonly #microBatchTokens: number;

  constructor(engine: Engine, loaded: LoadedModel, tokenizer: Tokenizer, microBatchTokens?: number) {
    this.sampler = new Sampler(engine, loaded, tokenizer);
    this.#engine = engine;
    this.#loaded = loaded;
    this.#microBatchTokens =
      microBatchTokens ?? MICRO_BATCH_TOKENS[loaded.device === "cpu" ? "cpu" : "accelerator"];
  }

  /** Adds the targets' gradient, and gives their log-probabilities. A group is one case's targets. The
   *  weights already hold each loss's divisor, so any split into micro-batches gives the same gradient. */
  async accumulate(
    groups: readonly (readonly WeightedTarget[])[],
    dropoutSeed?: number,
  ): Promise<Map<Target, Logprobs>> {
    const batches = this.#loaded.sharesPrefixes
      ? microBatches(groups, this.#microBatchTokens)
      : groups.flat().map((target) => [target]);
    const logprobs = new Map<Target, Logprobs>();
    for (const [index, batch] of batches.entries()) {
      const anchored = batch.filter(({ needsFrozen }) => needsFrozen);
      const frozen = await this.#forward(anchored, { adapter: "frozen", keepGraph: false });
      const current = await this.#forward(batch, {
        adapter: "default",
        keepGraph: true,
        dropoutSeed: dropoutSeed === undefined ? undefined : seedOf(dropoutSeed, index),
      });
      const weights = batch.flatMap((target) => {
        const both = { current: present(current.get(target)), frozen: frozen.get(target) ?? [] };
        logprobs.set(target, both);
        return target.weigh(both.current, both.frozen);
      });
      await this.#engine.call("backward", { weights });
    }
    return logprobs;
  }

  /** Gives the gradient's norm before clipping. */
  async step(rate: number, clip: number): Promise<number> {
    await this.sampler.forgetPrefix();
    return this.#engine.call("step", { model: this.#loaded.model, rate, clip });
  }

  async freeze(): Promise<void> {
    await this.#engine.call("freeze", { model: this.#loaded.model });
  }

  async save(folder: string, { optimizer }: { optimizer: boolean }): Promise<void> {
    mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    await this.#engine.call("save", { model: this.#loaded.model, folder: resolve(folder), optimizer });
  }

  async restore(folder: string, { optimizer }: { optimizer: boolean }): Promise<void> {
    await this.sampler.forgetPrefix();
    try {
      await this.#engine.call("restore", { model: this.#loaded.model, folder: resolve(folder), optimizer });
    } catch (error) {
      if (!(error instanceof EngineError) || error.isOutOfMemory) throw error;
      throw new InputError({
        file: folder,
        problem: `These weights cannot be read: ${error.reason}.`,
        fix: "Restore the folder from a copy, or delete it to train its stage again.",
      });
    }
  }

  async #forward(
    targets: readonly Target[],
    pass: Pick<ForwardRequest, "adapter" | "keepGraph" | "dropoutSeed">,
  ): Promise<Map<Target, number[]>> {
    if (targets.length === 0) return new Map();
    const flat = await this.#engine.call("forward", { model: this.#loaded.model, ...pack(targets), ...pass });
    return new Map(unpack(targets, flat).map((values, index) => [present(targets[index]), values]));
  }
}
