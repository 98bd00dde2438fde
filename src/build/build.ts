import { readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { CASE_FILE, MANIFEST_FILE } from "../benchmark/read.ts";
import { RECORD_FILE, RUN_FOLDER, requireKnownFormat } from "../benchmark/source.ts";
import { Engine } from "../engine/engine.ts";
import { Calls, REPLIES_FILE } from "../model/calls.ts";
import type { ModelFunction } from "../model/model.ts";
import { parseModelSpec } from "../model/spec.ts";
import { RunFolder } from "../run/run-folder.ts";
import { InputError } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { parseOptions } from "../support/schema.ts";
import { FORMAT } from "../support/stored.ts";
import { writeCaseFile } from "./cases/case-file.ts";
import { readTheirCases } from "./cases/rows.ts";
import { makeStories } from "./cases/stories.ts";
import { openModels } from "./models.ts";
import { REVIEW_FILE, reviewText } from "./review.ts";
import { buildSettingsSchema } from "./settings.ts";
import { readSources } from "./sources.ts";
import { BuildFolder, CHANGES_FILE, finishChanges } from "./store/folder.ts";
import { type Built, summarize } from "./summary.ts";
import { inspectTheirs, loadTrees } from "./trees/load.ts";
import { readSections } from "./trees/read-sections.ts";
import { settleDrafts } from "./trees/settle.ts";
import { Work } from "./work.ts";

export interface BuildOptions extends z.input<typeof buildSettingsSchema> {
  /** Guidelines, or folders of them. */
  files: readonly string[];
  /** Drafts the trees and writes the vignettes. */
  model: string | ModelFunction;
  /** Inspects and verifies them. By default, the same model does, in calls of its own. */
  checker?: string | ModelFunction;
  out: string;
  onProgress?: OnProgress;
}

/** Makes a benchmark of cited trees and verified cases from guidelines. The same call again makes only what is
 *  missing or has changed, and leaves a person's edits alone. */
export async function build({
  files,
  model,
  checker,
  out,
  onProgress = ignoreProgress,
  ...options
}: BuildOptions): Promise<Built> {
  const settings = parseOptions(buildSettingsSchema, options);
  const specs = [model, checker].map((one) => (one === undefined ? undefined : parseModelSpec(one)));
  using _out = checkedOut(out);
  const runPath = fileIn(out, RUN_FOLDER);
  using run = settings.dryRun ? undefined : new RunFolder(runPath, "build", [REPLIES_FILE]);
  if (run) finishChanges(out);
  const folder = new BuildFolder(out);
  const theirs = readTheirCases(folder);
  const unread = await readSources(files, folder, onProgress);

  await using engine = new Engine(onProgress);
  await using calls = new Calls(settings, { engine, folder: runPath, onProgress });
  const work = new Work(folder, settings, await openModels(calls, specs, settings), onProgress);
  work.notes.push(...unread);
  const manifest = { settings, models: specs.flatMap((spec) => spec?.name ?? []) };
  run?.record({ ...manifest, isFinished: false });
  // Scans take long to read, and an interruption should not lose them.
  if (run) folder.commit();

  const sources = await readSections(work);
  const trees = loadTrees(work, await settleDrafts(work, sources));
  await inspectTheirs(work, trees);
  await makeStories(work, trees, new Set(theirs.map(({ clinicalCase }) => clinicalCase.id)));
  const summary = summarize(work, sources, trees, writeCaseFile(work, trees, theirs));
  if (run) {
    // It claims no file, so that `cases` can overwrite none.
    folder.put(MANIFEST_FILE, `${JSON.stringify({ format: FORMAT, files: {} })}\n`);
    folder.replace(REVIEW_FILE, reviewText(out, summary.review, summary.guidelines));
    folder.commit();
    run.record({ ...manifest, isFinished: summary.isComplete });
  }
  return { ...summary, isComplete: summary.isComplete && run !== undefined, usage: calls.finish() };
}

/** A build that fails before it begins leaves no empty folder behind. */
function checkedOut(out: string): Disposable {
  const has = (path: string): boolean => kindOf(join(out, path)) !== undefined;
  if (kindOf(out) === "file")
    throw new InputError({ file: out, problem: "This is a file.", fix: "Give --out a folder." });
  requireKnownFormat(out);
  if (has(CASE_FILE) && !has(RECORD_FILE) && !has(CHANGES_FILE)) {
    throw new InputError({
      file: out,
      problem: `This folder holds a benchmark, and no ${RECORD_FILE} of how it was built.`,
      fix: "Choose another --out.",
    });
  }
  const isNew = !has("");
  return {
    [Symbol.dispose]() {
      if (isNew && has("") && readdirSync(out).length === 0) rmdirSync(out);
    },
  };
}
