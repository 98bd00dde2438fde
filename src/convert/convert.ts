import { dirname, join } from "node:path";
import { z } from "zod";
import { SPLITS } from "../benchmark/case.ts";
import { leftOutNotes } from "../benchmark/left-out.ts";
import { megaPartsAt } from "../benchmark/mega-cdp/layout.ts";
import { type Benchmark, DEFAULT_SPLIT, readBenchmark, splitBySteps } from "../benchmark/read.ts";
import { CASE_FILE, holdsCases, MANIFEST_FILE, requireKnownFormat } from "../benchmark/source.ts";
import { SPLIT_UNITS } from "../benchmark/split.ts";
import { inspectTreeFully } from "../build/tree-files.ts";
import { readManifest } from "../run/run-folder.ts";
import { unique } from "../support/collections.ts";
import { describeProblem, InputError, type Problem } from "../support/errors.ts";
import { extensionOf, jsonLines, kindOf } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import type { OnProgress } from "../support/progress.ts";
import { parseOptions } from "../support/schema.ts";
import { FORMAT } from "../support/stored.ts";
import { caseTable, companionsOf, guiderRows } from "./case-files.ts";
import { type Files, type NamedTree, type Note, namer } from "./contents.ts";
import { exportMega } from "./mega-cdp/export.ts";
import { treesAt, treesBehind } from "./read-trees.ts";
import { resultTable } from "./results.ts";
import { TABLE_FORMATS, tableFile, writeFiles } from "./write-files.ts";
import { fhirFiles, mermaidFiles, treeFiles } from "./write-trees.ts";

const TREE_WRITERS = { tree: treeFiles, fhir: fhirFiles, mermaid: mermaidFiles } as const;
const FORMATS = [
  "cases",
  "jsonl",
  "json",
  ...TABLE_FORMATS,
  "guider",
  "mega-cdp",
  "tree",
  "fhir",
  "mermaid",
] as const;

export const convertSettingsSchema = z.strictObject({
  to: z.enum(FORMATS).meta({ title: "format", description: FORMATS.join(", ") }),
  split: z.enum(SPLITS).optional().describe("take only this split's cases"),
  splitBy: z
    .enum(SPLIT_UNITS)
    .optional()
    .describe("draw a new split, with this whole on one side (default: pathway)"),
  testShare: z.number().min(0).max(1).optional().describe("the new test split's share (default: 0.2)"),
  seed: z.int().optional().describe("the new split's seed (default: 0)"),
  skipBadRows: z.boolean().default(false).describe("leave faulty rows out, and name them"),
  allRows: z.boolean().default(false).describe("keep the rows that RealMedQA's authors filter out"),
  force: z.boolean().default(false).describe("replace files that exist"),
});

export interface ConvertOptions extends z.input<typeof convertSettingsSchema> {
  /** Cases in any format that `eval` reads, trees, FHIR plans, or a run of `eval`. */
  input: string;
  out: string;
  onProgress?: OnProgress;
}

export interface Conversion {
  out: string;
  files: string[];
  cases?: number;
  trees?: number;
  results?: number;
  /** Whatever was lost, left out, guessed or mended. */
  notes: string[];
}

type Job = z.output<typeof convertSettingsSchema> &
  Pick<ConvertOptions, "input" | "out" | "onProgress"> & { note: Note };
type Made = Pick<Conversion, "cases" | "trees" | "results"> & { files: Files };

/** Moves cases, trees or results to another format, and names whatever that cannot hold. */
export async function convert({ input, out, onProgress, ...options }: ConvertOptions): Promise<Conversion> {
  const notes: string[] = [];
  const job: Job = {
    ...parseOptions(convertSettingsSchema, options),
    input,
    out,
    onProgress,
    note: (message) => notes.push(message),
  };
  requireKnownFormat(out);
  const { files, ...counts } = await make(job);
  writeFiles(files, job.force);
  // An outside tree can be well formed and still fail our checks, which its owner then has to mend.
  for (const file of job.to === "tree" ? files.keys() : []) {
    if (extensionOf(file) === ".yaml") notes.push(...inspectTreeFully(file).problems.map(describeProblem));
  }
  return { out, files: [...files.keys()], ...counts, notes: unique(notes) };
}

