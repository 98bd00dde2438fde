import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { progressPrinter } from "../../../src/cli/progress.ts";
import { enginePython } from "../../../src/engine/set-up.ts";
import { MODEL_MAKER, MODELS_FOLDER } from "./models.ts";
import { startWarmPython } from "./warm-python.ts";

export default async function setUp({ provide }) {
  const python = await setUpModels();
  const cold = process.env.GUIDEPATH_PYTHON ?? "";
  // Elsewhere a fork is unsafe, or there is none.
  const warm = process.platform === "linux" ? await startWarmPython(python) : undefined;
  provide("pythons", { cold, warm: warm?.command ?? cold });
  return warm?.stop;
}

/** Gives the engine's Python. */
export async function setUpModels() {
  const python = await enginePython(progressPrinter());
  if (!existsSync(MODELS_FOLDER)) makeModels(python);
  return python;
}

function makeModels(python) {
  console.error("Making the tests' tiny models. This happens once.");
  const unfinished = `${MODELS_FOLDER}.${process.pid}`;
  execFileSync(python, [MODEL_MAKER, unfinished], { stdio: ["ignore", 2, 2] });
  renameSync(unfinished, MODELS_FOLDER);
}
