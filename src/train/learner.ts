import { resolve } from "node:path";
import { type Engine, EngineError } from "../engine/engine.ts";
import { type KnownModel, loadModel } from "../engine/open.ts";
import { deal, type Target } from "../engine/packing.ts";
import { closest, type Sequence } from "../engine/prefix-tree.ts";
import type { Continuation, Decoding, Sampled } from "../engine/sampler.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import { groupBy, sum } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { flushFolder, makeFolder } from "../support/files.ts";
import type { OnProgress } from "../support/progress.ts";
import { seedOf } from "../support/random.ts";
import type { Logprobs, WeightedTarget } from "./losses.ts";
import { withRemedy } from "./remedies.ts";
import { type Memory, Replica } from "./replica.ts";
import type { TrainSettings } from "./settings.ts";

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
  readonly #replicas: readonly Replica[];
  /** The rank that each of this update's prompts was dealt to. */
  readonly #homes = new Map<Sequence, number>();

  constructor(
    replicas: readonly Pick<Replica, "engine" | "loaded">[],
    tokenizer: Tokenizer,
    memory: Memory = {},
  ) {
    this.#replicas = replicas.map(({ engine, loaded }) => new Replica(engine, loaded, tokenizer, memory));
    this.tokenizer = tokenizer;
  }

  /** Computes an update's prompts once, for its rollouts, its proposals and its gradient. */
  async hold(prompts: readonly Sequence[]): Promise<void> {
    this.#homes.clear();
    const hands = deal(prompts, this.#replicas.length, ({ length }) => length);
    for (const [rank, hand] of hands.entries()) for (const prompt of hand) this.#homes.set(prompt, rank);
    await this.#onEveryRank((replica, rank) => replica.hold(present(hands[rank])));
  }

  /** Rows that hold the same prompt go to one rank, which computes it once. */
  async sample(rows: readonly Continuation[], decoding: Decoding): Promise<Sampled[]> {
    const hands = this.#deal(
      [...groupBy(rows, ({ prompt }) => prompt).values()],
      ({ maxTokens }) => maxTokens,
    );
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
    const hands = this.#deal(groups, ({ reply }) => reply.length);
    const logprobs = await this.#onEveryRank((replica, rank) =>
      replica.accumulate(
        present(hands[rank]),
        dropoutSeed === undefined ? undefined : (pass) => seedOf(dropoutSeed, pass * hands.length + rank),
      ),
    );
    return new Map(logprobs.flat());
  }

  /** Gives the gradient's norm before clipping. */
  async step(rate: number, clip: number): Promise<number> {
    await this.#forget();
    const [norm] = await this.#onEveryRank(({ engine, loaded: { model } }) =>
      engine.call("step", { model, rate, clip }),
    );
    return present(norm);
  }

  async freeze(): Promise<void> {
    await this.#onEveryRank(({ engine, loaded: { model } }) => engine.call("freeze", { model }));
  }

  /** The files are on the disk when this returns, so a record written after them can vouch for them. */
  async save(folder: string, { optimizer }: { optimizer: boolean }): Promise<void> {
    const { engine, loaded } = present(this.#replicas[0]);
    makeFolder(folder);
    await engine.call("save", { model: loaded.model, folder: resolve(folder), optimizer }).catch(withRemedy);
    flushFolder(folder);
  }

  async restore(folder: string, { optimizer }: { optimizer: boolean }): Promise<void> {
    try {
      await this.#forget();
      await this.#onEveryRank(({ engine, loaded: { model } }) =>
        engine.call("restore", { model, folder: resolve(folder), optimizer }),
      );
    } catch (error) {
      if (!(error instanceof EngineError) || error.isOutOfMemory) throw error;
      throw new InputError({
        file: folder,
        problem: `These weights cannot be read: ${error.reason}.`,
        fix: "Restore the folder from a copy, or delete it to train its stage again.",
      });
    }
  }

  /** What is held was computed with the present weights, so it must go when they change. */
  async #forget(): Promise<void> {
    this.#homes.clear();
    await this.#onEveryRank((replica) => replica.forget());
  }

  /** A group goes to the rank that holds its prompt or, if none is held, so that the loads are even. */
  #deal<T extends { prompt: Sequence }>(
    groups: readonly (readonly T[])[],
    tokensOf: (row: T) => number,
  ): (readonly T[])[][] {
    const promptOf = (group: readonly T[]): Sequence => group[0]?.prompt ?? [];
    if (this.#homes.size === 0)
      return deal(
        groups,
        this.#replicas.length,
        (group) => promptOf(group).length + sum(group.map(tokensOf)),
      );
    const [prompts, ranks] = [[...this.#homes.keys()], [...this.#homes.values()]];
    const hands = groupBy(groups, (group) => ranks[closest(prompts, promptOf(group)).index]);
    return this.#replicas.map((_, rank) => hands.get(rank) ?? []);
  }

  #onEveryRank<T>(work: (replica: Replica, rank: number) => Promise<T>): Promise<T[]> {
    return Promise.all(this.#replicas.map(work));
  }
}
