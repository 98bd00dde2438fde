import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Engine, EngineError } from "../engine/engine.ts";
import { type KnownModel, loadModel } from "../engine/open.ts";
import { deal, microBatches, pack, type Target, unpack } from "../engine/packing.ts";
import { type Continuation, type Decoding, type Sampled, Sampler } from "../engine/sampler.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import type { ForwardRequest, LoadedModel } from "../engine/verbs.ts";
import { groupBy, sum } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { flushFolder, PRIVATE_FOLDER } from "../support/files.ts";
import type { OnProgress } from "../support/progress.ts";
import { seedOf } from "../support/random.ts";
import type { Logprobs, WeightedTarget } from "./losses.ts";
import { NotFiniteError, withRemedy } from "./remedies.ts";
import type { TrainSettings } from "./settings.ts";

const MICRO_BATCH_TOKENS = 2048;
/** A CPU is fastest on short rows, where attention is cheap and the activations stay in its cache. */
const CPU_MICRO_BATCH_TOKENS = 384;

/** One rank's copy of the model. */
export interface Replica {
  engine: Engine;
  loaded: LoadedModel;
}

type Memory = Partial<Pick<TrainSettings, "microBatchTokens" | "samplingTokens" | "gradientCheckpointing">>;

/** Loads a model on every rank, each with the same new adapter. */
export async function openLearner(
  engines: readonly Engine[],
  known: KnownModel,
  settings: TrainSettings,
  onProgress: OnProgress,
): Promise<Learner> {
  const { device, precision, loraRank: rank, loraScale: scale, loraDropout: dropout } = settings;
  const lora = { rank, scale, dropout, seed: seedOf(settings.seed, "adapter") };
  const replicas = await Promise.all(
    engines.map(async (engine) => ({
      engine,
      loaded: await loadModel(engine, known, { kind: "causal", device, precision, lora }),
    })),
  );
  const devices = replicas.map(({ loaded }) => loaded.device).join(", ");
  const message = `Loaded ${known.source} on ${devices}, in ${replicas[0]?.loaded.precision}.`;
  onProgress({ kind: "status", message });
  return new Learner(replicas, known.tokenizer, settings);
}

/** The model that is being trained. Cases are dealt out among its replicas, which all take the same steps. */
export class Learner {
  readonly tokenizer: Tokenizer;
  readonly #replicas: readonly (Replica & { sampler: Sampler })[];
  readonly #first: Replica;
  readonly #microBatchTokens?: number;
  readonly #recomputes: boolean;

