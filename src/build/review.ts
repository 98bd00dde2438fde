import { relative } from "node:path";
import { RUN_FOLDER } from "../benchmark/source.ts";
import { describeProblem, type Problem } from "../support/errors.ts";
import type { Coverage } from "./text/coverage.ts";

export const REVIEW_FILE = `${RUN_FOLDER}/review.txt`;

/** The kinds of thing that a person should look at, from the gravest. */
export const NOTE_HEADINGS = {
  file: "Files that were not taken",
  call: "Calls that failed",
  tree: "Trees that are held back (mend one in review/ and move it to trees/, or delete it)",
  doubt: "Doubts",
  case: "Cases that were left out",
  reading: "Notes from reading",
} as const;

export interface Note extends Problem {
  kind: keyof typeof NOTE_HEADINGS;
}

export interface GuidelineSummary extends Coverage {
  /** Its Markdown, by the path from the benchmark. */
  guideline: string;
  sections: number;
  sectionsRead: number;
  trees: number;
  cases: number;
}

export function inReviewOrder(notes: readonly Note[]): Note[] {
  const kinds = Object.keys(NOTE_HEADINGS);
  const byFile = ({ file: a = "" }: Note, { file: b = "" }: Note): number => Number(a > b) - Number(a < b);
  return notes.toSorted((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || byFile(a, b));
}

/** The whole list. It is plain text, so that nothing from a model or a guideline is ever taken for markup. */
export function reviewText(
  root: string,
  notes: readonly Note[],
  guidelines: readonly GuidelineSummary[],
): string {
  const noted = Object.entries(NOTE_HEADINGS).map(([kind, heading]) => [
    heading,
    ...notes
      .filter((note) => note.kind === kind)
      .map((note) => describeProblem({ ...note, file: note.file && relative(root, note.file) })),
  ]);
  const uncited = guidelines.map(({ guideline, uncited }) => [
    `Recommendations in ${guideline} that no tree cites`,
    ...uncited.map(({ text, page }) => (page === undefined ? text : `Page ${page}: ${text}`)),
  ]);
  const lists = [...noted, ...uncited]
    .filter(({ length }) => length > 1)
    .map((lines) => lines.map((line) => line.replace(/[\s\p{Cc}]+/gu, " ").trim()).join("\n- "));
  return `${["Every build writes this list afresh.", ...lists].join("\n\n")}\n`;
}
