import { setMaxListeners } from "node:events";
import type { Engine } from "../engine/engine.ts";
import { InputError, StoppedError } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { accept } from "./accept.ts";
import type { Backend } from "./backend.ts";
import { Backends } from "./backends.ts";
import { type Batches, batchLayers, openBatches } from "./batch/batch.ts";
import { Budget } from "./layers/budget.ts";
import { ReplyCache } from "./layers/cache.ts";
import type { Ask } from "./layers/layer.ts";
import { Meter } from "./layers/meter.ts";
import { RunReplies } from "./layers/run-replies.ts";
import { CallError, type ChatRequest, type Model, type OpenModel } from "./model.ts";
import { type Price, Prices } from "./prices.ts";
import { promptHash } from "./prompt-hash.ts";
import { Keys } from "./remote/keys.ts";
import type { CallSettings } from "./settings.ts";
import type { ModelSpec } from "./spec.ts";
import { type CallReport, type ModelUsage, noUsage } from "./usage.ts";

export { REPLIES_FILE } from "./layers/run-replies.ts";

export interface CallContext {
  engine: Engine;
  /** The run's folder, where every reply is kept as it arrives. */
  folder?: string;
  /** Raised when a finished run is repeated, so that a model that can change is asked again. */
  round?: number;
  onProgress?: OnProgress;
}

/** All of one command's calls to models. */
export class Calls implements AsyncDisposable {
  readonly #settings: CallSettings;
  readonly #round: number;
  readonly #onProgress: OnProgress;
  readonly #halt = new AbortController();
  readonly #usages: ModelUsage[] = [];
  readonly #keys: Keys;
  readonly #prices: Prices;
  readonly #budget: Budget;
  readonly #batches: Batches;
  readonly #replies: RunReplies;
  readonly #cache?: ReplyCache;
  readonly #backends: Backends;

  constructor(
    settings: CallSettings,
    { engine, folder, round = 1, onProgress = ignoreProgress }: CallContext,
  ) {
    this.#settings = settings;
    this.#round = round;
    this.#onProgress = onProgress;
    this.#keys = new Keys(settings.headerEnv);
    this.#prices = new Prices(settings.price);
    this.#budget = new Budget(settings.maxTokensTotal, settings.maxCost);
    this.#batches = openBatches(settings);
    this.#replies = new RunReplies(folder, settings.dryRun);
    this.#cache = settings.cache ? new ReplyCache(settings.dryRun, onProgress) : undefined;
    this.#backends = new Backends({ settings, engine, keys: this.#keys, halt: this.#halt, onProgress });
    // Every request that waits to be tried again listens to it.
    setMaxListeners(0, this.#halt.signal);
  }

  /** `role` says what the model is for, such as "model", "judge" or "patient". */
  async open(spec: ModelSpec, role: string): Promise<OpenModel> {
    const { modelVersion, concurrency } = this.#settings;
    const price = this.#priceOf(spec, role);
    const backend = await this.#backends.open(spec);
    const usage = noUsage(role, spec.name);
    this.#usages.push(usage);
    const version = backend.canChange ? modelVersion : undefined;
    const canChange = backend.canChange && version === undefined;
    const identity = version === undefined ? backend.identity : [backend.identity, version];
    const layers = this.#layers(spec, backend, usage, { price, canChange });

    const ask: Model = async (request) => {
      try {
        const reply = await layers(request, keyOf(identity, request));
        Object.assign(usage.sentAs, reply.sentAs);
        return reply;
      } catch (error) {
        if (error instanceof CallError) usage.failures++;
        if (error instanceof StoppedError || error instanceof InputError) this.#halt.abort(error);
        throw error;
      }
    };
    return {
      ask,
      identity,
      canChange,
      concurrency: concurrency ?? backend.concurrency,
      misfit: backend.misfit,
      [Symbol.asyncDispose]: async () => {
        await this.#replies.settled();
        await backend[Symbol.asyncDispose]();
      },
    };
  }

  /** Writes the files of `--batch-out`, and says what was used. */
  finish(): CallReport {
    const warn = (message: string): void => this.#onProgress({ kind: "warning", message });
    for (const name of this.#prices.unused())
      warn(`--price names ${name}, which is no model of this command.`);
    for (const name of this.#keys.unused())
      warn(`${name} was not sent: --header-env matched no model's URL.`);
    const { requests, answers } = this.#batches;
    return {
      isDryRun: this.#settings.dryRun,
      models: structuredClone(this.#usages),
      batchOut: requests?.finish() ?? [],
      ...(answers && { batchIn: answers.intake((key) => this.#replies.hadEarlier(key)) }),
    };
  }

  /** Requests in flight are paid for, so their replies are awaited and saved. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#halt.abort(new StoppedError("The command has ended."));
    await this.#replies.settled();
    this.#batches.requests?.[Symbol.dispose]();
    await this.#cache?.[Symbol.asyncDispose]();
    await this.#backends[Symbol.asyncDispose]();
  }

  /** From the inside out: the model within its budget, the cache, a batch's answers, and the run's own replies. */
  #layers(spec: ModelSpec, backend: Backend, usage: ModelUsage, { price, canChange }: Terms): Ask {
    const meter = new Meter(backend, usage, price, this.#budget);
    const batch = spec.kind === "remote" ? batchLayers(this.#batches, spec, usage) : undefined;
    const live: Ask = async (request) => accept(await meter.send(request, this.#halt.signal), request, spec);
    let ask = this.#settings.dryRun
      ? (request: ChatRequest) => meter.pretend(request)
      : (batch?.defer ?? live);
    if (this.#cache && !canChange) ask = this.#cache.around(ask, usage);
    if (batch) ask = batch.take(ask);
    return this.#replies.around(ask, usage, canChange ? this.#round : undefined);
  }

  #priceOf(spec: ModelSpec, role: string): Price | undefined {
    const price = this.#prices.of(spec, role);
    if (price || spec.kind === "local" || this.#settings.maxCost === undefined) return price;
    throw new InputError({
      problem: `--max-cost needs the price of ${spec.name}.`,
      fix: "Give what a million input and output tokens cost, as in --price 2.5,10.",
    });
  }
}

interface Terms {
  price?: Price;
  canChange: boolean;
}

/** Every field of a request counts, even one added later, but those that cannot change the reply. */
function keyOf(identity: unknown, request: ChatRequest): string {
  const { messages: _, sharedLength: __, standIn: ___, isUsable: ____, repeat, logprobs, ...rest } = request;
  return hashOf([identity, promptHash(request), rest, repeat ?? 0, logprobs ?? false]);
}