  constructor(replicas: readonly Replica[], tokenizer: Tokenizer, memory: Memory = {}) {
    const { microBatchTokens, samplingTokens, gradientCheckpointing = "auto" } = memory;
    this.#replicas = replicas.map(({ engine, loaded }) => ({
      engine,
      loaded,
      sampler: new Sampler(engine, loaded, tokenizer, samplingTokens),
    }));
    this.tokenizer = tokenizer;
    this.#first = present(replicas[0]);
    this.#microBatchTokens = microBatchTokens;
    this.#recomputes = gradientCheckpointing === "auto" ? !this.#isOnCpu : gradientCheckpointing === "on";
  }

  get #isOnCpu(): boolean {
    return this.#first.loaded.device === "cpu";
  }

  /** Rows that hold the same prompt go to one rank, which computes it once. */
  async sample(rows: readonly Continuation[], decoding: Decoding): Promise<Sampled[]> {
    const cases = [...groupBy(rows, ({ prompt }) => prompt).values()];
    const hands = deal(cases, this.#replicas.length, (alike) => sum(alike.map(({ maxTokens }) => maxTokens)));
    const sampled = new Map<Continuation, Sampled>();
    await this.#onEveryRank(async ({ sampler }, rank) => {
      const hand = present(hands[rank]).flat();
      for (const [index, one] of (await sampler.sample(hand, decoding)).entries())
        sampled.set(present(hand[index]), one);
    });
    return rows.map((row) => present(sampled.get(row)));
  }

  /** Adds the targets' gradient, and gives their log-probabilities. A group is one case's targets. The weights
   *  already hold each loss's divisor, so any split into ranks and micro-batches gives the same gradient. */
  async accumulate(
    groups: readonly (readonly WeightedTarget[])[],
    dropoutSeed?: number,
  ): Promise<Map<Target, Logprobs>> {
    const hands = deal(
      groups,
      this.#replicas.length,
      (group) => (group[0]?.prompt.length ?? 0) + sum(group.map(({ reply }) => reply.length)),
    );
    const logprobs = new Map<Target, Logprobs>();
    await this.#onEveryRank(async (replica, rank) => {
      for (const [index, batch] of this.#microBatches(present(hands[rank])).entries()) {
        const anchored = batch.filter(({ needsFrozen }) => needsFrozen);
        const frozen = await forward(replica, anchored, { adapter: "frozen", keepGraph: false });
        const pass = index * hands.length + rank;
        const current = await forward(replica, batch, {
          adapter: "default",
          keepGraph: true,
          recompute: this.#recomputes,
          dropoutSeed: dropoutSeed === undefined ? undefined : seedOf(dropoutSeed, pass),
        });
        const weights = batch.flatMap((target) => {
          const both = { current: present(current.get(target)), frozen: frozen.get(target) ?? [] };
          logprobs.set(target, both);
          return target.weigh(both.current, both.frozen);
        });
        if (!weights.every(Number.isFinite)) throw new NotFiniteError("The loss is not finite.");
        await replica.engine.call("backward", { weights });
      }
    });
    return logprobs;
  }

  /** Gives the gradient's norm before clipping. */
  async step(rate: number, clip: number): Promise<number> {
    const [norm] = await this.#onEveryRank(async ({ engine, loaded: { model }, sampler }) => {
      await sampler.forgetPrefix();
      return engine.call("step", { model, rate, clip });
    });
    return present(norm);
  }

  async freeze(): Promise<void> {
    await this.#onEveryRank(({ engine, loaded: { model } }) => engine.call("freeze", { model }));
  }

  /** The files are on the disk when this returns, so a record written after them can vouch for them. */
  async save(folder: string, { optimizer }: { optimizer: boolean }): Promise<void> {
    const { engine, loaded } = this.#first;
    mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    await engine.call("save", { model: loaded.model, folder: resolve(folder), optimizer }).catch(withRemedy);
    flushFolder(folder);
  }

  async restore(folder: string, { optimizer }: { optimizer: boolean }): Promise<void> {
    try {
      await this.#onEveryRank(async ({ engine, loaded: { model }, sampler }) => {
        await sampler.forgetPrefix();
        await engine.call("restore", { model, folder: resolve(folder), optimizer });
      });
    } catch (error) {
      if (!(error instanceof EngineError) || error.isOutOfMemory) throw error;
      throw new InputError({
        file: folder,
        problem: `These weights cannot be read: ${error.reason}.`,
        fix: "Restore the folder from a copy, or delete it to train its stage again.",
      });
    }
  }

  #microBatches(groups: readonly (readonly WeightedTarget[])[]): WeightedTarget[][] {
    if (!this.#first.loaded.sharesPrefixes) return groups.flat().map((target) => [target]);
    const limit = this.#microBatchTokens ?? MICRO_BATCH_TOKENS;
    return microBatches(
      groups,
      this.#microBatchTokens ?? (this.#isOnCpu ? CPU_MICRO_BATCH_TOKENS : limit),
      limit,
    );
  }

  #onEveryRank<T>(work: (replica: Replica & { sampler: Sampler }, rank: number) => Promise<T>): Promise<T[]> {
    return Promise.all(this.#replicas.map(work));
  }
}

async function forward(
  { engine, loaded }: Replica,
  targets: readonly Target[],
  pass: Pick<ForwardRequest, "adapter" | "keepGraph" | "recompute" | "dropoutSeed">,
): Promise<Map<Target, number[]>> {
  if (targets.length === 0) return new Map();
  const flat = await engine.call("forward", { model: loaded.model, ...pack(targets), ...pass });
  return new Map(unpack(targets, flat).map((values, index) => [present(targets[index]), values]));
}
