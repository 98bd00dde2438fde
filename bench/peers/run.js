// guidepath beside its peers, on this machine: `npm run bench`.
// Each file in rows/ is a group. It exports `rows({runs, device, model, folder})`, where `folder` is its own
// scratch folder, and gives rows made by contest.js.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { basename, join } from "node:path";
import { InvalidArgumentError, Option, program } from "commander";
import { table } from "../../dist/cli/output.js";

const GROUPS = readdirSync(new URL("rows", import.meta.url))
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const { json, only, ...settings } = program
  .name("npm run bench --")
  .option("--json", "print an array of {name, ratio, target}; higher is better")
  .addOption(new Option("--only <group...>", "the groups of rows to run").choices(GROUPS))
  .option("--runs <count>", "runs of each contender", count, 3)
  .addOption(
    new Option("--device <device>", "where local models run").choices(["cpu", "cuda"]).default("cpu"),
  )
  .option("--model <model>", "the local model: a folder, or its name on the Hugging Face hub")
  .parse()
  .opts();

const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${process.platform}, Node ${process.versions.node}, device ${settings.device}`;

async function runGroup(group) {
  console.error(`${group}:`);
  const folder = mkdtempSync(join(tmpdir(), "guidepath-bench-"));
  try {
    const { rows } = await import(`./rows/${group}.js`);
    const made = await rows({ ...settings, folder });
    return made.filter(Boolean).map((row) => ({ ...row, group, runs: settings.runs, hardware }));
  } catch (error) {
    // The other groups still count, but this one gives no ratio.
    console.error(`${group} failed: ${error.stack}`);
    process.exitCode = 1;
    return [];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function linesOf({ name, ratio, target, unit, contenders }) {
  const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  const spread = (of, symbol) =>
    of ? `${figure(of.median)} ${symbol} (${figure(of.min)} to ${figure(of.max)})` : "";
  const verdict = [name, figure(ratio), figure(target), ratio >= target ? "met" : "MISSED"];
  return contenders.map((contender, index) => [
    ...verdict.map((cell) => (index === 0 ? cell : "")),
    contender.name,
    unit === "seconds" ? spread(contender.seconds, "s") : "",
    spread(contender.megabytes, "MB"),
  ]);
}

const rows = [];
for (const group of only ?? GROUPS) rows.push(...(await runGroup(group)));
const heading = ["work", "ratio", "target", "", "contender", "median time (range)", "peak memory (range)"];
console.log(
  json
    ? JSON.stringify(rows, null, 2)
    : [hardware, "", ...table([heading, ...rows.flatMap(linesOf)])].join("\n"),
);
