import { InputError, type Problem } from "../support/errors.ts";
import { extensionOf } from "../support/files.ts";
import { readJsonRows } from "./json-rows.ts";
import type { Headers, Row, Rows } from "./row.ts";

type Reader = (file: string, headers: Headers) => Rows | Promise<Rows>;

const readDelimited: Reader = async (...given) => (await import("./delimited.ts")).readDelimited(...given);
const READERS: Readonly<Record<string, Reader>> = {
  ".parquet": async (file) => (await import("./parquet.ts")).readParquet(file),
  ".jsonl": readJsonRows,
  ".ndjson": readJsonRows,
  ".json": readJsonRows,
  ".csv": readDelimited,
  ".tsv": readDelimited,
  ".xlsx": async (...given) => (await import("./workbook.ts")).readWorkbook(...given),
};
export const CASE_EXTENSIONS = Object.keys(READERS);

/** The records of a file, whatever they hold. */
export async function readRows(file: string, headers: Headers): Promise<Rows> {
  const read = READERS[extensionOf(file)];
  if (read) return read(file, headers);
  const isSpreadsheet = [".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".txt"].includes(extensionOf(file));
  throw new InputError({
    file,
    problem: "This is not a case file.",
    fix: isSpreadsheet
      ? "Save it as .xlsx or .csv."
      : `Name a benchmark's folder, or a file of cases (${CASE_EXTENSIONS.join(", ")}). \`guidepath cases\` makes one from a tree.`,
  });
}

export function placeOfRow(row: Row): Required<Pick<Problem, "file" | "line">> {
  return { file: row.file, line: row.line };
}

/** Reads each row. One that `read` refuses with an `InputError` becomes a problem at its place. */
export function mapRows<Value>(
  rows: Iterable<Row>,
  problems: Problem[],
  read: (row: Row, index: number) => Value | undefined,
): Value[] {
  return Array.from(rows, (row, index) => {
    try {
      const value = read(row, index);
      return value === undefined ? [] : [value];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const { problem, fix } of error.problems) problems.push({ ...placeOfRow(row), problem, fix });
      return [];
    }
  }).flat();
}
