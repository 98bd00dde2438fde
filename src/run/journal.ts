import { appendFileSync, closeSync, openSync, readSync, statSync, truncateSync } from "node:fs";
import { InputError } from "../support/errors.ts";
import {
  jsonLines,
  kindOf,
  makePrivate,
  PIECE_BYTES,
  PRIVATE_FILE,
  requireOwnFile,
  writeText,
  writing,
} from "../support/files.ts";

/** Where a line lies in its file, in bytes. */
export interface Place {
  start: number;
  length: number;
}

interface Line {
  json: string;
  place: Place;
}

/** A JSON Lines file that takes each row as it arrives, so that a killed command loses no finished work. */
export class Journal<Row> {
  readonly file: string;
  /** The file's size, while it is known to end with a whole line. A kill or a full disk can leave half of one. */
  #size?: number;

  constructor(file: string) {
    this.file = file;
  }

  /** The whole rows. It changes nothing, so another command may be appending. */
  read(): Row[] {
    return Array.from(this.entries(), ({ row }) => row);
  }

  /** The same, one at a time. */
  *entries(): Generator<{ row: Row; place: Place }> {
    let line = 0;
    for (const { json, place } of this.#lines()) {
      line++;
      const row = rowIn<Row>(json);
      if (row) yield { row, place };
      else if (json.endsWith("\n") && json.trim()) {
        const fix = "Delete it, and its work will be done again.";
        throw new InputError({ file: this.file, line, problem: "This line is damaged.", fix });
      }
    }
  }

  /** Lets a caller keep a row's place in memory, and not the row. */
  at({ start, length }: Place): Row | undefined {
    const bytes = Buffer.alloc(length);
    using file = openToRead(this.file);
    readSync(file.descriptor, bytes, 0, length, start);
    return rowIn(bytes.toString());
  }

  append(...rows: readonly Row[]): Place {
    return writing(this.file, () => {
      const start = this.#size ?? this.#mend();
      const bytes = Buffer.from(jsonLines(rows));
      this.#size = undefined;
      appendFileSync(this.file, bytes, { mode: PRIVATE_FILE });
      this.#size = start + bytes.length;
      return { start, length: bytes.length };
    });
  }

  /** The rows may come from this file's own `entries`. */
  replace(rows: Iterable<Row>): void {
    writeText(this.file, piecesOf(rows));
    this.#size = undefined;
  }

  /** Half a row goes. A whole one that lacks only its line end, as an editor may leave it, stays. Gives the size. */
  #mend(): number {
    let last: Line | undefined;
    for (const line of this.#lines()) last = line;
    if (kindOf(this.file) === undefined) return 0;
    // A copy of a run has the modes that the copying gave it.
    makePrivate(this.file);
    if (last && !last.json.endsWith("\n")) {
      if (rowIn(last.json)) appendFileSync(this.file, "\n");
      else truncateSync(this.file, last.place.start);
    }
    return statSync(this.file).size;
  }

  /** Each with its line end, if it has one. */
  *#lines(): Generator<Line> {
    requireOwnFile(this.file);
    if (kindOf(this.file) === undefined) return;
    using file = openToRead(this.file);
    let piece = Buffer.alloc(PIECE_BYTES);
    for (let start = 0; ; ) {
      const bytes = piece.subarray(0, readSync(file.descriptor, piece, 0, piece.length, start));
      const isLast = bytes.length < piece.length;
      const end = isLast ? bytes.length : bytes.lastIndexOf("\n") + 1;
      for (let from = 0; from < end; ) {
        const to = bytes.indexOf("\n", from) + 1 || end;
        yield { json: bytes.toString("utf8", from, to), place: { start: start + from, length: to - from } };
        from = to;
      }
      if (isLast) return;
      if (end === 0) piece = Buffer.alloc(2 * piece.length);
      start += end;
    }
  }
}

function openToRead(file: string): { descriptor: number } & Disposable {
  const descriptor = openSync(file, "r");
  return { descriptor, [Symbol.dispose]: () => closeSync(descriptor) };
}

function* piecesOf(rows: Iterable<unknown>): Generator<string> {
  let piece = "";
  for (const row of rows) {
    piece += jsonLines([row]);
    if (piece.length < PIECE_BYTES) continue;
    yield piece;
    piece = "";
  }
  yield piece;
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
