import { appendFileSync, chmodSync, readFileSync, truncateSync } from "node:fs";
import { InputError } from "../support/errors.ts";
import { jsonLines, kindOf, PRIVATE_FILE, requireOwnFile, writeText, writing } from "../support/files.ts";

/** A JSON Lines file that takes each row as it arrives, so that a killed command loses no finished work. */
export class Journal<Row> {
  readonly file: string;
  /** Whether the file is known to end with a whole line. A kill or a full disk can leave half of one. */
  #isWhole = false;

  constructor(file: string) {
    this.file = file;
  }

  /** The whole rows. It changes nothing, so another command may be appending. */
  read(): Row[] {
    const bytes = this.#bytes();
    const rows: Row[] = [];
    for (let [start, line] = [0, 1]; start < bytes.length; line++) {
      const end = bytes.indexOf("\n", start);
      const json = bytes.toString("utf8", start, end === -1 ? undefined : end);
      const row = rowIn<Row>(json);
      if (row) rows.push(row);
      if (end === -1) break;
      if (!row && json.trim()) {
        const fix = "Delete it, and its work will be done again.";
        throw new InputError({ file: this.file, line, problem: "This line is damaged.", fix });
      }
      start = end + 1;
    }
    return rows;
  }

  recover(): Row[] {
    return this.read();
  }

  append(...rows: readonly Row[]): void {
    writing(this.file, () => {
      if (!this.#isWhole) this.#mend();
      this.#isWhole = false;
      appendFileSync(this.file, jsonLines(rows), { mode: PRIVATE_FILE });
      this.#isWhole = true;
    });
  }

  replace(rows: readonly Row[]): void {
    writeText(this.file, jsonLines(rows));
    this.#isWhole = true;
  }

  /** Half a row goes. A whole one that lacks only its line end, as an editor may leave it, stays. */
  #mend(): void {
    const bytes = this.#bytes();
    if (kindOf(this.file) === undefined) return;
    // A copy of a run has the modes that the copying gave it.
    chmodSync(this.file, PRIVATE_FILE);
    const start = bytes.lastIndexOf("\n") + 1;
    if (rowIn(bytes.toString("utf8", start))) appendFileSync(this.file, "\n");
    else if (start < bytes.length) truncateSync(this.file, start);
  }

  #bytes(): Buffer {
    requireOwnFile(this.file);
    return kindOf(this.file) ? readFileSync(this.file) : Buffer.alloc(0);
  }
}

function rowIn<Row>(json: string): Row | undefined {
  try {
    // Trimming also takes off a byte-order mark.
    const row = JSON.parse(json.trim());
    return row instanceof Object ? row : undefined;
  } catch {
    return undefined;
  }
}
