import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { cacheFolder } from "../support/cache-folder.ts";
import { InputError, StoppedError, withoutCredentials } from "../support/errors.ts";
import { kindOf, makeFolder, readText, writeText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { tryLock } from "../support/lock.ts";
import type { OnProgress } from "../support/progress.ts";

export const ENGINE_FOLDER = fileURLToPath(new URL("../../engine", import.meta.url));
export const REQUIREMENTS_FILE = join(ENGINE_FOLDER, "requirements.txt");

const FOUR_BIT_REQUIREMENT = "bitsandbytes==0.50.2";
/** Written last, so that a set-up that was interrupted starts again. */
const READY_FILE = "ready";

export const NO_PYTHON = {
  problem:
    "Local models, the `local` and `bertscore` judges and training need Python 3.11 or later, and none is on the path.",
  fix: "Install it, or set GUIDEPATH_PYTHON. A model at a URL with --judge lexical needs no Python.",
};

/** The Python that runs the engine. The first use makes a virtual environment for it in the user's cache. */
export async function enginePython(onProgress: OnProgress): Promise<string> {
  if (process.env.GUIDEPATH_PYTHON) return process.env.GUIDEPATH_PYTHON;
  const { folder, python } = ownEnvironment();
  await setUpOnce(folder, python, onProgress, async () => {
    const system = systemPython()?.command;
    if (!system) throw new InputError(NO_PYTHON);
    onProgress({ kind: "status", message: `Setting up PyTorch in ${folder}. This happens once.` });
    await run(system, ["-m", "venv", "--clear", folder]);
    await install(python, ["--requirement", REQUIREMENTS_FILE], onProgress);
  });
  return python;
}

/** That Python, if it needs no setting up. */
export function readyPython(): string | undefined {
  const { folder, python } = ownEnvironment();
  return process.env.GUIDEPATH_PYTHON || (isReady(folder, python) ? python : undefined);
}

function ownEnvironment(): { folder: string; python: string } {
  const folder = cachedFolder("engine", readText(REQUIREMENTS_FILE));
  return { folder, python: join(folder, process.platform === "win32" ? "Scripts/python.exe" : "bin/python") };
}

/** The folder of bitsandbytes, for Python's path. It is kept apart, so that only those who use it pay for it. */
export async function fourBitPackages(python: string, onProgress: OnProgress): Promise<string | undefined> {
  if (process.env.GUIDEPATH_PYTHON) return undefined;
  const folder = cachedFolder("4bit", FOUR_BIT_REQUIREMENT);
  await setUpOnce(folder, join(folder, "bitsandbytes"), onProgress, async () => {
    onProgress({ kind: "status", message: `Setting up bitsandbytes in ${folder}. This happens once.` });
    await install(python, ["--no-deps", "--upgrade", "--target", folder, FOUR_BIT_REQUIREMENT], onProgress);
  });
  return folder;
}

function cachedFolder(name: string, requirements: string): string {
  return join(cacheFolder(), `${name}-${hashOf(requirements)}`);
}

function isReady(folder: string, product: string): boolean {
  return kindOf(join(folder, READY_FILE)) !== undefined && kindOf(product) !== undefined;
}

async function setUpOnce(
  folder: string,
  product: string,
  onProgress: OnProgress,
  setUp: () => Promise<void>,
): Promise<void> {
  if (isReady(folder, product)) return;
  makeFolder(dirname(folder));
  using _lock = await lock(`${folder}.lock`, onProgress);
  if (isReady(folder, product)) return;
  rmSync(join(folder, READY_FILE), { force: true });
  await setUp();
  writeText(join(folder, READY_FILE), "");
}

function install(python: string, what: readonly string[], onProgress: OnProgress): Promise<void> {
  return run(python, ["-m", "pip", "install", "--no-input", ...what], (line) => {
    const message = milestoneOf(line);
    if (message) onProgress({ kind: "status", message });
  });
}

async function lock(file: string, onProgress: OnProgress): Promise<Disposable> {
  for (let attempt = 0; ; attempt++) {
    const held = tryLock(file);
    if (held) return held;
    if (attempt === 0)
      onProgress({ kind: "status", message: `Waiting for another command's set-up (${file}).` });
    await setTimeout(1000);
  }
}

/** The first Python on the path that is recent enough. */
export function systemPython(): { command: string; version: string } | undefined {
  const script = "import sys; print(sys.version.split()[0]); sys.exit(sys.version_info < (3, 11))";
  for (const command of ["python3", "python", "python3.13", "python3.12", "python3.11", "py"]) {
    const { status, stdout } = spawnSync(command, ["-c", script], { encoding: "utf8" });
    if (status === 0) return { command, version: stdout.trim() };
  }
}

/** pip prints hundreds of lines. Those that explain a wait are its large downloads and the installing. */
function milestoneOf(line: string): string | undefined {
  const [, name, size] = line.match(/Downloading (?:\S*\/)?(\w+)-\S+ \(([\d.]+ [MG]B)\)/) ?? [];
  if (name) return `Downloading ${name} (${size})…`;
  const [, packages] = line.match(/^Installing collected packages: (.+)/) ?? [];
  return packages && `Installing ${packages.split(",").length} packages, which can take minutes…`;
}

/** Runs its arguments, and ends all that they started when its input closes. Left running by a killed command,
 *  pip would go on writing into the environment that the next one makes. Windows does this by itself. */
const TETHER = `
  const child = require("child_process").spawn(process.argv[1], process.argv.slice(2), { stdio: ["ignore", 1, 2] });
  child.on("exit", (status) => process.exit(status ?? 1));
  process.stdin.on("close", () => process.kill(-process.pid, "SIGKILL")).resume();`;

async function run(command: string, args: readonly string[], onLine?: (line: string) => void): Promise<void> {
  // Otherwise a `pip.py` or a `venv.py` in the working folder would be run.
  const env = { ...process.env, PYTHONSAFEPATH: "1" };
  const child =
    process.platform === "win32"
      ? spawn(command, args, { env })
      : spawn(process.execPath, ["--input-type=commonjs", "--eval", TETHER, "--", command, ...args], {
          env,
          detached: true,
        });
  let tail = "";
  for (const stream of [child.stdout, child.stderr]) {
    createInterface(stream).on("line", (line) => {
      tail = `${tail}\n${withoutCredentials(line)}`.slice(-1000);
      onLine?.(line);
    });
  }
  const [status] = await once(child, "close");
  if (status === 0) return;
  throw new StoppedError(
    `The engine's set-up failed at \`${args.slice(0, 3).join(" ")}\`:\n${tail.trim()}\n` +
      "Mend that and run the command again, or set GUIDEPATH_PYTHON to a Python that has the engine's requirements.",
  );
}
