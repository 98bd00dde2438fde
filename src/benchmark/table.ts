import type { Problem } from "../support/errors.ts";
import { comparable } from "../support/typed.ts";
import type { Headers, Row, Rows } from "./row.ts";
import { checkCellCount, checkRowCount } from "./row-limits.ts";

const LONGEST_HEADER = 60;

/** Letter case, width and a final colon are free, and a space stands for an underscore. */
export function columnName(header: string): string {
  return /^[a-z_]*$/.test(header) ? header : comparable(header).replace(/ ?:$/, "").replaceAll(" ", "_");
}

/** The first of the sets that these columns hold in full. */
export function headerAmong(columns: readonly unknown[], headers: Headers): Headers[number] | undefined {
  const names = columns.flatMap((column) =>
    typeof column === "string" && column.length <= LONGEST_HEADER ? columnName(column) : [],
  );
  return headers.find((wanted) => wanted.every((name) => names.includes(name)));
}

export function missingHeader(file: string, [usual = []]: Headers): Problem {
  const names = usual.map((name) => `\`${name}\``).join(", ");
  return {
    file,
    line: 1,
    problem: usual.length === 1 ? `No column is headed ${names}.` : `No row holds the headers ${names}.`,
    fix: "Start the table with a row of field names.",
  };
}

/** Turns a sheet's rows of cells into records. Whatever stands above the header is a title. */
export class Table implements Rows {
  readonly rows: Row[] = [];
  readonly problems: Problem[] = [];
  readonly isTable = true;
  columns?: string[];
  readonly #file: string;
  #headers: Headers;

  constructor(file: string, headers: Headers) {
    this.#file = file;
    this.#headers = headers;
  }

  add(cells: readonly (string | Date)[], line: number): void {
    const file = this.#file;
    if (cells.every((cell) => /^\s*(?:```\w*)?$/.test(String(cell)))) return;
    const header = headerAmong(cells, this.#headers);
    if (this.columns) checkRowCount(file, this.rows.length + this.problems.length + 1);
    // Files that were joined end to end repeat their header.
    if (header) {
      this.#headers = [header];
      this.columns = cells.map((cell) => String(cell).trim());
      const seen = new Set<string>();
      const twice = this.columns.find((column) => column !== "" && seen.size === seen.add(column).size);
      if (twice === undefined) return;
      this.problems.push({
        file,
        line,
        problem: `Two columns are headed "${twice}".`,
        fix: "Rename or remove one.",
      });
    } else if (this.columns && cells.length > this.columns.length) {
      const problem = `This row has ${cells.length} cells, and the header has ${this.columns.length}.`;
      this.problems.push({
        file,
        line,
        problem,
        fix: "Put double quotes around a cell that holds the delimiter.",
      });
    } else if (this.columns) {
      checkCellCount(file, (this.rows.length + 1) * this.columns.length);
      const fields = this.columns
        .map((column, index) => [column || (cells[index] ? `column ${index + 1}` : ""), cells[index] ?? ""])
        .filter(([name]) => name !== "");
      this.rows.push({ content: Object.fromEntries(fields), file, line });
    }
  }
}
