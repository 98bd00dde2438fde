import { createInterface } from "node:readline";
import { StoppedError, withoutCredentials } from "../support/errors.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { type Pipe, startEngine } from "./process.ts";
import type { Verbs } from "./verbs.ts";

interface Failure {
  /** The Python exception's class, and those that it derives from. */
  kinds: string[];
  message: string;
  trace: string;
}

/** An exception in the engine, which lives on. */
export class EngineError extends StoppedError {
  readonly verb: string;
  readonly failure: Failure;
  /** The message's first line, to be put in a sentence. */
  readonly reason: string;
  readonly isOutOfMemory: boolean;

  constructor(verb: string, failure: Failure) {
    const { kinds, trace } = failure;
    const message = withoutCredentials(failure.message);
    super(`The engine's \`${verb}\` failed: ${message.trim().replace(/\.$/, "")} (${kinds[0]}).`, {
      cause: withoutCredentials(trace),
    });
    this.verb = verb;
    this.failure = failure;
    this.reason = message.trim().replace(/[.:]?(\n.*)?$/s, "");
    // On a CPU or an Apple GPU, PyTorch raises a plain RuntimeError.
    this.isOutOfMemory = /MemoryError|out of memory|allocate memory/.test(`${kinds} ${message}`);
  }
}

interface Call {
  verb: string;
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

/** The process that does tensor arithmetic. It starts at the first call, and answers in order. */
export class Engine implements AsyncDisposable {
  readonly #open: () => Promise<Pipe>;
  readonly #calls: Call[] = [];
  #pipe?: Promise<Pipe>;
  #hasAnswered = false;
  #death?: Error;

  constructor(onProgress: OnProgress = ignoreProgress, open = (): Promise<Pipe> => startEngine(onProgress)) {
    this.#open = open;
  }

  async call<Verb extends keyof Verbs>(
    verb: Verb,
    request: Parameters<Verbs[Verb]>[0],
  ): Promise<ReturnType<Verbs[Verb]>> {
    this.#pipe ??= this.#start();
    const { requests } = await this.#pipe;
    if (this.#death) throw this.#death;
    const named = Object.entries(request).map(([key, value]) => [
      key.replace(/[A-Z]/g, "_$&").toLowerCase(),
      value,
    ]);
    return new Promise((resolve, reject) => {
      this.#calls.push({ verb, resolve, reject });
      requests.write(`${JSON.stringify({ verb, arguments: Object.fromEntries(named) })}\n`);
    });
  }

  /** The engine exits when its input closes, which also happens if this process is killed. */
  async [Symbol.asyncDispose](): Promise<void> {
    const pipe = await this.#pipe?.catch(() => undefined);
    pipe?.requests.end();
    await pipe?.ended;
  }

  async #start(): Promise<Pipe> {
    const pipe = await this.#open();
    // Reading from or writing to a dead engine fails; `ended` says why it died.
    createInterface(pipe.replies)
      .on("line", (line) => this.#receive(line))
      .on("error", () => {});
    pipe.requests.on("error", () => {});
    void pipe.ended.then((explain) => this.#die(explain(this.#hasAnswered)));
    return pipe;
  }

  #receive(line: string): void {
    // Anything else is a start-up script's greeting.
    if (!/^\{"(result|error)":/.test(line)) return;
    let reply: { result: never; error?: Failure };
    try {
      reply = JSON.parse(line);
    } catch {
      // Half a reply from an engine that is dying.
      return;
    }
    this.#hasAnswered = true;
    const call = this.#calls.shift();
    if (reply.error) call?.reject(new EngineError(call.verb, reply.error));
    else call?.resolve(reply.result);
  }

  #die(cause: Error): void {
    this.#death ??= cause;
    for (const call of this.#calls.splice(0)) call.reject(this.#death);
  }
}
