import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { damaged, InputError } from "../support/errors.ts";
import { MEGABYTE, overLimit } from "../support/limits.ts";
import type { Headers, Rows } from "./rows.ts";
import { missingHeader, Table } from "./table.ts";

const MOST_MEGABYTES = 200;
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
  const bytes = readFileSync(file);
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size <= MOST_MEGABYTES * MEGABYTE) return true;
      throw overLimit(
        file,
        `Its sheets unpack to at least ${Math.round(size / MEGABYTE)} MB`,
        `${MOST_MEGABYTES} MB`,
      );
    },
  });
  const sheets = await readExcelFile(bytes);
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

/** For each sheet, the cells that are merged down a column. The library gives only their first row a value,
 *  so the other rows would silently lose their split or their guideline. */
function mergesIn(parts: Record<string, Uint8Array>): { column: number; first: number; last: number }[][] {
  const tagsIn = (part: string, tag: string): string[] =>
    strFromU8(parts[part] ?? new Uint8Array()).match(new RegExp(`<(?:\\w+:)?${tag}\\s[^>]*>`, "g")) ?? [];
  const attribute = (tag: string, name: string): string =>
    new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1] ?? "";
  const links = tagsIn("xl/_rels/workbook.xml.rels", "Relationship");
  return tagsIn("xl/workbook.xml", "sheet").map((sheet) => {
    const link = links.find((one) => attribute(one, "Id") === attribute(sheet, "\\w+:id")) ?? "";
    return tagsIn(`xl/${attribute(link, "Target").replace(/^\/xl\//, "")}`, "mergeCell").map((merge) => {
      const [, letters = "", first, last] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attribute(merge, "ref")) ?? [];
      const column = [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);
      return { column: column - 1, first: Number(first) - 1, last: Number(last) - 1 };
    });
  });
}

function shown(cell: unknown): string | Date {
  if (cell instanceof Date) return cell;
  if (typeof cell === "number") return String(Number(cell.toPrecision(SIGNIFICANT_DIGITS)));
  return String(cell ?? "").replace(/(?:\r|_x000D_)\n?/g, "\n");
}
