import { spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { InputError, StoppedError, withoutCredentials } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import { ENGINE_FOLDER, enginePython, fourBitPackages, REQUIREMENTS_FILE } from "./set-up.ts";

/** The way to one engine. */
export interface Pipe {
  requests: Writable;
  replies: Readable;
  /** Settles when the engine is gone, with what to tell a caller who still wanted it. */
  ended: Promise<(hasAnswered: boolean) => Error>;
}

export interface Launch {
  needsFourBits?: boolean;
  /** Python's arguments, where it is not to run one engine on its standard input. */
  args?: readonly string[];
  /** The user's own variables win over these. */
  env?: NodeJS.ProcessEnv;
  /** Keeps the terminal's Ctrl-C from reaching it. */
  detached?: boolean;
}

export const ENGINE_SCRIPT = join(ENGINE_FOLDER, "main.py");
const LAST_WORDS_LENGTH = 2000;
export const TUNING = {
  // By default an idle OpenMP thread spins so long that, beside any busy program, decoding is ten times slower.
  GOMP_SPINCOUNT: "10000",
  // Tensors touch so much fresh memory that small pages cost a noticeable share of a step.
  GLIBC_TUNABLES: "glibc.malloc.hugetlb=1",
};

export async function startEngine(onProgress: OnProgress, launch: Launch = {}): Promise<Pipe> {
  const { needsFourBits, args = [ENGINE_SCRIPT], detached } = launch;
  const python = await enginePython(onProgress);
  const packages = needsFourBits ? await fourBitPackages(python, onProgress) : undefined;
  const env = {
    ...TUNING,
    ...launch.env,
    ...process.env,
    ...(packages && { PYTHONPATH: [packages, process.env.PYTHONPATH ?? []].flat().join(delimiter) }),
    HF_HUB_DISABLE_TELEMETRY: "1",
    PYTHONUTF8: "1",
    PYTHONWARNINGS: "ignore",
  };
  const child = spawn(python, args, { env, detached });
  let lastWords = "";
  child.stderr.setEncoding("utf8").on("data", (printed: string) => {
    const text = withoutCredentials(printed);
    lastWords = (lastWords + text).slice(-LAST_WORDS_LENGTH);
    onProgress({ kind: "output", text });
  });
  const ended: Pipe["ended"] = new Promise((resolve) => {
    child.on("error", ({ message }) => resolve(() => unfitPython(python, message)));
    child.on("close", (status, signal) => {
      const ending = signal ?? `exit status ${status}`;
      resolve((hasAnswered) =>
        signal === null && !hasAnswered
          ? unfitPython(python, lastWords.trim().split("\n").at(-1) || ending)
          : obituary(ending, lastWords),
      );
    });
  });
  return { requests: child.stdin, replies: child.stdout, ended };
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

/** On a CPU this is how running out of memory mostly ends. */
export class KilledError extends StoppedError {}

function obituary(ending: string, lastWords: string): StoppedError {
  const message =
    `The engine stopped (${ending}). Run the command again to resume.\n${lastWords.trim()}`.trimEnd();
  return ending === "SIGKILL"
    ? new KilledError(`${message}\nThe system may have run out of memory.`)
    : new StoppedError(message);
}
