import { sum } from "../../support/collections.ts";
import { StoppedError } from "../../support/errors.ts";

export interface Spend {
  tokens: number;
  cost: number;
}

/** What a request is likely to use, and what it must. */
export interface Forecast {
  likely: Spend;
  least: Spend;
}

const MEASURES = ["tokens", "cost"] as const;

/** One command's limits. A request in flight holds what it is likely to use, so many together cannot overshoot. */
export class Budget {
  readonly #limit: Spend;
  readonly #spent: Spend = { tokens: 0, cost: 0 };
  readonly #held = new Set<Spend>();
  #waiting: (() => void)[] = [];

  constructor(maxTokens = Number.POSITIVE_INFINITY, maxCost = Number.POSITIVE_INFINITY) {
    this.#limit = { tokens: maxTokens, cost: maxCost };
  }

  get isLimited(): boolean {
    return MEASURES.some((measure) => Number.isFinite(this.#limit[measure]));
  }

  /** Waits for room, and holds it until the result is disposed of. Each reply that lands improves the forecast. */
  async hold(forecast: () => Forecast, halt: AbortSignal): Promise<Disposable> {
    for (;;) {
      halt.throwIfAborted();
      const { likely, least } = forecast();
      const isAlone = this.#held.size === 0;
      const exceeded = this.#exceededBy(isAlone ? [least] : [...this.#held, likely]);
      if (exceeded === undefined) {
        this.#held.add(likely);
        return { [Symbol.dispose]: () => this.#release(likely) };
      }
      if (isAlone) throw this.#stop(exceeded);
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
  }

  charge(spend: Spend): void {
    for (const measure of MEASURES) this.#spent[measure] += spend[measure];
  }

  #exceededBy(more: readonly Spend[]): keyof Spend | undefined {
    return MEASURES.find(
      (measure) => this.#spent[measure] + sum(more.map((spend) => spend[measure])) > this.#limit[measure],
    );
  }

  #release(spend: Spend): void {
    this.#held.delete(spend);
    const waiting = this.#waiting;
    this.#waiting = [];
    for (const wake of waiting) wake();
  }

  #stop(measure: keyof Spend): StoppedError {
    const flag = measure === "tokens" ? "--max-tokens-total" : "--max-cost";
    const spent = measure === "tokens" ? this.#spent.tokens : Number(this.#spent.cost.toPrecision(4));
    return new StoppedError(
      `The budget is reached: ${spent} is used, and the next call would pass ${flag} ${this.#limit[measure]}. Each command has its own budget, so running it again goes on from here.`,
    );
  }
}
