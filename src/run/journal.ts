import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { InputError } from "../support/errors.ts";
import { jsonLines, kindOf, PRIVATE_FILE, writeText } from "../support/files.ts";

/** A JSON Lines file that takes each row as it arrives, so that a killed command loses no finished work. */
export class Journal<Row> {
  readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  /** The whole lines. It changes nothing, so another command may be appending. */
  read(): Row[] {
    return this.#scan().rows;
  }

  /** Read before appending: this also removes the half of a line that a killed command may have left. */
  recover(): Row[] {
    const { rows, tornAt } = this.#scan();
    if (tornAt !== undefined) truncateSync(this.file, tornAt);
    return rows;
  }

  append(...rows: readonly Row[]): void {
    appendFileSync(this.file, jsonLines(rows), { mode: PRIVATE_FILE });
  }

  replace(rows: readonly Row[]): void {
    writeText(this.file, jsonLines(rows));
  }

  #scan(): { rows: Row[]; tornAt?: number } {
    if (kindOf(this.file) === undefined) return { rows: [] };
    const bytes = readFileSync(this.file);
    const rows: Row[] = [];
    let start = 0;
    for (let end = bytes.indexOf("\n"); end !== -1; end = bytes.indexOf("\n", start)) {
      rows.push(this.#parse(bytes.toString("utf8", start, end), rows.length + 1));
      start = end + 1;
    }
    return { rows, tornAt: start < bytes.length ? start : undefined };
  }

  #parse(json: string, line: number): Row {
    try {
      return JSON.parse(json);
    } catch {
      throw new InputError({
        file: this.file,
        line,
        problem: "This line is damaged.",
        fix: "Delete it, and its work will be done again.",
      });
    }
  }
}
