import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const EXAMPLES = join(ROOT, "examples");

export function jsonLines(rows) {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export function readJsonLines(file) {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder with these files in it, where the real command runs. It goes when the test ends. */
export function project(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "guidepath ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => resolve(folder, name);

  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), Array.isArray(content) ? jsonLines(content) : content);
    return path(name);
  }

  /** The words of `command` are split at spaces; those of `more` are passed whole. */
  function start(command, { env = {}, more = [] } = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !/_(API_KEY|BASE_URL)$/.test(name));
    const child = spawn(process.execPath, [join(ROOT, "dist/cli/main.js"), ...command.split(" "), ...more], {
      cwd: folder,
      env: { ...Object.fromEntries(inherited), GUIDEPATH_CACHE: path("cache"), ...env },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
      ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
    );
    return { child, ended };
  }

  const run = (command, options) => start(command, options).ended;

  /** What a command that must succeed prints under `--json`. */
  async function json(command, options) {
    const { status, stdout, stderr } = await run(`${command} --json`, options);
    if (status !== 0) throw new Error(`\`${command}\` exited with ${status}:\n${stderr}`);
    return JSON.parse(stdout);
  }

  for (const [name, content] of Object.entries(files)) write(name, content);
  const read = (name) => readFileSync(path(name), "utf8");
  return { folder, path, write, read, rows: (name) => readJsonLines(path(name)), start, run, json };
}
