import { readdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { CASE_FILE, MANIFEST_FILE } from "../benchmark/read.ts";
import { Engine } from "../engine/engine.ts";
import { Calls, REPLIES_FILE } from "../model/calls.ts";
import type { Model, ModelFunction } from "../model/model.ts";
import { type ModelSpec, parseModelSpec } from "../model/spec.ts";
import type { CallReport } from "../model/usage.ts";
import { RunFolder } from "../run/run-folder.ts";
import { groupBy, sum } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { parseOptions } from "../support/schema.ts";
import { FORMAT } from "../support/stored.ts";
import { type CaseFile, writeCaseFile } from "./cases/case-file.ts";
import { readTheirCases } from "./cases/rows.ts";
import { makeStories } from "./cases/stories.ts";
import { type GuidelineSummary, inReviewOrder, type Note, REVIEW_FILE, reviewText } from "./review.ts";
import { type BuildSettings, buildSettingsSchema } from "./settings.ts";
import { readSources } from "./sources.ts";
import { pairsIn } from "./statistics.ts";
import { BuildFolder, CHANGES_FILE, fileIn, finishChanges } from "./store/folder.ts";
import { guidelinePath } from "./store/names.ts";
import { RECORD_FILE, RUN_FOLDER } from "./store/record.ts";
import { coverageOf } from "./text/coverage.ts";
import type { Source } from "./trees/draft.ts";
import { inspectTheirs, type LoadedTree, loadTrees } from "./trees/load.ts";
import { readSections } from "./trees/read-sections.ts";
import { settleDrafts } from "./trees/settle.ts";
import { type Models, Work } from "./work.ts";

/** A local model's usual limit would cut off all but the smallest tree. */
const LOCAL_MAX_TOKENS = 8192;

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

export interface Built {
  benchmark: string;
  /** False while a call has failed or waits for a batch. The same command again goes on. */
  isComplete: boolean;
  stopped?: string;
  guidelines: GuidelineSummary[];
  /** What the benchmark holds now. */
  trees: number;
  cases: number;
  train: number;
  test: number;
  pairs: number;
  splitBy: CaseFile["splitBy"];
  /** How often its trees went back to the model, and how many vignettes were written twice or failed twice. */
  repairs: number;
  rewritten: number;
  dropped: number;
  made: Work["made"];
  review: Note[];
  /** Lists `review`, and the recommendations that no tree cites. */
  reviewFile: string;
  usage: CallReport;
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
  const { cases, splitBy } = writeCaseFile(work, trees, theirs);

  const guidelines = summarize(work, sources, trees, cases);
  const review = inReviewOrder(work.notes);
  const { isComplete } = work;
  if (run) {
    // It claims no file, so that `cases` can overwrite none.
    folder.put(MANIFEST_FILE, `${JSON.stringify({ format: FORMAT, files: {} })}\n`);
    folder.replace(REVIEW_FILE, reviewText(out, review, guidelines));
    folder.commit();
    run.record({ ...manifest, isFinished: isComplete });
  }
  const stories = [...folder.record.stories.values()];
  return {
    benchmark: out,
    isComplete: isComplete && run !== undefined,
    stopped: work.stopped,
    guidelines,
    trees: trees.length,
    cases: cases.length,
    train: cases.filter(({ split }) => split === "train").length,
    test: cases.filter(({ split }) => split === "test").length,
    pairs: pairsIn(cases),
    splitBy,
    repairs: sum([...folder.record.trees.values()].map(({ repairs = 0 }) => repairs)),
    rewritten: stories.filter(({ isRewritten }) => isRewritten).length,
    dropped: stories.filter(({ dropped }) => dropped).length,
    made: work.made,
    review,
    reviewFile: join(out, REVIEW_FILE),
    usage: calls.finish(),
  };
}

/** A build that fails before it begins leaves no empty folder behind. */
function checkedOut(out: string): Disposable {
  const has = (path: string): boolean => kindOf(join(out, path)) !== undefined;
  if (kindOf(out) === "file")
    throw new InputError({ file: out, problem: "This is a file.", fix: "Give --out a folder." });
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

async function openModels(
  calls: Calls,
  specs: readonly (ModelSpec | undefined)[],
  settings: BuildSettings,
): Promise<Models> {
  async function open(
    spec: ModelSpec,
    role: string,
  ): Promise<{ ask: Model; identity: unknown; concurrency: number }> {
    const model = await calls.open(spec, role);
    const maxTokens = settings.maxTokens ?? (spec.kind === "local" ? LOCAL_MAX_TOKENS : undefined);
    return { ...model, ask: (request) => model.ask({ ...request, maxTokens }) };
  }
  const author = await open(present(specs[0]), "model");
  // One model has one role, or a batch that answered its drafts would leave its checks to a live server.
  const checker = specs[1] ? await open(specs[1], "checker") : author;
  return {
    author: author.ask,
    checker: checker.ask,
    hash: hashOf([author.identity, checker.identity]),
    concurrency: Math.max(author.concurrency, checker.concurrency),
  };
}

function summarize(
  work: Work,
  sources: readonly Source[],
  trees: readonly LoadedTree[],
  cases: CaseFile["cases"],
): GuidelineSummary[] {
  const sourcesOf = groupBy(sources, ({ guideline }) => guideline);
  const treesOf = groupBy(trees, ({ guideline }) => guideline);
  const casesOf = groupBy(cases, ({ guideline }) => guideline);
  return [...work.folder.record.guidelines].map(([name, { read }]) => {
    const path = guidelinePath(name);
    const itsTrees = (treesOf.get(path) ?? []).map(({ tree }) => tree);
    const sections = sourcesOf.get(name) ?? [];
    if (itsTrees.length === 0 && work.isComplete)
      work.note(
        "doubt",
        path,
        "This guideline has no tree.",
        "Check that its advice depends on findings in a patient.",
      );
    return {
      guideline: path,
      sections: sections.length,
      sectionsRead: sections.filter(({ section }) => read.includes(section.hash)).length,
      trees: itsTrees.length,
      cases: casesOf.get(path)?.length ?? 0,
      ...coverageOf(present(work.folder.read(path)), itsTrees),
    };
  });
}
