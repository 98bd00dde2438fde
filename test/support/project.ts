import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { runInProcess } from "./in-process.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
export const EXAMPLES = join(ROOT, "examples");

const BUILT = [process.execPath, join(ROOT, "dist/cli/main.js")];

export function jsonLines(rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function readJsonLines(file) {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Other variables may be read only when Node or a library starts. */
const READ_WHEN_USED = /^(GUIDEPATH|HF|OMP)_|_(KEY|BASE_URL)$/;

const unfinished = new Set();

function counted(command) {
  unfinished.add(command);
  return command.finally(() => unfinished.delete(command));
}

/** A folder with these files in it, where the real command runs. It goes when the test ends.
 *  `program` is another Node and another copy of the command. */
export function project(files = {}, program = BUILT) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "guidepath ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => resolve(folder, name);

  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), Array.isArray(content) ? jsonLines(content) : content);
    return path(name);
  }

  /** The words of `command` are split at spaces; those of `more` are passed whole. */
  function launchOf(command, { env = {}, more = [] } = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !/_(API_KEY|BASE_URL)$/.test(name));
    return {
      words: [...command.split(" "), ...more],
      cwd: folder,
      env: { ...Object.fromEntries(inherited), GUIDEPATH_CACHE: path("cache"), ...env },
    };
  }

  /** `options.before` is a line of shell, such as a `ulimit`. */
  function start(command, options) {
    const { words, cwd, env } = launchOf(command, options);
    const shell = options?.before ? ["sh", "-c", `${options.before}; exec "$@"`, "sh"] : [];
    const [first, ...rest] = [...shell, ...program, ...words];
    const child = spawn(first, rest, { cwd, env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
      ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
    );
    return { child, ended: counted(ended) };
  }

  /** A command in a process of its own. */
  const run = (command, options) => start(command, options).ended;

  /** The same result, far sooner: in this process, unless that could make a difference. */
  function call(command, options) {
    const canShare =
      program === BUILT &&
      !options?.before &&
      Object.keys(options?.env ?? {}).every((name) => READ_WHEN_USED.test(name));
    // The wait lets the commands of one `Promise.all` see each other.
    return counted(
      setImmediate().then(() => {
        if (!canShare || unfinished.size > 1) return run(command, options);
        const { words, ...place } = launchOf(command, options);
        return runInProcess(words, place);
      }),
    );
  }

  /** What a command that must succeed prints under `--json`. */
  async function json(command, options) {
    const { status, stdout, stderr } = await call(`${command} --json`, options);
    if (status !== 0) throw new Error(`\`${command}\` exited with ${status}:\n${stderr}`);
    return JSON.parse(stdout);
  }

  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name) => readFileSync(path(name), "utf8");
  return { folder, path, write, read, rows: (name) => readJsonLines(path(name)), start, run, call, json };
}
