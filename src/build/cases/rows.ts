import type { Case } from "../../benchmark/case.ts";
import { parseCase } from "../../benchmark/fields.ts";
import { readJsonRows } from "../../benchmark/json-rows.ts";
import { CASE_FILE } from "../../benchmark/read.ts";
import { InputError, type Problem } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { languageOf } from "../../support/language.ts";
import type { BuildFolder } from "../store/folder.ts";

/** Where a person's cases wait while they do not fit their tree. */
export const SET_ASIDE_FILE = "review/cases.jsonl";

/** A case that a person wrote or edited, with its row as they left it. */
export interface TheirCase {
  clinicalCase: Case;
  row: object;
}

/** A row's content, less what a build may bring up to date without changing the case. */
export function rowHashOf(row: object): string {
  return hashOf({ ...row, split: undefined, treeHash: undefined });
}

/** Reads the case files, and records which of our rows a person has deleted or moved to the other split. */
export function readTheirCases(folder: BuildFolder): TheirCase[] {
  const { stories } = folder.record;
  const problems: Problem[] = [];
  const ids = new Set<string>();
  const theirs: TheirCase[] = [];
  for (const path of [CASE_FILE, SET_ASIDE_FILE].filter((one) => folder.read(one)?.trim())) {
    const { rows, problems: unreadable } = readJsonRows(folder.fileOf(path));
    problems.push(...unreadable);
    for (const { content, file, line } of rows) {
      const { value, problems: faults } = parseCase(content);
      const report = ({ problem, fix }: Problem): unknown => problems.push({ file, line, problem, fix });
      faults.forEach(report);
      if (value === undefined) continue;
      const id = value.id ?? `case-${hashOf(content).slice(0, 8)}`;
      if (ids.has(id))
        report({ problem: `The id "${id}" is given twice.`, fix: "Give each case an id of its own." });
      ids.add(id);
      const story = stories.get(id);
      if (story && path === CASE_FILE && story.split !== value.split)
        Object.assign(story, { split: value.split, isPinned: true });
      if (story?.rowHash === rowHashOf(Object(content))) continue;
      const clinicalCase = { ...value, id, language: value.language ?? languageOf(value.vignette) };
      theirs.push({ clinicalCase, row: Object(content) });
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  // With the whole file gone, it is written afresh.
  const hasFile = folder.read(CASE_FILE) !== undefined;
  for (const [id, story] of stories) {
    story.isDeleted =
      (hasFile && !ids.has(id) && (story.isDeleted || story.rowHash !== undefined)) || undefined;
  }
  return theirs;
}
