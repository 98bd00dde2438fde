import { readFileSync } from "node:fs";
import readExcelFile from "read-excel-file/node";
import { packXml, unpackXml } from "../support/archive.ts";
import { damaged, InputError } from "../support/errors.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import type { Headers, Rows } from "./row.ts";
import { AS_JSON_LINES, checkCellCount, checkRowCount } from "./row-limits.ts";
import { missingHeader, Table } from "./table.ts";

const FILLED_CELL = /<(?:\w+:)?c\s(?:[^<>]{0,80}\s)?r=["']([A-Z]+)(\d+)["'][^<>]{0,200}(?<!\/)>/g;
/** The digits that Excel shows. Those after them are the noise of binary fractions. */
const SIGNIFICANT_DIGITS = 15;

/** Every sheet of an Excel workbook that has the header. Among several, a sheet is named as `book.xlsx[Sheet]`. */
export async function readWorkbook(file: string, headers: Headers): Promise<Rows> {
  const sheets = await sheetsOf(file).catch((error) => {
    throw error instanceof InputError ? error : damaged(file, "an Excel workbook without a password");
  });
  const tables = sheets.map(({ sheet, data }) => {
    const name = sheets.length > 1 ? `${file}[${sheet}]` : file;
    const table = new Table(name, headers);
    for (const [index, cells] of data.entries()) table.add(cells.map(shown), index + 1);
    return { name, table, isEmpty: data.length === 0 };
  });
  const hasHeader = tables.some(({ table }) => table.columns);
  return {
    rows: tables.flatMap(({ table }) => table.rows),
    problems: hasHeader ? tables.flatMap(({ table }) => table.problems) : [missingHeader(file, headers)],
    isTable: true,
    notes: tables
      .filter(({ table, isEmpty }) => !table.columns && !isEmpty)
      .map(({ name }) => `${name}: This sheet has no header of cases, and is not read.`),
  };
}

async function sheetsOf(file: string): Promise<{ sheet: string; data: unknown[][] }[]> {
  checkSize(file, LIMITS.binaryMegabytes, AS_JSON_LINES);
  const parts = unpackXml(file, readFileSync(file), LIMITS.workbookMegabytes);
  checkExtent(file, parts.values());
  // The library would give an error such as #NAME? as an empty cell.
  for (const [name, xml] of parts)
    parts.set(name, xml.replace(/(<(?:\w+:)?c\s[^<>]{0,80}\bt=)"e"/g, '$1"str"'));
  const sheets = await readExcelFile(packXml(parts));
  const merges = mergesIn(parts);
  for (const [index, { data }] of sheets.entries()) {
    for (const { column, first, last } of merges[index] ?? []) {
      for (const cells of data.slice(first + 1, last + 1)) {
        if (column < cells.length) cells[column] = data[first]?.[column] ?? null;
      }
    }
  }
  return sheets;
}

/** The library fills the whole rectangle up to a sheet's last value, however stray that is. */
function checkExtent(file: string, parts: Iterable<string>): void {
  let cells = 0;
  for (const xml of parts) {
    let [columns, lastRow, rows] = [0, 0, 0];
    for (const [, letters = "", row] of xml.matchAll(FILLED_CELL)) {
      columns = Math.max(columns, columnNumber(letters));
      if (Number(row) > lastRow) [lastRow, rows] = [Number(row), rows + 1];
    }
    cells += columns * lastRow;
    checkCellCount(file, cells);
    // One is the header.
    checkRowCount(file, rows - 1);
  }
}

/** A is 1, and AA is 27. */
function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
}

/** For each sheet, the cells that are merged down a column. The library gives only their first row a value,
 *  so the other rows would silently lose their split or their guideline. */
function mergesIn(parts: ReadonlyMap<string, string>): { column: number; first: number; last: number }[][] {
  const tagsIn = (part: string, tag: string): string[] =>
    parts.get(part)?.match(new RegExp(`<(?:\\w+:)?${tag}\\s[^<>]*>`, "g")) ?? [];
  const attribute = (tag: string, name: string): string =>
    new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1] ?? "";
  const links = tagsIn("xl/_rels/workbook.xml.rels", "Relationship");
  return tagsIn("xl/workbook.xml", "sheet").map((sheet) => {
    const link = links.find((one) => attribute(one, "Id") === attribute(sheet, "\\w+:id")) ?? "";
    return tagsIn(`xl/${attribute(link, "Target").replace(/^\/xl\//, "")}`, "mergeCell").map((merge) => {
      const [, letters = "", first, last] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attribute(merge, "ref")) ?? [];
      return { column: columnNumber(letters) - 1, first: Number(first) - 1, last: Number(last) - 1 };
    });
  });
}

function shown(cell: unknown): string | Date {
  if (cell instanceof Date) return cell;
  if (typeof cell === "number") return String(Number(cell.toPrecision(SIGNIFICANT_DIGITS)));
  return String(cell ?? "").replace(/(?:\r|_x000D_)\n?/g, "\n");
}
