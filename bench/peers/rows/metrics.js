// The three pathway metrics of as many matrices as MEGA-CDP has cases. Only the arithmetic is timed.
import { ok } from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Random } from "../../../dist/support/random.js";
import { inTurn, speedRow } from "../contest.js";
import { pythonPeers } from "../install.js";
import { measure } from "../measure.js";

const MATRICES = 42_353;
const TOLERANCE = 1e-6;

/** Pathways of 6.5 steps on average, and replies that mostly follow them, where transport is slowest to settle. */
function matrixOf(random) {
  const rows = 2 + random.below(10);
  const columns = Math.max(1, rows - 2 + random.below(5));
  return Array.from({ length: rows }, (_, row) => {
    const match = random.below(4) > 0 ? Math.floor((row * columns) / rows) : random.below(2 * columns);
    return Array.from({ length: columns }, (_, column) => 0.7 * (column === match) + 0.3 * random.fraction());
  });
}

export async function rows({ runs, folder }) {
  const python = pythonPeers("pot", ["POT==0.9.7.post1", "numpy==2.4.6"]);
  const random = new Random("matrices");
  const input = join(folder, "matrices.json");
  writeFileSync(input, JSON.stringify(Array.from({ length: MATRICES }, () => matrixOf(random))));

  const contender = (command, script) => async () => {
    const output = join(folder, "values.json");
    const path = fileURLToPath(new URL(`../metrics/${script}`, import.meta.url));
    const { result, megabytes } = await measure(command, [path, input, output]);
    return { seconds: result.seconds, megabytes, result: JSON.parse(readFileSync(output, "utf8")).flat() };
  };
  const { guidepath, POT } = await inTurn(runs, {
    guidepath: contender(process.execPath, "ours.js"),
    POT: contender(python, "with_pot.py"),
  });
  const [[ours], [theirs]] = [guidepath.results, POT.results];
  ok(
    ours.length === 3 * MATRICES && ours.every((value, index) => Math.abs(value - theirs[index]) < TOLERANCE),
    "The values differ from POT's.",
  );
  return [speedRow("Pathway metrics of 42,353 matrices", 20, guidepath, POT)];
}
