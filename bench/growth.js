// How the cost of each job grows with its input. Run `npm run build` first.
// node bench/growth.js [--only PATTERN] [--language en|zh] [--commands] [--json]
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { Clinic } from "./growth/clinic.js";
import { WORKS } from "./growth/works.js";

/** In the order in which they run. The small input bears the cost of loading. The usual one comes last, since
 *  the cost of compiling would swell it, and so hide growth. */
const SCALES = { small: 0.1, warming: 1, tenfold: 10, usual: 1 };

const { values: flags } = parseArgs({
  options: {
    only: { type: "string", default: "" },
    language: { type: "string", multiple: true, default: ["en", "zh"] },
    commands: { type: "boolean" },
    json: { type: "boolean" },
  },
});

/** An idle thread of the engine spins, which would count as work. */
function node(args, env) {
  const options = { env: { ...process.env, OMP_NUM_THREADS: "1", ...env }, maxBuffer: 2 ** 28 };
  return promisify(execFile)(process.execPath, [...process.execArgv, ...args], options);
}

function benchIn(folder, clinic) {
  const path = (name) => join(folder, name);
  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  }
  return { clinic, path, write };
}

/** All sizes run in one fresh process. */
async function costsOfFunction(tasks, folder) {
  const file = join(folder, "tasks.json");
  writeFileSync(file, JSON.stringify(tasks));
  return JSON.parse((await node(["--expose-gc", join(import.meta.dirname, "growth/jobs.js"), file])).stdout);
}

/** Each size has a process of its own, whose start counts. */
async function costsOfCommand(tasks, folder) {
  const [costs, USAGE_FILE] = [[], join(folder, "usage.json")];
  const start = [import.meta.resolve("./growth/usage.js"), join(import.meta.dirname, "../dist/cli/main.js")];
  for (const { command } of tasks) {
    await node(["--import", ...start, ...command], { USAGE_FILE });
    costs.push(JSON.parse(readFileSync(USAGE_FILE, "utf8")));
  }
  return costs;
}

async function measure({ name, usual, unit, prepare }, language, folder) {
  const tasks = [];
  for (const [label, scale] of Object.entries(SCALES)) {
    const bench = benchIn(join(folder, label), new Clinic(language, label));
    tasks.push(await prepare(bench, Math.ceil(usual * scale)));
    if (flags.commands && !tasks[0].command) return undefined;
  }
  const [small, , tenfold, once] = await (flags.commands ? costsOfCommand : costsOfFunction)(tasks, folder);
  return {
    name,
    language,
    size: `${usual} ${unit}`,
    seconds: { small: small.seconds, usual: once.seconds, tenfold: tenfold.seconds },
    growth: tenfold.seconds / once.seconds,
    megabytes: Math.round(tenfold.megabytes),
  };
}

function print(name, language, size, ...figures) {
  if (!flags.json)
    console.log(name.padEnd(24), language, size.padEnd(15), ...figures.map((one) => one.padStart(8)));
}

const rows = [];
print("CPU seconds", "  ", "usual size", "small", "usual", "tenfold", "growth", "peak MB");
for (const work of WORKS.filter(({ name }) => new RegExp(flags.only).test(name))) {
  for (const language of flags.language.filter((one) => work.languages?.includes(one) ?? true)) {
    const folder = mkdtempSync(join(tmpdir(), "guidepath-"));
    const row = await measure(work, language, folder).finally(() => rmSync(folder, { recursive: true }));
    if (row === undefined) continue;
    rows.push(row);
    const seconds = Object.values(row.seconds).map((one) => one.toFixed(2));
    print(row.name, language, row.size, ...seconds, row.growth.toFixed(1), String(row.megabytes));
  }
}
if (flags.json) console.log(JSON.stringify(rows, null, 2));
