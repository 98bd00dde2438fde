import { renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Engine } from "../engine/engine.ts";
import type { Source } from "../engine/verbs.ts";
import { ADAPTER_FOLDER, readAdapterRecord, writeAdapterRecord } from "../model/adapter.ts";
import { present } from "../support/errors.ts";
import { flushFolder, kindOf, makeFolder } from "../support/files.ts";
import type { OnProgress } from "../support/progress.ts";
import { withRemedy } from "./remedies.ts";
import { MERGED_FOLDER, type TrainingRun } from "./training-run.ts";

/** Folds a finished run's adapter into the base model as it was published, and so never into 4-bit weights. */
export async function writeMerged(
  engine: Engine,
  run: TrainingRun,
  { source, revision }: Source,
  onProgress: OnProgress,
): Promise<string> {
  const folder = join(run.path, MERGED_FOLDER);
  if (kindOf(folder)) return folder;
  onProgress({ kind: "status", message: `Writing the whole model to ${folder}.` });
  // It gets its name last, so that no server can load half of it.
  const [adapter, draft] = [resolve(run.path, ADAPTER_FOLDER), resolve(`${folder}.partial`)];
  rmSync(draft, { recursive: true, force: true });
  makeFolder(draft);
  const dtype = run.settings.precision === "float32" ? "float32" : "auto";
  await engine.call("merge", { source, revision, adapter, dtype, folder: draft }).catch(withRemedy);
  const record = present(readAdapterRecord(adapter));
  run.writeCard(draft, record, { isMerged: true });
  writeAdapterRecord(draft, record);
  flushFolder(draft);
  renameSync(draft, folder);
  return folder;
}
