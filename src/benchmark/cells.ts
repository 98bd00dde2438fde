import { InputError } from "../support/errors.ts";
import { fieldNamed } from "./fields.ts";
import type { Rows } from "./rows.ts";

const LIST_FIELDS = ["options", "pathway", "acceptable", "forbidden", "questions", "nodes", "tags"];
const JSON_FIELDS = ["alternatives", "facts"];
const FREE_FIELDS = ["review", "meta"];
const LIST_FIX = 'Put each item on a line of its own in the cell, or write JSON, as in ["first", "second"].';

/** Adds a table's row, in which a list or a set of fields may be written out as text. */
export function addTableRow(
  { rows, problems }: Rows,
  cells: readonly [string, unknown][],
  file: string,
  line: number,
): void {
  try {
    const content = Object.fromEntries(
      cells.map(([header, cell]) => [
        header,
        typeof cell === "string" ? readCell(fieldNamed(header) ?? "", cell.trim()) : cell,
      ]),
    );
    rows.push({ content, line: () => line });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems.map((problem) => ({ file, line, ...problem })));
  }
}

function readCell(field: string, cell: string): unknown {
  const isList = LIST_FIELDS.includes(field);
  if (cell === "" || !(isList || JSON_FIELDS.includes(field) || FREE_FIELDS.includes(field))) return cell;
  if (JSON_FIELDS.includes(field) || /^\[.*\]$|^\[\s*"|^\{.*\}$/s.test(cell)) {
    try {
      return JSON.parse(cell);
    } catch {
      if (FREE_FIELDS.includes(field)) return cell;
      const fix = isList ? LIST_FIX : "Write it as JSON, with double quotes around names and texts.";
      throw new InputError({ problem: `\`${field}\` is not valid JSON.`, fix });
    }
  }
  if (!isList) return cell;
  const items = cell.split("\n").filter((item) => item.trim() !== "");
  if (field === "pathway" && items.length === 1 && /[;；|→]|->/.test(cell)) {
    throw new InputError({ problem: "`pathway` could be one step or several.", fix: LIST_FIX });
  }
  return items;
}
