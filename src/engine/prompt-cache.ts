import { present } from "../support/errors.ts";
import type { Engine } from "./engine.ts";
import { closest, type PrefixTree, prefixTree, type Sequence } from "./prefix-tree.ts";
import type { Adapter, Known } from "./verbs.ts";

/** The keys and values of some prompts, kept in the engine. They hold only until the weights change. */
export class PromptCache {
  readonly #engine: Engine;
  readonly #model: number;
  readonly #adapter: Adapter;
  #kept?: { handle: number; tree: PrefixTree };

  constructor(engine: Engine, model: number, adapter: Adapter = "default") {
    this.#engine = engine;
    this.#model = model;
    this.#adapter = adapter;
  }

  /** Replaces what is kept. A prompt's last token is left out: its logits start the reply, so it is computed then. */
  async keep(prompts: readonly Sequence[]): Promise<void> {
    await this.forget();
    const tree = prefixTree(prompts.map((prompt) => prompt.slice(0, -1)));
    if (tree.size === 0) return;
    const request = { model: this.#model, segments: tree.segments, adapter: this.#adapter };
    this.#kept = { handle: await this.#engine.call("prefill", request), tree };
  }

  async forget(): Promise<void> {
    const kept = this.#kept;
    this.#kept = undefined;
    if (kept) await this.#engine.call("release", { handle: kept.handle });
  }

  /** How many of the first tokens are kept. */
  lengthKept(tokens: Sequence): number {
    return closest(this.#kept?.tree.sequences ?? [], tokens).length;
  }

  /** What a batch need not compute, given the slots at which it wants logits. */
  knownIn(batch: PrefixTree, wanted: readonly number[]): Known | undefined {
    if (!this.#kept) return undefined;
    const { handle, tree } = this.#kept;
    const isWanted = new Set(wanted);
    const known: number[] = Array(batch.size).fill(-1);
    for (const [row, slots] of batch.slots.entries()) {
      const { index, length } = closest(tree.sequences, present(batch.sequences[row]));
      for (const [place, slot] of slots.entries()) {
        if (place >= length || isWanted.has(slot)) break;
        known[slot] = present(tree.slots[index]?.[place]);
      }
    }
    return { handle, slots: known };
  }

  /** Completes the gradient of every pass that read from here. */
  async unwind(pass: { tokens: number; recompute: boolean }): Promise<void> {
    if (this.#kept)
      await this.#engine.call("unwind", { model: this.#model, handle: this.#kept.handle, ...pass });
  }
}
