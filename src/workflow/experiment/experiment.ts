import { join } from "node:path";
import { z } from "zod";
import { evaluate } from "../../evaluate/evaluate.ts";
import { measuredIn, readStoredRun } from "../../evaluate/stored-run.ts";
import { Journal } from "../../run/journal.ts";
import { defaultRunFolder, RunFolder, readManifest } from "../../run/run-folder.ts";
import { unlessAborted } from "../../support/abort.ts";
import { getOrSet, unique } from "../../support/collections.ts";
import { present, StoppedError } from "../../support/errors.ts";
import { writeJson, writeText } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { fileIn } from "../../support/inside.ts";
import { ignoreProgress, type OnProgress } from "../../support/progress.ts";
import { parseOptions, text } from "../../support/schema.ts";
import { checkKeys } from "../../train/plan.ts";
import { trainSettingsSchema, without } from "../../train/settings.ts";
import { type TrainResult, train } from "../../train/train.ts";
import { type Cell, cellsOf, type StageRun, slug } from "./cells.ts";
import { readDesign } from "./file.ts";
import { type CellResult, readResults, sumsOf } from "./results.ts";
import { type Table, tableOf } from "./table.ts";
import { csvOf, markdownOf } from "./table-text.ts";

const CELLS_FILE = "cells.jsonl";
const TABLE_FILES = { markdown: "table.md", csv: "table.csv", json: "table.json" };

export const experimentSettingsSchema = z.strictObject({
  out: text.optional().meta({ title: "folder", description: "where everything goes (default: under runs/)" }),
  from: z
    .array(text)
    .optional()
    .meta({ title: "file", description: "a cells.jsonl from elsewhere, whose cells need not be run again" }),
  dryRun: z.boolean().default(false).describe("check the file and count what is left to do, and run nothing"),
  device: trainSettingsSchema.shape.device.unwrap().optional().describe("in place of the file's"),
  processes: trainSettingsSchema.shape.processes.unwrap().optional().describe("in place of the file's"),
  headerEnv: trainSettingsSchema.shape.headerEnv,
});

export interface ExperimentOptions extends z.input<typeof experimentSettingsSchema> {
  file: string;
  onProgress?: OnProgress;
  /** When it aborts, training saves a checkpoint, and `experiment` rejects with its reason. */
  signal?: AbortSignal;
}

export interface Experiment extends Table {
  run: string;
  /** If not, the same call again does the rest. */
  isComplete: boolean;
  /** The training runs, each of one stage, and the evaluations that the table still lacks. */
  left: { stages: number; evaluations: number };
  /** Why each cell that was tried is not finished. */
  failures: string[];
}

