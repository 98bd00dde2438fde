import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Case, patientKeyOf, SPLITS } from "../benchmark/case.ts";
import { type Benchmark, inspectBenchmark, type Origin } from "../benchmark/read.ts";
import { holdsCases, isHalfBuilt } from "../benchmark/source.ts";
import { standingOf } from "../benchmark/standing.ts";
import { readGuideline } from "../guideline/read.ts";
import { getOrSet, groupBy, sum, unique } from "../support/collections.ts";
import { InputError, type Problem } from "../support/errors.ts";
import { pathwaysOf, walk } from "../tree/pathways.ts";
import type { InspectedTree, TreeFile } from "../tree/read.ts";
import { rivalProblems } from "./rivals.ts";
import { type Statistics, statisticsOf } from "./statistics.ts";
import { inspectTreeFully, inspectTreesAt } from "./tree-files.ts";

export interface CheckResult extends Partial<Origin> {
  ok: boolean;
  problems: Problem[];
  /** Counts of what was found sound. */
  trees: number;
  pathways: number;
  cases?: number;
  notes?: string[];
  statistics?: Statistics;
}

/** Lists every problem of a tree file, a folder of trees, a case file or a benchmark's folder. */
export async function check(path: string): Promise<CheckResult> {
  return holdsCases(path) ? checkBenchmark(path) : checkTrees(path);
}

function checkTrees(path: string): CheckResult {
  const inspected = inspectTreesAt(path);
  return resultOf(inspected, rivalProblems(inspected.flatMap(({ treeFile }) => treeFile ?? [])));
}

function resultOf(inspected: readonly InspectedTree[], others: readonly Problem[]): CheckResult {
  const problems = [...inspected.flatMap((one) => one.problems), ...others];
  const trees = inspected.flatMap(({ treeFile }) => treeFile?.tree ?? []);
  const pathways = sum(trees.map((tree) => pathwaysOf(tree).length));
  return { ok: problems.length === 0, problems, trees: trees.length, pathways };
}

async function checkBenchmark(path: string): Promise<CheckResult> {
  const { benchmark, problems } = await inspectBenchmark(path);
  const { cases, folder, origin, notes } = benchmark;
  const inspected = [...groupBy(cases, ({ tree }) => tree)].flatMap(([tree, itsCases]) => {
    if (tree === undefined) return [];
    const { treeFile, problems: found } = inspectTreeFully(join(folder, tree), folder);
    return [{ treeFile, problems: treeFile ? disagreements(benchmark, itsCases, treeFile) : found }];
  });
  const guidelines = unique(cases.flatMap(({ guideline }) => guideline ?? []));
  const unreadable = guidelines.flatMap((guideline) => guidelineProblems(join(folder, guideline)));
  return {
    ...resultOf(inspected, [...problems, ...unreadable, ...leaks(benchmark), ...unfinished(folder)]),
    cases: cases.length,
    ...origin,
    notes,
    statistics:
      cases.length > 0
        ? statisticsOf(
            cases,
            inspected.flatMap(({ treeFile }) => treeFile ?? []),
          )
        : undefined,
  };
}

function unfinished(folder: string): Problem[] {
  if (!isHalfBuilt(folder)) return [];
  return [{ file: folder, problem: "Its build is not finished.", fix: "Run `guidepath build` again." }];
}

function guidelineProblems(file: string): readonly Problem[] {
  try {
    readGuideline(file);
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

function disagreements(benchmark: Benchmark, cases: readonly Case[], treeFile: TreeFile): Problem[] {
  const fix = "Make the cases again, with `guidepath cases` or `guidepath build`.";
  const stale = cases.filter((one) => standingOf(one, treeFile) === "stale");
  if (stale[0]) {
    const problem = `${stale[0].tree} has changed along this case's pathway since it was made (${stale.length} cases in all).`;
    return [{ ...benchmark.placeOf(stale[0]), problem, fix }];
  }
  return cases.flatMap((one) => {
    const taken =
      one.facts && standingOf(one, treeFile) === "sound" ? walk(treeFile.tree, one.facts) : undefined;
    if (taken === undefined) return [];
    const steps = taken.turns.map(({ branch }) => branch.step);
    const outcome = taken.leaf.kind === "outcome" ? taken.leaf.outcome : undefined;
    if (outcome === one.outcome && isDeepStrictEqual(one.pathway ?? steps, steps)) return [];
    const problem = `By the tree, this case's facts take another pathway, to node "${taken.leaf.id}".`;
    return [{ ...benchmark.placeOf(one), problem, fix: "Correct its facts, or its pathway and outcome." }];
  });
}

function leaks(benchmark: Benchmark): Problem[] {
  const firsts = new Map<string, Case>();
  return SPLITS.flatMap((split) => benchmark.cases.filter((one) => one.split === split)).flatMap((one) => {
    const first = getOrSet(firsts, patientKeyOf(one), () => one);
    if (first.split === one.split) return [];
    const problem = `This ${one.split} case is the same patient as the ${first.split} case "${first.id}".`;
    return [{ ...benchmark.placeOf(one), problem, fix: "Put both in one split." }];
  });
}
