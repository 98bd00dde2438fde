import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type Case, caseSchema } from "../benchmark/case.ts";
import { writeCell } from "../benchmark/cells.ts";
import type { Cell } from "../benchmark/delimited.ts";
import { bestAnswerQuestion } from "../benchmark/formats/options.ts";
import { leftOutNotes } from "../benchmark/left-out.ts";
import type { Benchmark } from "../benchmark/read.ts";
import { unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { readTree } from "../tree/read.ts";
import { type Note, noteLostFields } from "./contents.ts";

/** A header and a row for each case, with a column for each field that any has. */
export function caseTable(cases: readonly Case[]): Cell[][] {
  const fields = (Object.keys(caseSchema.shape) as (keyof Case)[]).filter((field) =>
    cases.some((one) => one[field] !== undefined),
  );
  return [fields, ...cases.map((one) => fields.map((field) => writeCell(field, one[field])))];
}

/** The guidelines and trees that the cases name, which have to be beside any file of them. */
export function companionsOf({ cases, folder }: Benchmark): Map<string, string> {
  const trees = unique(cases.flatMap(({ tree }) => tree ?? []));
  const ofTrees = trees.flatMap(
    (tree) => readTree(join(folder, tree), { within: folder }).guideline?.file ?? [],
  );
  const named = [...trees, ...cases.flatMap(({ guideline }) => guideline ?? [])].map((path) =>
    join(folder, path),
  );
  return new Map(
    unique([...named, ...ofTrees]).map((file) => [relative(folder, file), readFileSync(file, "utf8")]),
  );
}

const GUIDER_FIELDS = ["id", "vignette", "question", "options", "outcome", "pathway", "split", "language"];

/** GUIDER's training rows. `id` and `split` are ours, and keep a test case out of our own training. */
export function guiderRows({ cases, file, placeOf }: Benchmark, note: Note): object[] {
  const rows = cases.flatMap(({ id, vignette, question, options, outcome, pathway = [], split }) => {
    if (options === undefined) return [];
    const asked = question === bestAnswerQuestion(vignette) ? undefined : question;
    return {
      question: [vignette, asked].filter(Boolean).join("\n"),
      options,
      answer: options.indexOf(outcome),
      decision_path: pathway.length > 0 ? [...pathway, outcome] : [],
      id,
      split,
    };
  });
  if (rows.length === 0)
    throw new InputError({
      file,
      problem: "GUIDER's rows need options, and no case has any.",
      fix: "Choose another format.",
    });
  const open = cases.filter(({ options }) => options === undefined);
  leftOutNotes(open.map((one) => ({ ...placeOf(one), reason: "it has no options" }))).forEach(note);
  noteLostFields("GUIDER's format", cases, (field) => !GUIDER_FIELDS.includes(field), note);
  if (unique(rows.map(({ split }) => split === "test")).length > 1)
    note("Other trainers ignore `split`, and would learn the test cases. --split train leaves those out.");
  return rows;
}