/** Trains and evaluates a file's grid. The same call again resumes it. */
export async function experiment({
  file,
  onProgress = ignoreProgress,
  signal,
  ...options
}: ExperimentOptions): Promise<Experiment> {
  const { out, from = [], dryRun, ...machine } = parseOptions(experimentSettingsSchema, options);
  const design = readDesign(file);
  const brought = from.flatMap(readResults);
  const cells = await unlessAborted(() => cellsOf(design, without(machine, []), onProgress), signal);
  const folder = out ?? defaultRunFolder("experiment", file, null);
  using run = dryRun ? undefined : new RunFolder(folder, "experiment", Object.values(TABLE_FILES));
  const journal = new Journal<CellResult>(join(folder, CELLS_FILE));
  const results = new Map(journal.read().map((result) => [result.key, result]));
  // A finished result is not passed off as new if what gave it may have changed; `evaluate` knows if it has.
  if (readManifest(folder)?.isFinished !== false)
    for (const { key, isLasting } of cells) if (!isLasting) results.delete(key);
  const keys = new Set(cells.map(({ key }) => key));
  for (const result of brought) if (keys.has(result.key)) getOrSet(results, result.key, () => result);
  const left = (): Cell[] => cells.filter(({ key }) => !results.has(key));
  const failures: string[] = [];

  function outcome(): Experiment {
    const stages = unique(left().flatMap((cell) => cell.stages.map(({ name }) => name))).length;
    const evaluations = left().length;
    return {
      run: folder,
      isComplete: evaluations === 0,
      left: { stages, evaluations },
      failures,
      ...tableOf(design, cells, results),
    };
  }

  function save(): void {
    const now = outcome();
    journal.replace([...results.values()]);
    writeText(join(folder, TABLE_FILES.markdown), markdownOf(now));
    writeText(join(folder, TABLE_FILES.csv), csvOf(now));
    writeJson(join(folder, TABLE_FILES.json), now);
    const runs = cells
      .filter(({ key }) => results.has(key))
      .flatMap((cell) => [evalFolderOf(cell), ...cell.stages.map(({ name }) => `train/${name}`)]);
    run?.record({ file, settings: {}, runs: unique(runs), isFinished: now.isComplete });
  }

  for (const { called, evaluation } of left()) checkKeys(called, evaluation.headerEnv);
  if (run === undefined) return outcome();
  // The manifest comes first, or a folder with a table and no manifest would not pass for a run.
  if (run.earlier === undefined) run.record({ file, settings: {}, isFinished: false });
  save();
  const finish = cellRunner(folder, onProgress, signal);
  for (const [index, cell] of cells.entries()) {
    if (results.has(cell.key)) continue;
    onProgress({ kind: "status", message: `[${index + 1}/${cells.length}] ${nameOf(cell)}` });
    try {
      results.set(cell.key, await finish(cell));
    } catch (error) {
      if (signal?.aborted || !(error instanceof StoppedError)) throw error;
      failures.push(`${nameOf(cell)}: ${error.message}`);
      onProgress({ kind: "warning", message: error.message });
    }
    save();
  }
  return outcome();
}

function cellRunner(
  folder: string,
  onProgress: OnProgress,
  signal?: AbortSignal,
): (cell: Cell) => Promise<CellResult> {
  /** A stage is tried once, however many cells wait for it. */
  const trained = new Map<string, Promise<TrainResult>>();
  const trainOnce = ({ name, options }: StageRun, from?: string): Promise<TrainResult> =>
    getOrSet(trained, name, () =>
      train({ ...options, from, out: fileIn(folder, `train/${name}`), onProgress, signal }),
    );

  return async (cell) => {
    const { row, seed, test, key, model, stages, evaluation } = cell;
    const runs: TrainResult[] = [];
    for (const stage of stages) runs.push(await trainOnce(stage, runs.at(-1)?.run));
    const out = fileIn(folder, evalFolderOf(cell));
    const { results, isComplete, stopped } = await unlessAborted(
      () => evaluate({ ...evaluation, models: [runs.at(-1)?.run ?? model], out, onProgress }),
      signal,
    );
    const { model: name, cases, scored, firstError, judge, guideline, metrics } = present(results[0]);
    // A mean over the cases that happened to work would not be comparable with the other rows'.
    if (!isComplete)
      throw new StoppedError(`Only ${scored} of ${cases} cases were scored. ${stopped ?? firstError}`);
    return {
      key,
      model: row.model,
      strategy: row.strategy,
      settings: row.settings,
      seed,
      benchmark: test.name,
      cases,
      judge,
      guideline,
      trainingSeconds: runs.flatMap((run) => run.stages.map(({ seconds }) => Math.round(seconds))),
      metrics,
      sums: sumsOf(measuredIn(readStoredRun(out), name)),
    };
  };
}

function evalFolderOf({ stages, row, test }: Cell): string {
  const name = stages.at(-1)?.name ?? `${slug(row.model)}-${hashOf(row).slice(0, 6)}`;
  return `eval/${name}-${slug(test.name)}-${hashOf(test.name).slice(0, 4)}`;
}

function nameOf({ row: { model, strategy, settings }, seed, test }: Cell): string {
  const details = Object.entries(without({ ...settings, seed }, [])).map(
    ([name, value]) => `${name} ${value}`,
  );
  return `${[model, strategy, ...details].join(", ")}, on ${test.name}`;
}
