import { SPLITS, type Split } from "../benchmark/case.ts";
import { getOrSet } from "../support/collections.ts";
import type { Random } from "../support/random.ts";

/** The part of the whole that each split should get. */
export type Shares = Readonly<Record<Split, number>>;

/** Deals things out between the splits. One that comes up again, in another list, stays where it first went. */
export class Dealer {
  /** Those with a share, in the order in which they are served. */
  readonly splits: readonly Split[];
  readonly #shares: Shares;
  readonly #random: Random;
  readonly #owners = new Map<string, Split>();

  constructor(shares: Shares, random: Random) {
    this.splits = SPLITS.filter((split) => shares[split] > 0);
    this.#shares = shares;
    this.#random = random;
  }

  ownerOf(key: string): Split | undefined {
    return this.#owners.get(key);
  }

  /** Gives a thing to a split, and says whether it has it: it may be another's already. */
  claim(key: string, split: Split): boolean {
    return getOrSet(this.#owners, key, () => split) === split;
  }

  /** Each split gets one, then its share, and the first what is left. Says whether there were enough to go round. */
  deal(keys: readonly string[]): boolean {
    const owed = this.splits
      .flatMap((split) => {
        const due = Math.max(1, Math.floor(keys.length * this.#shares[split]));
        const held = keys.filter((key) => this.ownerOf(key) === split).length;
        return Array.from({ length: due }, (_, round) => ({ split, round })).slice(held);
      })
      .sort((a, b) => a.round - b.round);
    for (const key of this.#random.shuffled(keys))
      getOrSet(this.#owners, key, () => owed.shift()?.split ?? this.splits[0]);
    return this.splits.every((split) => keys.some((key) => this.ownerOf(key) === split));
  }
}
