import { basename, extname } from "node:path";
import { isNode } from "yaml";
import { z } from "zod";
import { type Case, MOST_OPTIONS, type Split } from "../benchmark/case.ts";
import { exposureOf, type Overlap, overlapOf } from "../benchmark/exposure.ts";
import { CASE_FILE } from "../benchmark/read.ts";
import { SPLIT_UNITS, splitThreeWays } from "../benchmark/split.ts";
import { writeBenchmark } from "../benchmark/write.ts";
import { sum } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { jsonLines, readText } from "../support/files.ts";
import { LIMITS } from "../support/limits.ts";
import { parseOptions } from "../support/schema.ts";
import { parseTreeSource } from "../tree/content.ts";
import { hasOutcome, isExecutable, pathwaysOf } from "../tree/pathways.ts";
import type { TreeFile } from "../tree/read.ts";
import type { Shares } from "./dealer.ts";
import { rivalProblems, rivalsOf } from "./rivals.ts";
import { ruleCases } from "./rule-cases.ts";
import { inspectTreesAt } from "./tree-files.ts";
import { type Shortage, WordingSplit } from "./wording-split.ts";

export const caseSettingsSchema = z.strictObject({
  perPath: z.int().min(1).default(5).describe("cases for each pathway"),
  choices: z
    .int()
    .min(2)
    .max(MOST_OPTIONS)
    .default(4)
    .describe("options in each case, the right one included"),
  seed: z.int().default(0).describe("the same seed gives the same benchmark"),
  allFacts: z
    .boolean()
    .default(false)
    .describe("state every variable, so that which are stated tells nothing"),
  splitBy: z
    .enum([...SPLIT_UNITS, "wording"])
    .default("patient")
    .describe("what stays whole on one side of the split"),
  testShare: z.number().min(0).max(1).default(0.2).describe("the share that goes to the test split"),
  validationShare: z.number().min(0).lt(1).default(0).describe("the share that goes to the validation split"),
});
type CaseSettings = z.output<typeof caseSettingsSchema>;

export interface MakeCasesOptions extends z.input<typeof caseSettingsSchema> {
  /** Tree files, or folders of them. */
  trees: readonly string[];
  out: string;
}

export interface MadeCases {
  benchmark: string;
  cases: number;
  train: number;
  test: number;
  validation: number;
  thresholdCases: number;
  /** Pathways that gave cases, that end where the guideline is silent, and that have a question with no test. */
  pathways: Record<"used" | "notCovered" | "untested", number>;
  /** How much of the test split the train split shows. */
  overlap: Overlap;
  /** Under a split by wording, the variables that could not give each split its own. */
  shortages?: Shortage[];
}