async function make(job: Job): Promise<Made> {
  const { input, out, to, note } = job;
  const table = TABLE_FORMATS.find((format) => format === to);
  const extension = to === "guider" ? "jsonl" : to === "jsonl" || to === "json" ? to : table;
  if (extension && extensionOf(out) !== `.${extension}`)
    throw new InputError({
      file: out,
      problem: "A file is read by its extension.",
      fix: `End --out with .${extension}.`,
    });

  if (kindOf(input) === "folder" && readManifest(input) && !kindOf(join(input, CASE_FILE))) {
    if (!table)
      throw new InputError({
        file: input,
        problem: "A run's results become a table.",
        fix: `Use --to ${TABLE_FORMATS.join(", ")}.`,
      });
    const rows = resultTable(input, note);
    return { files: new Map([[out, await tableFile(rows, table)]]), results: rows.length - 1 };
  }
  if (to === "tree" || to === "fhir" || to === "mermaid") {
    const isBenchmark = holdsCases(input) && megaPartsAt(input).length === 0;
    const trees = readTrees(job, isBenchmark ? await readCases(job) : undefined);
    if (holdsCases(input)) note("Only the trees are converted, and no cases.");
    return { files: TREE_WRITERS[to](atLeastOne(trees, input), out, note), trees: trees.length };
  }
  if (to === "mega-cdp") {
    const benchmark = holdsCases(input) ? await readCases(job) : undefined;
    const trees = readTrees(job, benchmark);
    const { files, cases } = exportMega(
      { benchmark, trees: benchmark ? trees : atLeastOne(trees, input) },
      note,
    );
    return { files: under(out, files), cases, trees: trees.length };
  }
  if (kindOf(input) && !holdsCases(input) && readTrees(job).length > 0)
    throw new InputError({
      file: input,
      problem: "This holds trees, and no cases.",
      fix: "Make some from tree files with `guidepath cases`.",
    });
  return makeCaseFiles(await readCases(job), job);
}

async function makeCaseFiles(benchmark: Benchmark, { out, to, note }: Job): Promise<Made> {
  const { cases, origin } = benchmark;
  if (to === "guider") {
    const rows = guiderRows(benchmark, note);
    return { files: new Map([[out, jsonLines(rows)]]), cases: rows.length };
  }
  if (benchmark.quotesOf) note("The trees are not carried over. --to tree gives them.");
  const isFolder = to === "cases" && extensionOf(out) !== ".jsonl";
  const files = under(isFolder ? out : dirname(out), companionsOf(benchmark));
  const table = TABLE_FORMATS.find((format) => format === to);
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const content = table
    ? await tableFile(caseTable(cases), table)
    : to === "json"
      ? json(cases)
      : jsonLines(cases);
  files.set(isFolder ? join(out, CASE_FILE) : out, content);
  if (isFolder) files.set(join(out, MANIFEST_FILE), json({ format: FORMAT, settings: origin, files: {} }));
  return { files, cases: cases.length };
}

async function readCases(job: Job): Promise<Benchmark> {
  const { input, skipBadRows, allRows, split, note } = job;
  const onProgress: OnProgress = (progress) =>
    progress.kind === "warning" ? note(progress.message) : job.onProgress?.(progress);
  const benchmark = await readBenchmark(input, { skipBadRows, allRows, onProgress });
  const {
    splitBy = DEFAULT_SPLIT.splitBy,
    testShare = DEFAULT_SPLIT.testShare,
    seed = DEFAULT_SPLIT.seed,
  } = job;
  const drawn =
    (job.splitBy ?? job.testShare ?? job.seed) === undefined ? undefined : { splitBy, testShare, seed };
  const all = drawn ? splitBySteps(benchmark.cases, drawn) : benchmark.cases;
  const cases = all.filter((one) => split === undefined || one.split === split);
  if (cases.length === 0)
    throw new InputError({
      file: input,
      problem: `No case is in the ${split} split.`,
      fix: "Leave out --split, or draw one with --split-by.",
    });
  return { ...benchmark, cases, origin: { ...benchmark.origin, ...(drawn && { split: drawn }) } };
}

function readTrees({ input, skipBadRows, note }: Job, benchmark?: Benchmark): NamedTree[] {
  const problems: Problem[] = [];
  const trees = benchmark ? treesBehind(benchmark, problems, note) : treesAt(input, problems, note);
  if (problems.length > 0 && !skipBadRows) throw new InputError(problems);
  leftOutNotes(problems.map(({ file, line, problem }) => ({ file, line, reason: problem }))).forEach(note);
  const nameOf = namer();
  return trees.map((tree) => ({ ...tree, name: nameOf(tree.name) }));
}

function atLeastOne(trees: NamedTree[], file: string): NamedTree[] {
  if (trees.length > 0) return trees;
  throw new InputError({
    file,
    problem: "This holds no tree.",
    fix: "Name tree files, a benchmark made from them, a PlanDefinition with a conditional action, or a MEGA-CDP folder.",
  });
}

function under(folder: string, files: ReadonlyMap<string, string | Buffer>): Files {
  return new Map([...files].map(([path, content]) => [fileIn(folder, path), content]));
}
