import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import readExcelFile from "read-excel-file/node";
import { damaged, MEGABYTE, overLimit } from "../guideline/limits.ts";
import { InputError } from "../support/errors.ts";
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
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (name.endsWith(".xml")) size += originalSize;
      return false;
    },
  });
  if (size <= MOST_MEGABYTES * MEGABYTE) return readExcelFile(bytes);
  throw overLimit(file, `Its sheets unpack to ${Math.round(size / MEGABYTE)} MB`, `${MOST_MEGABYTES} MB`);
}

function shown(cell: unknown): string | Date {
  if (cell instanceof Date) return cell;
  if (typeof cell === "number") return String(Number(cell.toPrecision(SIGNIFICANT_DIGITS)));
  return String(cell ?? "").replace(/(?:\r|_x000D_)\n?/g, "\n");
}
