import PQueue from "p-queue";

/** Keeps one model's requests in flight within what its server takes: a rate limit pauses them all and halves
 *  their number, and each full round of replies adds one back. */
export class Throttle {
  readonly #queue: PQueue;
  readonly #most: number;
  #replies = 0;
  #pausedUntil = 0;
  #timer?: NodeJS.Timeout;

  /** Once `halt` fires, nothing waits here: each task is run, and sees it for itself. */
  constructor(most: number, halt: AbortSignal) {
    this.#most = most;
    this.#queue = new PQueue({ concurrency: most });
    halt.addEventListener("abort", () => this.#resume(), { once: true });
  }

  /** A retry goes before first tries, so that no request starves. */
  run<Result>(task: () => Promise<Result>, isRetry: boolean): Promise<Result> {
    return this.#queue.add(task, { priority: Number(isRetry) });
  }

  slowDown(waitMs: number): void {
    // The requests that were in flight together all meet one limit, which counts once.
    if (!this.#queue.isPaused) {
      this.#queue.pause();
      this.#queue.concurrency = Math.ceil(this.#queue.concurrency / 2);
    }
    this.#replies = 0;
    const until = performance.now() + waitMs;
    if (until <= this.#pausedUntil) return;
    this.#pausedUntil = until;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#resume(), waitMs);
  }

  speedUp(): void {
    if (this.#queue.concurrency === this.#most || ++this.#replies < this.#queue.concurrency) return;
    this.#replies = 0;
    this.#queue.concurrency++;
  }

  #resume(): void {
    clearTimeout(this.#timer);
    this.#pausedUntil = 0;
    this.#queue.start();
  }
}
