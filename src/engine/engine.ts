import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { InputError, StoppedError } from "../support/errors.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { ENGINE_FOLDER, enginePython, REQUIREMENTS_FILE } from "./set-up.ts";
import type { Verbs } from "./verbs.ts";

interface Failure {
  /** The Python exception's class, and those that it derives from. */
  kinds: string[];
  message: string;
  trace: string;
}

/** An exception in the engine, which lives on. */
export class EngineError extends StoppedError {
  readonly failure: Failure;
  /** The message's first line, to be put in a sentence. */
  readonly reason: string;
  readonly isOutOfMemory: boolean;

  constructor(verb: string, failure: Failure) {
    const { kinds, message, trace } = failure;
    super(`The engine's \`${verb}\` failed: ${message.trim().replace(/\.$/, "")} (${kinds[0]}).`, {
      cause: trace,
    });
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

const LAST_WORDS_LENGTH = 2000;
/** By default an idle OpenMP thread spins so long that, beside any busy program, decoding is ten times slower. */
const SHORT_SPIN = { GOMP_SPINCOUNT: "10000" };

/** The child process that does tensor arithmetic. It starts at the first call, and answers in order. */
export class Engine implements AsyncDisposable {
  readonly #onProgress: OnProgress;
  readonly #calls: Call[] = [];
  #child?: Promise<ChildProcessWithoutNullStreams>;
  #hasAnswered = false;
  #death?: Error;

  constructor(onProgress: OnProgress = ignoreProgress) {
    this.#onProgress = onProgress;
  }

  async call<Verb extends keyof Verbs>(
    verb: Verb,
    request: Parameters<Verbs[Verb]>[0],
  ): Promise<ReturnType<Verbs[Verb]>> {
    this.#child ??= this.#start();
    const child = await this.#child;
    if (this.#death) throw this.#death;
    const named = Object.entries(request).map(([key, value]) => [
      key.replace(/[A-Z]/g, "_$&").toLowerCase(),
      value,
    ]);
    return new Promise((resolve, reject) => {
      this.#calls.push({ verb, resolve, reject });
      child.stdin.write(`${JSON.stringify({ verb, arguments: Object.fromEntries(named) })}\n`);
    });
  }

  /** The engine exits when its input closes, which also happens if this process is killed. */
  async [Symbol.asyncDispose](): Promise<void> {
    const child = await this.#child?.catch(() => undefined);
    if (child === undefined || this.#death) return;
    await new Promise((resolve) => child.once("close", resolve).stdin.end());
  }

  async #start(): Promise<ChildProcessWithoutNullStreams> {
    const python = await enginePython(this.#onProgress);
    const env = {
      ...SHORT_SPIN,
      ...process.env,
      HF_HUB_DISABLE_TELEMETRY: "1",
      PYTHONUTF8: "1",
      PYTHONWARNINGS: "ignore",
    };
    const child = spawn(python, [join(ENGINE_FOLDER, "main.py")], { env });
    let lastWords = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      lastWords = (lastWords + text).slice(-LAST_WORDS_LENGTH);
      this.#onProgress({ kind: "output", text });
    });
    createInterface(child.stdout).on("line", (line) => this.#receive(line));
    // A write to a dead engine fails; `close` says why it died.
    child.stdin.on("error", () => {});
    child.on("error", ({ message }) => this.#die(unfitPython(python, message)));
    child.on("close", (status, signal) => {
      const ending = signal ?? `exit status ${status}`;
      const isUnfit = signal === null && !this.#hasAnswered;
      this.#die(
        isUnfit
          ? unfitPython(python, lastWords.trim().split("\n").at(-1) || ending)
          : obituary(ending, lastWords),
      );
    });
    return child;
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

/** Running the command again cannot help an engine that never started. */
function unfitPython(python: string, reason: string): InputError {
  return new InputError({
    file: python,
    problem: `This cannot run the engine (${reason}).`,
    fix: process.env.GUIDEPATH_PYTHON
      ? `Set GUIDEPATH_PYTHON to a Python that has the packages of ${REQUIREMENTS_FILE}, or unset it.`
      : `Delete ${join(python, "../..")}, and it will be set up again.`,
  });
}

function obituary(ending: string, lastWords: string): StoppedError {
  const guess = ending === "SIGKILL" ? "The system may have run out of memory." : "";
  const lines = [`The engine stopped (${ending}).`, lastWords.trim(), guess];
  return new StoppedError(lines.filter((line) => line !== "").join("\n"));
}
