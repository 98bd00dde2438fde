import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, expect } from "vitest";
import { Engine } from "../../../src/engine/engine.ts";
import { enginePython } from "../../../src/engine/set-up.ts";
import { Random } from "../../../src/support/random.ts";

// The tiny models gain nothing from threads, which wait for each other when the machine is busy.
process.env.OMP_NUM_THREADS = "1";

// Python takes seconds to start, so these last for a whole test file.

export function sharedEngine() {
  const engine = new Engine();
  afterAll(() => engine[Symbol.asyncDispose]());
  return engine;
}

/** Calls a function of reference.py. Await each call before making the next. */
export async function sharedReference(env = {}) {
  const python = await enginePython(() => {});
  const child = spawn(python, [join(import.meta.dirname, "reference.py")], {
    stdio: ["pipe", "pipe", 2],
    env: { ...process.env, ...env },
  });
  afterAll(() => void child.stdin.end());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (name, request) => {
    child.stdin.write(`${JSON.stringify([name, request])}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`reference.py stopped in ${name}.`);
    return JSON.parse(value);
  };
}

/** Gives paths in a temporary folder. */
export function sharedFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "guidepath ")));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (...names) => join(folder, ...names);
}

/** Ordinary tokens of the tiny models' vocabulary, which are the same for the same name. */
export function randomTokens(name, length) {
  const random = new Random(name);
  return Array.from({ length }, () => 100 + random.below(49_000));
}

/** The length of the difference over the length of `expected`. `--reporter verbose` shows each one. */
export async function expectClose({ annotate }, actual, expected, most) {
  const error = relativeError(actual, expected);
  await annotate(`relative error ${error.toExponential(1)}`);
  expect(error).toBeLessThan(most);
}

export function relativeError(actual, expected) {
  const [ours, theirs] = [actual.flat(), expected.flat()];
  expect(ours).toHaveLength(theirs.length);
  return Math.hypot(...ours.map((value, index) => value - theirs[index])) / Math.hypot(...theirs);
}
