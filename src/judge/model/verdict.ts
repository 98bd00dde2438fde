import { UnusableReply } from "../../model/ask-checked.ts";
import { present } from "../../support/errors.ts";

/** One line of a verdict: a reference text's number, from 1, and a rating for each predicted text. */
export interface Row {
  id: number;
  ratings: number[];
}

export interface Shape {
  rows: number;
  columns: number;
}

export const RATING = { worst: 1, best: 5 };

/** Emphasis and inline code. A fence stays, since it parts one verdict from the next. */
const DECORATION = /[*_]|(?<!`)`(?!`)/g;
const ROW = /^[-•>#|\s]*R ?(0|[1-9]\d*)\s*[:|=](.*)$/i;
/** A full stop may end a row. Anywhere else it is a decimal point, and 4.5 is not a 4 and a 5. */
const SEPARATOR = /[\s,;、|[\]]+|[.。]\s*$/;

export function rowId(id: number): string {
  return `R${id}`;
}

/** A space keeps each rating a token of its own: many tokenizers would join "511". */
export function writeVerdict(ratings: readonly (readonly number[])[]): string {
  return ratings.map((row, index) => `${rowId(index + 1)}: ${row.join(" ")}`).join("\n");
}

/** A reply's final verdict, with its rows as they were written. Unless it rates every pair exactly once, this
 *  throws `UnusableReply`. No digit follows the verdict in a reply that passes. */
export function readVerdict(reply: string, { rows, columns }: Shape): Row[] {
  const verdict = finalRows(reply).map((line) => readRow(line, columns));
  const ids = new Set<number>();
  for (const { id } of verdict) {
    if (id < 1 || id > rows) throw new UnusableReply(`There is no ${rowId(id)} to rate.`);
    if (ids.has(id)) throw new UnusableReply(`${rowId(id)} has more than one line.`);
    ids.add(id);
  }
  for (let id = 1; id <= rows; id++) {
    if (!ids.has(id)) throw new UnusableReply(`${rowId(id)} has no line among the final ratings.`);
  }
  return verdict;
}

/** The last unbroken run of rows. Those before it are drafts, and never stand in for it. */
function finalRows(reply: string): string[] {
  const lines = reply
    .normalize("NFKC")
    .replace(DECORATION, "")
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "");
  const end = lines.findLastIndex((line) => ROW.test(line)) + 1;
  if (end === 0) throw new UnusableReply(`No line starts with "${rowId(1)}:".`);
  // "On reflection, the first is a 2" would make the rows above it a draft.
  if (lines.slice(end).some((line) => /\d/.test(line))) {
    throw new UnusableReply("Remarks follow the ratings, so they may not be final.");
  }
  return lines.slice(lines.findLastIndex((line, place) => place < end && !ROW.test(line)) + 1, end);
}

function readRow(line: string, columns: number): Row {
  const [, number, rest] = present(ROW.exec(line));
  const id = Number(number);
  const items = present(rest)
    .split(SEPARATOR)
    .filter((item) => item !== "");
  if (!items.every((item) => /^[1-5]$/.test(item))) {
    throw new UnusableReply(`${rowId(id)} must hold only whole numbers from 1 to 5.`);
  }
  if (items.length !== columns) {
    throw new UnusableReply(`${rowId(id)} needs one rating for each P: ${columns}, not ${items.length}.`);
  }
  return { id, ratings: items.map(Number) };
}
