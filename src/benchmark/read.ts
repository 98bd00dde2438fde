import { isAbsolute, join } from "node:path";
import { getOrSet, groupBy, unique } from "../support/collections.ts";
import { InputError, type Problem, present } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { garblingWarning, lostSignIn } from "../support/garbled.ts";
import { isInside } from "../support/inside.ts";
import { languageOf } from "../support/language.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { inLineOrder } from "../support/schema.ts";
import type { Case } from "./case.ts";
import { parseCase } from "./fields.ts";
import type { Source } from "./formats/format.ts";
import { type LeftOut, leftOutNotes } from "./left-out.ts";
import type { Row } from "./row.ts";
import { mapRows, placeOfRow } from "./rows.ts";
import { isHalfBuilt, readSource } from "./source.ts";
import { type SplitSettings, splitCases } from "./split.ts";

export { CASE_FILE, MANIFEST_FILE } from "./source.ts";

export interface Benchmark extends Pick<Source, "file" | "folder" | "quotesOf"> {
  cases: Case[];
  placeOf(clinicalCase: Case): Pick<Problem, "file" | "line">;
  origin: Origin;
  /** What its reader passed over or decided, for the user to see. */
  notes: string[];
}

/** All that is needed to get the same cases again. A run records it. */
export interface Origin extends Pick<Source, "format" | "hub"> {
  /** The split that was drawn, for a data set that is published with none. */
  split?: SplitSettings;
  leftOut: LeftOut[];
}

export interface ReadOptions {
  /** Leave faulty rows out, and name them. That is the default for the hub's files, which no user can mend. */
  skipBadRows?: boolean;
  allRows?: boolean;
  onProgress?: OnProgress;
}

/** MedGUIDE's. No flag changes it, so that `train` and `eval` cannot disagree. `convert` draws others. */
export const DEFAULT_SPLIT: SplitSettings = { splitBy: "pathway", testShare: 0.2, seed: 0 };

/** `path` is a case file or a folder in any format that we know, or the name of a published test. */
export async function readBenchmark(path: string, options: ReadOptions = {}): Promise<Benchmark> {
  const { benchmark, problems } = await inspectBenchmark(path, options);
  if (problems.length > 0) throw new InputError(problems);
  for (const message of benchmark.notes) options.onProgress?.({ kind: "warning", message });
  if (isHalfBuilt(benchmark.folder)) {
    const message = `The build of ${benchmark.folder} is not finished, so cases are missing and its split may change. Run \`guidepath build\` again.`;
    options.onProgress?.({ kind: "warning", message });
  }
  return benchmark;
}

/** The sound cases, and the problems of the rest. */
export async function inspectBenchmark(
  path: string,
  { skipBadRows, allRows = false, onProgress = ignoreProgress }: ReadOptions = {},
): Promise<{ benchmark: Benchmark; problems: Problem[] }> {
  const source = await readSource(path, allRows, onProgress);
  const { format, file, folder, hub, quotesOf, excluded = [], notes = [] } = source;
  const { cases, rowsById } = checkedCases(source);
  const faults = [...groupBy(source.problems, (problem) => problem.file).values()].flatMap(inLineOrder);
  const skips = (skipBadRows || hub !== undefined) && cases.length > 0;
  const skipped = skips ? faults.map(({ file, line, problem }) => ({ file, line, reason: problem })) : [];
  const leftOut = [...excluded, ...skipped];
  const problems = skips ? [] : faults;
  if (cases.length === 0 && problems.length === 0) {
    const fix = leftOutNotes(leftOut).join(" ") || "Add some, or make them with `guidepath cases`.";
    problems.push({ file, problem: "There are no cases.", fix });
  }

  const split = format === "MedGUIDE" && canSplit(cases) ? DEFAULT_SPLIT : undefined;
  const benchmark: Benchmark = {
    file,
    folder,
    cases: split ? splitBySteps(cases, split) : cases,
    placeOf: ({ id }) => placeOfRow(present(rowsById.get(id))),
    quotesOf,
    origin: { format, hub, split, leftOut },
    notes: [...notes, ...leftOutNotes(leftOut), ...lostSigns(cases, rowsById)],
  };
  return { benchmark, problems };
}

/** Adds the faults that it finds to the source's own. */
function checkedCases({ rows, problems, folder }: Source): { cases: Case[]; rowsById: Map<string, Row> } {
  const rowsById = new Map<string, Row>();
  const pathFaults = new Map<string, string | undefined>();
  const cases = mapRows(rows, problems, (row, index): Case => {
    const { value: fields, problems: found } = parseCase(row.content);
    if (fields === undefined) throw new InputError(found);
    const id = fields.id ?? `case-${index + 1}`;
    const twin = rowsById.get(id);
    if (twin) {
      const where = `line ${twin.line}${twin.file === row.file ? "" : ` of ${twin.file}`}`;
      throw new InputError({
        problem: `The id "${id}" is on ${where} too.`,
        fix: "Give each case an id of its own.",
      });
    }
    const faults = [fields.guideline, fields.tree].flatMap((named) =>
      named === undefined ? [] : (getOrSet(pathFaults, named, () => pathFault(folder, named)) ?? []),
    );
    const fix = "Put the file in the case file's folder, and give its path from there.";
    if (faults.length > 0) throw new InputError(faults.map((problem) => ({ problem, fix })));
    rowsById.set(id, { ...row, content: undefined });
    return { ...fields, id, language: fields.language ?? languageOf(fields.vignette) };
  });
  return { cases, rowsById };
}

/** One warning for the whole file, since one save spoils it all. */
function lostSigns(cases: readonly Case[], rowsById: ReadonlyMap<string, Row>): string[] {
  for (const { id, vignette, pathway = [], outcome } of cases) {
    for (const text of [vignette, ...pathway, outcome]) {
      const index = lostSignIn(text);
      if (index === undefined) continue;
      const { file, line } = present(rowsById.get(id));
      return [`${file}:${line}: ${garblingWarning(text, index)}`];
    }
  }
  return [];
}

/** A benchmark may come from a stranger, so its paths, and the links among them, must stay in its folder. */
function pathFault(folder: string, named: string): string | undefined {
  const file = join(folder, named);
  if (isAbsolute(named) || !isInside(folder, file)) return `"${named}" is outside the case file's folder.`;
  return kindOf(file) === "file" ? undefined : `There is no file "${named}".`;
}

function canSplit(cases: readonly Case[]): boolean {
  return unique(cases.map(({ pathway }) => String(pathway))).length > 1;
}

/** In MedGUIDE one run of steps can end in several answers, and all of those go to one side. */
export function splitBySteps(cases: readonly Case[], settings: SplitSettings): Case[] {
  const unanswered = cases.map((one) => (one.pathway?.length ? { ...one, outcome: "" } : one));
  const drawn = splitCases(unanswered, settings);
  return cases.map((one, index) => ({ ...one, split: drawn[index]?.split }));
}
