import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { refuseNuls } from "../support/garbled.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import type { Headers, Rows } from "./row.ts";
import { AS_JSON_LINES } from "./row-limits.ts";
import { headerAmong, missingHeader, Table } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** No title is longer. */
const LATEST_HEADER = 2 ** 20;
/** What a spreadsheet would take for the start of a formula. */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;

/** CSV or TSV, as a spreadsheet saves it: with any usual delimiter, and perhaps a title above the header. */
export function readDelimited(file: string, headers: Headers): Rows {
  checkSize(file, LIMITS.tableMegabytes, AS_JSON_LINES);
  const source = readText(file);
  refuseNuls(file, source);
  const table = new Table(file, headers);
  /** Where the next row starts, not counting empty lines. */
  let line = 1;
  try {
    parse(source, {
      delimiter: delimiterOf(source, headers),
      relax_column_count: true,
      ltrim: true,
      skip_empty_lines: true,
      on_record(cells, { bytes, lines, empty_lines: emptyLines }) {
        table.add(cells.map(unguarded), line + emptyLines);
        line = lines + 1 - emptyLines;
        if (bytes > LATEST_HEADER && !table.columns) throw new InputError(missingHeader(file, headers));
        return null;
      },
      // A quote inside an unquoted cell is text, as in a height of 5'9".
      relax_quotes: true,
    });
    if (!table.columns) table.problems.push(missingHeader(file, headers));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const fix = "Close each quoted cell, and double the quotes inside it.";
    table.problems.push({
      file,
      line: line + Number(error.empty_lines ?? 0),
      problem: `Neither this row nor any after it can be read (${error.message.slice(0, 200)}).`,
      fix,
    });
  }
  return table;
}

/** The one that parts the header's cells. */
function delimiterOf(source: string, headers: Headers): string {
  for (const [line] of source.slice(0, LATEST_HEADER).matchAll(/.+/g)) {
    const bare = line.replaceAll('"', "");
    const found = DELIMITERS.find((one) => bare.includes(one) && headerAmong(bare.split(one), headers));
    if (found) return found;
  }
  return ",";
}

export type Cell = string | number | boolean | undefined;

/** No text can become a formula: one that starts like one gets an apostrophe, which reading takes off again.
 *  The byte-order mark tells Excel that the file is UTF-8. */
export function writeDelimited(rows: readonly (readonly Cell[])[], delimiter: string): string {
  const written = (cell: Cell): string =>
    typeof cell === "string"
      ? `"${FORMULA.test(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"`
      : String(cell ?? "");
  return `\ufeff${rows.map((cells) => `${cells.map(written).join(delimiter)}\n`).join("")}`;
}

function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
