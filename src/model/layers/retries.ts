import { setTimeout as sleep } from "node:timers/promises";
import { StoppedError } from "../../support/errors.ts";
import type { OnProgress } from "../../support/progress.ts";
import type { RawReply } from "../backend.ts";
import { Failure, type FailureKind } from "../failure.ts";
import type { ChatRequest } from "../model.ts";
import { Throttle } from "./throttle.ts";

export type Attempt = (request: ChatRequest, signal: AbortSignal) => Promise<RawReply>;

export interface Patience {
  concurrency: number;
  timeoutSeconds: number;
  /** Fired, with the reason, when the whole command must stop. Requests in flight are left to finish. */
  halt: AbortController;
  onProgress: OnProgress;
}

const MOST_ATTEMPTS: Readonly<Record<FailureKind, number>> = {
  fatal: 1,
  case: 1,
  refused: 1,
  // The server may have done the work, and charged for it.
  timeout: 2,
  fault: 4,
  unreachable: 4,
  busy: 8,
  // Each time, one of a few parameters is given up.
  amended: 8,
};
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 60_000;
/** Rather than wait longer, the command stops, to be resumed. */
const LONGEST_WAIT_MS = 15 * 60_000;
/** After this many requests are lost in a row, the model must show that it answers at all. */
const MOST_LOST_IN_A_ROW = 20;
const NOTICE_INTERVAL_MS = 15_000;
const RESUME = "Run the command again to resume.";

/** The only layer that tries again. It turns each `Failure` into a reply, a `CallError` or a stop. */
export class Retrier {
  readonly #name: string;
  readonly #attempt: Attempt;
  readonly #patience: Patience;
  readonly #throttle: Throttle;
  #replies = 0;
  #lostInARow = 0;
  #noticedAt = Number.NEGATIVE_INFINITY;

  constructor(name: string, attempt: Attempt, patience: Patience) {
    this.#name = name;
    this.#attempt = attempt;
    this.#patience = patience;
    this.#throttle = new Throttle(patience.concurrency, patience.halt.signal);
  }

  async send(request: ChatRequest, onRetry: () => void): Promise<RawReply> {
    const outcome = await this.#persist(request, onRetry);
    if (!(outcome instanceof Failure)) return outcome;
    if (outcome.kind !== "case" && ++this.#lostInARow === MOST_LOST_IN_A_ROW) {
      await this.#checkAlive(request, outcome);
    }
    throw outcome.asCallError(this.#name);
  }

  async #persist(request: ChatRequest, onRetry: () => void): Promise<RawReply | Failure> {
    const { signal } = this.#patience.halt;
    const tries = new Map<FailureKind, number>();
    let replies = this.#replies;
    for (;;) {
      const outcome = await this.#throttle.run(() => this.#try(request, tries), tries.size > 0);
      if (!(outcome instanceof Failure)) return outcome;
      const { kind } = outcome;
      const count = tries.get(kind) ?? 0;
      const isSilent = replies === this.#replies;
      if (kind === "busy" && !isSilent) {
        // Others get through, so this is a queue and not a wall.
        tries.set(kind, 0);
        replies = this.#replies;
      } else if (count >= MOST_ATTEMPTS[kind]) {
        const isDown = kind === "busy" || (kind === "unreachable" && isSilent);
        if (isDown) throw this.#stop(`Gave up after ${count} tries. ${outcome.message} ${RESUME}`);
        return outcome;
      }
      if (kind === "fault" || kind === "unreachable") {
        await sleep(waitAfter(outcome, count), undefined, { signal }).catch(() => {});
      }
      signal.throwIfAborted();
      onRetry();
    }
  }

  /** What a failure means for other requests is settled here, before the next one leaves the queue. */
  async #try(request: ChatRequest, tries: Map<FailureKind, number>): Promise<RawReply | Failure> {
    const { signal } = this.#patience.halt;
    signal.throwIfAborted();
    try {
      const reply = await this.#withinTimeout(request);
      this.#replies++;
      this.#lostInARow = 0;
      this.#throttle.speedUp();
      return reply;
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      const { kind, message, details } = failure;
      const count = (tries.get(kind) ?? 0) + 1;
      tries.set(kind, count);
      if (kind === "fatal" || (details.isFatalAtFirst && this.#replies === 0)) throw this.#stop(message);
      if (details.waitMs !== undefined && details.waitMs > LONGEST_WAIT_MS) {
        const minutes = Math.ceil(details.waitMs / 60_000);
        throw this.#stop(`${message} It asks for a wait of ${minutes} minutes. ${RESUME}`);
      }
      if (kind === "busy" && !signal.aborted) this.#slowDown(waitAfter(failure, count));
      return failure;
    }
  }

  #withinTimeout(request: ChatRequest): Promise<RawReply> {
    const { timeoutSeconds } = this.#patience;
    const deadline = new AbortController();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        reject(new Failure("timeout", `Timed out after ${timeoutSeconds} s; --timeout allows longer.`));
        deadline.abort();
      }, timeoutSeconds * 1000);
      this.#attempt(request, deadline.signal)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  #slowDown(waitMs: number): void {
    this.#throttle.slowDown(waitMs);
    if (performance.now() - this.#noticedAt < NOTICE_INTERVAL_MS) return;
    this.#noticedAt = performance.now();
    const message = `${this.#name} is rate-limited or overloaded: waiting ${Math.ceil(waitMs / 1000)} s.`;
    this.#patience.onProgress({ kind: "status", message });
  }

  /** Stopping at every run of failures would let a few bad cases in a row bar the way to the rest for ever. */
  async #checkAlive({ temperature, topP, topK }: ChatRequest, last: Failure): Promise<void> {
    const messages = [{ role: "user", content: "Say OK." } as const];
    const outcome = await this.#persist({ messages, maxTokens: 16, temperature, topP, topK }, () => {});
    if (outcome instanceof Failure && outcome.kind !== "case") {
      throw this.#stop(`${MOST_LOST_IN_A_ROW} requests in a row failed. ${last.message} ${RESUME}`);
    }
    this.#lostInARow = 0;
  }

  /** The first reason stands, whichever request is the first to report it. */
  #stop(reason: string): unknown {
    const { halt } = this.#patience;
    halt.abort(new StoppedError(`${this.#name}: ${reason}`));
    return halt.signal.reason;
  }
}

/** Never less than the server asked for. The jitter keeps clients that were refused together from returning together. */
function waitAfter({ kind, details }: Failure, tries: number): number {
  const first = kind === "busy" ? 2 * FIRST_BACKOFF_MS : FIRST_BACKOFF_MS;
  const wait = details.waitMs ?? Math.min(first * 2 ** (tries - 1), LONGEST_BACKOFF_MS);
  // A timer may fire a millisecond early.
  return wait * (1 + Math.random() / 4) + 2;
}
