import type { Backend, RawReply } from "../backend.ts";
import { type ChatRequest, PendingError, type Reply } from "../model.ts";
import { costOf, type Price } from "../prices.ts";
import { estimatePrompt, estimateTokens, type Tokens } from "../tokens.ts";
import type { ModelUsage } from "../usage.ts";
import type { Budget, Forecast, Spend } from "./budget.ts";

/** What a dry run counts for a reply that has no stand-in. */
const GUESSED_REPLY_TOKENS = 500;
/** Stands for a reply of unknown length: more than any budget, yet a price of 0 still makes it free. */
const ENDLESS = Number.MAX_SAFE_INTEGER;

/** Counts what one model uses in one role, and keeps it within the budget. */
export class Meter {
  readonly #backend: Backend;
  readonly #usage: ModelUsage;
  readonly #price?: Price;
  readonly #budget: Budget;
  /** Our estimates of the prompts sent so far, to be set against what they really took. */
  #estimatedInput = 0;
  #longestReply = 0;

  constructor(backend: Backend, usage: ModelUsage, price: Price | undefined, budget: Budget) {
    this.#backend = backend;
    this.#usage = usage;
    this.#price = price;
    this.#budget = budget;
    if (price) usage.cost = 0;
  }

  async send(request: ChatRequest, halt: AbortSignal): Promise<RawReply> {
    const estimate = this.#budget.isLimited ? this.#inputOf(request) : undefined;
    using _held =
      estimate === undefined
        ? undefined
        : await this.#budget.hold(() => this.#forecast(request, estimate), halt);
    halt.throwIfAborted();
    const reply = await this.#backend.send(request, () => this.#usage.retries++);
    this.#estimatedInput += estimate ?? 0;
    this.#usage.isEstimate ||= reply.tokens === undefined;
    this.#count(
      reply.tokens ?? {
        input: estimate ?? this.#inputOf(request),
        output: estimateTokens(reply.text).likely,
      },
    );
    return reply;
  }

  /** A dry run's call. */
  async pretend(request: ChatRequest): Promise<Reply> {
    const { standIn, maxTokens = ENDLESS } = request;
    const output = standIn === undefined ? GUESSED_REPLY_TOKENS : estimateTokens(standIn).likely;
    this.#usage.isEstimate = true;
    this.#count({ input: this.#inputOf(request), output: Math.min(output, maxTokens) });
    if (standIn === undefined) throw new PendingError("A dry run asks nothing.");
    return { text: standIn, isFinished: true };
  }

  #inputOf({ messages }: ChatRequest): number {
    return this.#backend.countTokens?.(messages) ?? estimatePrompt(messages).likely;
  }

  /** Until a first reply shows the real counts, a prompt may be twice our estimate, and a reply fill its limit. */
  #forecast({ maxTokens = ENDLESS }: ChatRequest, estimate: number): Forecast {
    const spend = (input: number, output: number): Spend =>
      this.#spendOf({ input, output: Math.min(output, maxTokens) });
    if (this.#usage.calls === 0) return { likely: spend(2 * estimate, ENDLESS), least: spend(estimate, 1) };
    const likely = spend(estimate * (this.#usage.inputTokens / this.#estimatedInput), this.#longestReply);
    return { likely, least: likely };
  }

  #spendOf(tokens: Tokens): Spend {
    return {
      tokens: Math.round(tokens.input + tokens.output),
      cost: this.#price ? costOf(tokens, this.#price) : 0,
    };
  }

  #count(tokens: Tokens): void {
    const usage = this.#usage;
    const spend = this.#spendOf(tokens);
    usage.calls++;
    usage.inputTokens += tokens.input;
    usage.cachedTokens += tokens.cached ?? 0;
    usage.outputTokens += tokens.output;
    if (usage.cost !== undefined) usage.cost += spend.cost;
    this.#longestReply = Math.max(this.#longestReply, tokens.output);
    this.#budget.charge(spend);
  }
}
