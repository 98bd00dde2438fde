import { readFileSync } from "node:fs";
import { type Cell, writeDelimited } from "../benchmark/delimited.ts";
import { InputError } from "../support/errors.ts";
import { kindOf, writeText } from "../support/files.ts";
import type { Files } from "./contents.ts";

export const TABLE_FORMATS = ["csv", "tsv", "xlsx"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const LONGEST_EXCEL_CELL = 32_767;

export async function tableFile(rows: readonly Cell[][], format: TableFormat): Promise<string | Buffer> {
  if (format !== "xlsx") return writeDelimited(rows, format === "csv" ? "," : "\t");
  const tooLong = rows.findIndex((cells) => cells.some((cell) => String(cell).length > LONGEST_EXCEL_CELL));
  if (tooLong !== -1) {
    throw new InputError({
      problem: `Row ${tooLong + 1} has a cell of more than ${LONGEST_EXCEL_CELL} characters, which Excel cannot hold.`,
      fix: "Use --to csv.",
    });
  }
  const { default: writeExcelFile } = await import("write-excel-file/node");
  // A cell of the type string is never taken for a formula.
  return writeExcelFile(
    rows.map((cells) => cells.map((cell) => cell ?? null)),
    { stickyRowsCount: 1 },
  ).toBuffer();
}

/** Writes all the files or, if one would replace other content and that was not asked for, none. */
export function writeFiles(files: Files, mayReplace: boolean): void {
  const changed = [...files].filter(
    ([file, content]) => kindOf(file) !== "file" || !readFileSync(file).equals(Buffer.from(content)),
  );
  const clashes = changed.flatMap(([file]) => {
    if (kindOf(file) === "folder") return { file, problem: "This is a folder.", fix: "Give --out a file." };
    if (mayReplace || !kindOf(file)) return [];
    return {
      file,
      problem: "This file exists, with other content.",
      fix: "Choose another --out, or add --force.",
    };
  });
  if (clashes.length > 0) throw new InputError(clashes);
  for (const [file, content] of changed) writeText(file, content);
}
