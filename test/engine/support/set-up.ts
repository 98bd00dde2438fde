import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { progressPrinter } from "../../../src/cli/progress.ts";
import { enginePython } from "../../../src/engine/set-up.ts";
import { MODEL_MAKER, MODELS_FOLDER } from "./models.ts";

export default async function setUp() {
  const python = await enginePython(progressPrinter());
  if (existsSync(MODELS_FOLDER)) return;
  console.error("Making the tests' tiny models. This happens once.");
  const unfinished = `${MODELS_FOLDER}.${process.pid}`;
  execFileSync(python, [MODEL_MAKER, unfinished], { stdio: ["ignore", 2, 2] });
  renameSync(unfinished, MODELS_FOLDER);
}
