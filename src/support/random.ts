import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { present } from "./errors.ts";
import { hashOf } from "./hash.ts";

type SeedPart = string | number;

/** Each use of randomness names its own seed, so adding one use never shifts another. */
export function seedOf(...parts: SeedPart[]): number {
  return Number.parseInt(hashOf(parts).slice(0, 8), 16);
}

export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(...parts: SeedPart[]) {
    this.#generator = xoroshiro128plusFromState([0, 1, 2, 3].map((word) => seedOf(...parts, word) | 0));
  }

  /** From 0 up to, but never, 1. */
  fraction(): number {
    return uniformFloat32(this.#generator);
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<T>(items: readonly T[]): T {
    return present(items[this.below(items.length)]);
  }

  shuffled<T>(items: readonly T[]): T[] {
    return this.shuffledByWeight(items, () => 1);
  }

  /** The order in which items would be drawn without replacement, each in proportion to its weight. */
  shuffledByWeight<T>(items: readonly T[], weightOf: (item: T) => number): T[] {
    return items
      .map((item) => ({ item, key: this.fraction() ** (1 / weightOf(item)) }))
      .sort((a, b) => b.key - a.key)
      .map(({ item }) => item);
  }
}
