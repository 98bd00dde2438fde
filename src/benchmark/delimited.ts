import { CsvError, parse } from "csv-parse/sync";
import { readText } from "../support/files.ts";
import { addTableRow } from "./cells.ts";
import { fieldNamed } from "./fields.ts";
import type { Rows } from "./rows.ts";

/** The header cell that every case file has. The character beside it is the delimiter. */
const VIGNETTE_HEADER = /(?:^|([,;\t]))[ "]*vignette[ "]*(?:([,;\t])|$)/im;

/** CSV or TSV, as a spreadsheet saves it: with commas, semicolons or tabs, and perhaps a title above the header. */
export function readDelimited(file: string): Rows {
  const source = readText(file);
  const found: Rows = { rows: [], problems: [] };
  const report = (line: number, problem: string, fix: string): unknown =>
    found.problems.push({ file, line, problem, fix });
  const [, before, after] = VIGNETTE_HEADER.exec(source) ?? [];
  let headers: string[] | undefined;
  let line = 1;

  function take(cells: string[]): void {
    if (cells.every((cell) => cell.trim() === "")) return;
    // Files that were joined end to end repeat their header.
    if (cells.some((cell) => fieldNamed(cell) === "vignette")) {
      headers = cells.map((cell, index) => cell.trim() || `column ${index + 1}`);
      const twice = headers.find((header, index, all) => all.indexOf(header) < index);
      if (twice !== undefined) report(line, `Two columns are headed "${twice}".`, "Rename or remove one.");
    } else if (headers && cells.length > headers.length) {
      const problem = `This row has ${cells.length} cells, and the header has ${headers.length}.`;
      report(line, problem, "Put double quotes around a cell that holds the delimiter.");
    } else if (headers) {
      addTableRow(
        found,
        headers.map((header, index) => [header, cells[index] ?? ""]),
        file,
        line,
      );
    }
  }

  try {
    parse(source, {
      delimiter: before ?? after ?? ",",
      relax_column_count: true,
      ltrim: true,
      on_record(cells, { lines }) {
        take(cells);
        line = lines + 1;
        return null;
      },
      // A quote inside an unquoted cell is text, as in a height of 5'9".
      relax_quotes: true,
    });
    if (!headers) report(1, "No column is headed `vignette`.", "Start the table with a row of field names.");
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    report(
      line,
      `This row cannot be read (${error.message}).`,
      "Close each quoted cell, and double the quotes inside it.",
    );
  }
  return found;
}
