import { InputError } from "../support/errors.ts";
import type { ModelSpec } from "./spec.ts";
import type { Tokens } from "./tokens.ts";

/** For a million tokens. */
export interface Price {
  input: number;
  output: number;
  cached: number;
}

/** What Anthropic and OpenAI charge to write to their caches, as a multiple of the price of input. */
const CACHE_WRITE_FACTOR = 1.25;

export function costOf({ input, cached = 0, cacheWritten = 0, output }: Tokens, price: Price): number {
  const uncached = input - cached + (CACHE_WRITE_FACTOR - 1) * cacheWritten;
  return (uncached * price.input + cached * price.cached + output * price.output) / 1e6;
}

/** The user's prices. None are built in, because they would go stale unseen. */
export class Prices {
  /** By the model or role named; under "" is the price of all the rest. */
  readonly #prices: Map<string, Price>;
  readonly #used = new Set([""]);

  constructor(texts: readonly string[] = []) {
    this.#prices = new Map(texts.map(parsePrice));
  }

  /** A local model is free unless it is named. */
  of(spec: ModelSpec, role: string): Price | undefined {
    const names = [spec.name, ...(spec.kind === "remote" ? [spec.model] : []), role];
    for (const name of names) this.#used.add(name);
    if (spec.kind !== "local") names.push("");
    return names.map((name) => this.#prices.get(name)).find((price) => price !== undefined);
  }

  /** The names that no model had. */
  unused(): string[] {
    return [...this.#prices.keys()].filter((name) => !this.#used.has(name));
  }
}

function parsePrice(text: string): [string, Price] {
  const split = text.lastIndexOf("=");
  const amounts = text
    .slice(split + 1)
    .split(/[,/]/)
    .map((amount) =>
      /^ *\$?(\d+\.?\d*|\.\d+) *$/.test(amount) ? Number(amount.replace("$", "")) : undefined,
    );
  const [input, output, cached = input] = amounts;
  if (
    input === undefined ||
    output === undefined ||
    cached === undefined ||
    // This is what 2,5,10 with a decimal comma would give.
    cached > input ||
    amounts.length > 3 ||
    amounts.includes(undefined)
  ) {
    throw new InputError({
      problem: `--price cannot be "${text}".`,
      fix: "Give what a million input and output tokens cost, with a point in each decimal, as in 2.5,10 or openai:NAME=2.5,10.",
    });
  }
  return [text.slice(0, Math.max(split, 0)).trim(), { input, output, cached }];
}
