import { groupBy, unique } from "../support/collections.ts";
import type { Problem } from "../support/errors.ts";

export interface LeftOut extends Pick<Problem, "file" | "line"> {
  reason: string;
}

const MOST_LINES_NAMED = 12;
const MOST_NOTES = 20;

/** One note for each reason in each file. A run's record, and `check --json`, have every line. */
export function leftOutNotes(leftOut: readonly LeftOut[]): string[] {
  const groups = [...groupBy(leftOut, ({ file, reason }) => `${file}\n${reason}`).values()];
  const notes = groups.slice(0, MOST_NOTES).flatMap(([first, ...others]) => {
    if (first === undefined) return [];
    const reason = first.reason.replace(/\.$/, "");
    const lines = unique([first, ...others].map(({ line }) => line));
    if (lines.length === 1)
      return `${[first.file, first.line].filter(Boolean).join(":")}: Left out: ${reason}.`;
    const more = lines.length > MOST_LINES_NAMED ? ` and ${lines.length - MOST_LINES_NAMED} more` : "";
    return `${first.file}: ${lines.length} rows are left out: ${reason}. Lines ${lines.slice(0, MOST_LINES_NAMED).join(", ")}${more}.`;
  });
  const rest = groups.slice(MOST_NOTES).flat().length;
  return rest > 0
    ? [...notes, `${rest} more rows are left out. \`guidepath check --json\` lists them all.`]
    : notes;
}