/** Makes a benchmark from trees by rule, with no model. The folder gets its own copies of the trees and guidelines. */
export function makeCases({ trees, out, ...options }: MakeCasesOptions): MadeCases {
  const settings = parseOptions(caseSettingsSchema, options);
  const shares = sharesOf(settings);
  const treeFiles = readTrees(trees);
  const forest = treeFiles.map(({ tree }) => tree);
  const pathways = forest.flatMap((tree) => pathwaysOf(tree));
  const covered = pathways.filter(hasOutcome);
  const used = covered.filter(isExecutable).length;
  if (used * settings.perPath > LIMITS.rows) {
    throw new InputError({
      problem: `That would make more than ${LIMITS.rows} cases.`,
      fix: "Lower --per-path.",
    });
  }

  const { splitBy, seed } = settings;
  const byWording = splitBy === "wording" ? new WordingSplit(forest, shares, seed) : undefined;
  const files = new Map<string, string>();
  const made = treeFiles.flatMap((treeFile): Case[] => {
    const { guideline, tree, file, hash } = treeFile;
    const guidelinePath = guideline && place(files, "guidelines", guideline.file, readText(guideline.file));
    const treePath = place(files, "trees", file, pointedAt(treeFile, guidelinePath));
    const cases = ruleCases(tree, basename(treePath, extname(treePath)), {
      ...settings,
      rivals: rivalsOf(tree, forest),
      byWording,
    });
    return cases.map(({ id, ...rest }) => ({
      id,
      guideline: guidelinePath,
      ...rest,
      tree: treePath,
      treeHash: hash,
    }));
  });
  const cases = splitBy === "wording" ? made : splitThreeWays(made, { ...settings, splitBy });
  const inSplit = (split: Split): Case[] => cases.filter((one) => one.split === split);
  const empty = byWording?.splits.find((split) => inSplit(split).length === 0);
  if (empty) {
    throw new InputError({
      problem: `No case is left for the ${empty} split, as a patient is never in two.`,
      fix: "Raise --per-path or that split's share, or give the trees more variables.",
    });
  }
  writeBenchmark(out, files.set(CASE_FILE, jsonLines(cases)), settings);

  const [train, test] = [inSplit("train"), inSplit("test")];
  return {
    benchmark: out,
    cases: cases.length,
    train: train.length,
    test: test.length,
    validation: inSplit("validation").length,
    thresholdCases: sum(cases.map(({ tags }) => Number(tags?.includes("threshold") ?? false))),
    pathways: { used, notCovered: pathways.length - covered.length, untested: covered.length - used },
    overlap: overlapOf(test, exposureOf(train)),
    shortages: byWording?.shortages,
  };
}

function sharesOf({ testShare: test, validationShare: validation }: CaseSettings): Shares {
  if (validation === 0 || test + validation < 1) return { train: 1 - test - validation, test, validation };
  throw new InputError({
    problem: "The test and validation splits would leave no case to train on.",
    fix: "Lower --test-share or --validation-share.",
  });
}

function readTrees(paths: readonly string[]): TreeFile[] {
  if (paths.length === 0) throw new InputError({ problem: "No tree was given.", fix: "Name a tree file." });
  const inspected = paths.flatMap(inspectTreesAt);
  const treeFiles = inspected.flatMap(({ treeFile }) => treeFile ?? []);
  const barren = treeFiles.filter(({ tree }) => !pathwaysOf(tree).filter(hasOutcome).some(isExecutable));
  const problems = [
    ...inspected.flatMap(({ problems }) => problems),
    ...rivalProblems(treeFiles),
    ...barren.map(({ file }) => ({
      file,
      problem: "No pathway has an outcome and a `test` at every question, so no case can be made by rule.",
      fix: "Add `variables`, and a `test` to each question.",
    })),
  ];
  if (problems.length > 0) throw new InputError(problems);
  // A tree that was named twice would give every case twice.
  return [...new Map(treeFiles.map((treeFile) => [treeFile.hash, treeFile])).values()];
}

/** Adds a copy under its own name or, if another file has that name, under a numbered one. */
function place(files: Map<string, string>, folder: string, original: string, content: string): string {
  const stemOf = (path: string): string => path.slice(0, path.length - extname(path).length).toLowerCase();
  for (let copy = 1; ; copy++) {
    const path = `${folder}/${basename(original, extname(original))}${copy === 1 ? "" : `_${copy}`}${extname(original)}`;
    if (files.get(path) === content) return path;
    if ([...files.keys()].some((taken) => stemOf(taken) === stemOf(path))) continue;
    files.set(path, content);
    return path;
  }
}

/** The tree file's own text, comments and all, with the path of the benchmark's copy of its guideline. */
function pointedAt({ file, source, tree }: TreeFile, guidelinePath: string | undefined): string {
  const path = `../${guidelinePath}`;
  if (guidelinePath === undefined || tree.guideline === path) return source;
  const node = parseTreeSource(file, source).parsed?.document.get("guideline", true);
  const [start, end] = present(isNode(node) ? node.range : undefined);
  return (
    source.slice(0, start) +
    JSON.stringify(path) +
    source.slice(start + source.slice(start, end).trimEnd().length)
  );
}
