import { InputError } from "../support/errors.ts";
import { parseJson } from "../support/json.ts";
import { fieldNamed } from "./fields.ts";

const LIST_FIELDS = ["options", "pathway", "acceptable", "forbidden", "questions", "nodes", "tags"];
const STEP_FIELDS = ["pathway", "questions"];
const JSON_FIELDS = ["alternatives", "facts", "examQuestions"];
const FREE_FIELDS = ["review", "meta"];
const LIST_FIX = 'Put each item on a line of its own in the cell, or write JSON, as in ["first", "second"].';

const LOOKS_LIKE_JSON = /^\[.*\]$|^\[\s*"|^\{.*\}$/s;
const SPREADSHEET_ERROR = /^#(?:N\/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV\/0|SPILL|CALC)!)$/;
/** Word and Excel turn a typed `-->` into U+F0E0. */
const ARROW = /(?<!-)-+>|[–—]>|[→⟶➔➜\uf0e0]/;
const BULLET = /^(?:[-*•–]|-+>|→)\s+/;
const NUMBER = /^(\d+)(?:[.)]\s+|、)/;

/** A row of a table of our own cases, with the lists and sets of fields that its cells spell out. */
export function readCells(row: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(row).map(([header, cell]) => [header, readCell(fieldNamed(header), cell)]),
  );
}

function readCell(field: string | undefined, value: unknown): unknown {
  if (value instanceof Date && field !== undefined) {
    throw new InputError({
      problem: `The spreadsheet has turned \`${field}\` into a date.`,
      fix: "Format the cell as text, and type it again.",
    });
  }
  if (typeof value !== "string") return value;
  const cell = value.trim();
  if (cell === "" || field === undefined) return cell;
  if (SPREADSHEET_ERROR.test(cell) && !FREE_FIELDS.includes(field)) {
    throw new InputError({
      problem: `\`${field}\` holds the spreadsheet's error ${cell}.`,
      fix: "Mend its formula. If it is text that starts with -, + or =, format the cell as text and type it again.",
    });
  }
  if (LIST_FIELDS.includes(field)) return listIn(cell, field, { isSteps: STEP_FIELDS.includes(field) });
  if (JSON_FIELDS.includes(field))
    return jsonIn(cell, field, "Write it as JSON, with double quotes around names and texts.");
  try {
    return FREE_FIELDS.includes(field) && LOOKS_LIKE_JSON.test(cell) ? jsonIn(cell, field, "") : cell;
  } catch {
    return cell;
  }
}

function jsonIn(cell: string, field: string, fix: string): unknown {
  // A word processor curls every quote, so a cell with no straight one has no curly one that is text.
  return parseJson(cell.includes('"') ? cell : cell.replace(/[“”]/g, '"'), `\`${field}\``, fix);
}

/** A list in a cell: JSON, or an item on each line. Steps on one line may be joined by arrows. */
export function listIn(cell: string, field: string, { isSteps = false } = {}): unknown {
  if (LOOKS_LIKE_JSON.test(cell)) return jsonIn(cell, field, LIST_FIX);
  const lines = trimmed(cell.split("\n"));
  if (!isSteps) return unmarked(lines);
  const steps = lines.length === 1 ? trimmed(cell.split(ARROW)) : lines.map(withoutEndArrows);
  if (steps.length === 1 && /[;；|]|=>/.test(cell)) {
    throw new InputError({ problem: `\`${field}\` could be one step or several.`, fix: LIST_FIX });
  }
  return unmarked(trimmed(steps));
}

function trimmed(items: readonly string[]): string[] {
  return items.map((item) => item.trim()).filter((item) => item !== "");
}

function withoutEndArrows(line: string): string {
  return line.replace(new RegExp(`^(?:${ARROW.source})|(?:${ARROW.source})$`, "g"), "");
}

/** Bullets and numbers go only if every item has one, so "- 2 SD" among others keeps its sign. */
function unmarked(items: readonly string[]): string[] {
  const isNumbered = items.every((item, index) => Number(NUMBER.exec(item)?.[1]) === index + 1);
  if (isNumbered) return items.map((item) => item.replace(NUMBER, ""));
  const isBulleted = items.length > 1 && items.every((item) => BULLET.test(item));
  return items.map((item) => (isBulleted ? item.replace(BULLET, "") : item));
}

/** A field as a table's cell, in the plainest form that reads back the same. */
export function writeCell(field: string, value: unknown): string | undefined {
  if (value === undefined || typeof value === "string") return value;
  const json = JSON.stringify(value);
  try {
    const lines = Array.isArray(value) ? value.join("\n") : json;
    return JSON.stringify(readCell(field, lines)) === json ? lines : json;
  } catch {
    return json;
  }
}
