import { statSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "../benchmark/case.ts";
import type { FitBenchmark } from "../benchmark/standing.ts";
import type { ModelUsage } from "../model/usage.ts";
import { Journal } from "../run/journal.ts";
import { readManifest } from "../run/run-folder.ts";
import { InputError } from "../support/errors.ts";
import { kindOf, readJson, writeJson } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { outlineOf, type TreeOutline } from "../tree/outline.ts";
import type { Evaluation } from "./evaluation.ts";
import { marksOf } from "./marks.ts";
import { type Measured, measure } from "./measures.ts";
import { type CaseResult, RESULTS_FILE } from "./results.ts";

export const SUMMARY_FILE = "summary.json";
export const ASKED_FILE = "asked.jsonl";
export const TREES_FILE = "trees.json";
export const USAGE_FILE = "usage.jsonl";

/** All that an evaluation left. It needs no benchmark, which may have moved or changed since. */
export interface StoredRun {
  folder: string;
  evaluation: Evaluation;
  cases: Case[];
  /** By the cases' `tree`. */
  trees: Record<string, TreeOutline>;
  results: CaseResult[];
  /** Of each command that ran to its end. */
  usages: ModelUsage[];
}

export function saveAsked(
  folder: string,
  cases: readonly Case[],
  { trees }: Pick<FitBenchmark, "trees">,
): void {
  new Journal<Case>(join(folder, ASKED_FILE)).replace(cases);
  const used = new Set(cases.map(({ tree }) => tree));
  const outlines = [...trees].flatMap(([path, { tree }]) =>
    used.has(path) ? [[path, outlineOf(tree)]] : [],
  );
  writeJson(join(folder, TREES_FILE), Object.fromEntries(outlines));
}

export function saveEnding(evaluation: Evaluation): void {
  new Journal<ModelUsage>(join(evaluation.run, USAGE_FILE)).append(...evaluation.usage.models);
  writeJson(join(evaluation.run, SUMMARY_FILE), evaluation);
}

/** What `readStoredRun` would read. */
export function storedBytes(folder: string): number {
  const sizeOf = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return sizeOf(ASKED_FILE) + sizeOf(RESULTS_FILE);
}

export function readStoredRun(folder: string): StoredRun {
  const refuse = (problem: string, fix: string): InputError => new InputError({ file: folder, problem, fix });
  if (readManifest(folder)?.command !== "eval")
    throw refuse("This is not a run of `eval`.", "Name the folder that `eval` printed.");
  if (kindOf(join(folder, SUMMARY_FILE)) === undefined)
    throw refuse("This run is still going, or was interrupted.", "Let its command end, or run it again.");
  return {
    folder,
    evaluation: readJson(fileIn(folder, SUMMARY_FILE)) as Evaluation,
    cases: new Journal<Case>(join(folder, ASKED_FILE)).read(),
    trees: readJson(fileIn(folder, TREES_FILE)) as StoredRun["trees"],
    results: new Journal<CaseResult>(join(folder, RESULTS_FILE)).read(),
    usages: new Journal<ModelUsage>(join(folder, USAGE_FILE)).read(),
  };
}

/** One model's scored cases, in the order in which they were asked. */
export function measuredIn({ cases, results }: StoredRun, model: string): Measured[] {
  const scores = new Map(results.filter((one) => one.model === model).map((one) => [one.case, one.score]));
  return measure(
    cases.flatMap((clinicalCase) => {
      const score = scores.get(clinicalCase.id);
      return score ? { clinicalCase, marks: marksOf({ score }) } : [];
    }),
  );
}
