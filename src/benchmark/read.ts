import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { getOrSet } from "../support/collections.ts";
import { InputError, type Problem, present } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { isInside } from "../support/inside.ts";
import { languageOf } from "../support/language.ts";
import { inLineOrder } from "../support/schema.ts";
import { readRecord } from "../support/stored.ts";
import type { Case } from "./case.ts";
import { parseCase } from "./fields.ts";
import { type Row, readRows } from "./rows.ts";

export const CASE_FILE = "cases.jsonl";
export const MANIFEST_FILE = "benchmark.json";

export interface Benchmark {
  file: string;
  /** The case file's folder, which holds every guideline and tree that the cases name. */
  folder: string;
  cases: Case[];
  placeOf(clinicalCase: Case): Pick<Problem, "file" | "line">;
}

/** `path` is a case file, or a folder that holds one. */
export async function readBenchmark(path: string): Promise<Benchmark> {
  const { benchmark, problems } = await inspectBenchmark(path);
  if (problems.length > 0) throw new InputError(problems);
  return benchmark;
}

/** The sound cases, and the problems of the rest. */
export async function inspectBenchmark(path: string): Promise<{ benchmark: Benchmark; problems: Problem[] }> {
  const file = caseFileAt(path);
  const folder = dirname(file);
  const { rows, problems } = await readRows(file);
  const rowsById = new Map<string, Row>();
  const pathFaults = new Map<string, string | undefined>();
  const cases: Case[] = [];

  for (const [index, row] of rows.entries()) {
    const report = (problem: string, fix: string): unknown =>
      problems.push({ file, line: row.line(), problem, fix });
    const { value: fields, problems: found } = parseCase(row.content);
    for (const { problem, fix } of found) report(problem, fix);
    if (fields === undefined) continue;

    const id = fields.id ?? `case-${index + 1}`;
    const twin = rowsById.get(id);
    if (twin) {
      report(`The id "${id}" is on line ${twin.line()} too.`, "Give each case an id of its own.");
      continue;
    }
    const faults = [fields.guideline, fields.tree].flatMap((named) =>
      named === undefined ? [] : (getOrSet(pathFaults, named, () => pathFault(folder, named)) ?? []),
    );
    for (const fault of faults)
      report(fault, "Put the file in the case file's folder, and give its path from there.");
    if (faults.length > 0) continue;
    rowsById.set(id, row);
    cases.push({ ...fields, id, language: fields.language ?? languageOf(fields.vignette) });
  }

  if (rows.length === 0 && problems.length === 0) {
    problems.push({
      file,
      problem: "There are no cases.",
      fix: "Add some, or make them with `guidepath cases`.",
    });
  }
  const placeOf: Benchmark["placeOf"] = ({ id }) => ({ file, line: present(rowsById.get(id)).line() });
  return {
    benchmark: { file, folder, cases, placeOf },
    problems: inLineOrder(problems),
  };
}

function caseFileAt(path: string): string {
  const kind = kindOf(path);
  if (kind === undefined)
    throw new InputError({ file: path, problem: "There is no such file or folder.", fix: "Check the path." });
  if (kind === "file") return path;
  if (kindOf(join(path, MANIFEST_FILE))) readRecord(join(path, MANIFEST_FILE), z.object({}));
  if (kindOf(join(path, CASE_FILE))) return join(path, CASE_FILE);
  throw new InputError({
    file: path,
    problem: `This folder has no ${CASE_FILE}.`,
    fix: "Name a benchmark's folder or a case file. `guidepath cases` makes one from a tree.",
  });
}

/** A benchmark may come from a stranger, so its paths, and the links among them, must stay in its folder. */
function pathFault(folder: string, named: string): string | undefined {
  const file = join(folder, named);
  if (isAbsolute(named) || !isInside(folder, file)) return `"${named}" is outside the case file's folder.`;
  return kindOf(file) === "file" ? undefined : `There is no file "${named}".`;
}
