import { closeSync, fsyncSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf } from "./errors.ts";

/** Cases may hold patient data, so what we write is for its owner alone. */
export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

export function extensionOf(file: string): string {
  return extname(file).toLowerCase();
}

/** A UTF-8 file's text, without its byte-order mark and with plain line ends. */
export function readText(file: string): string {
  return decoderOf(file)(readFileSync(file)).replace(/\r\n?/g, "\n");
}

const PIECE_BYTES = 2 ** 16;

/** The lines of that text, read a piece at a time. */
export function* linesOf(file: string): Generator<string> {
  const decode = decoderOf(file);
  const piece = Buffer.alloc(PIECE_BYTES);
  const descriptor = openSync(file, "r");
  try {
    let [start, heldBack] = ["", ""];
    for (let size = readSync(descriptor, piece); size > 0; size = readSync(descriptor, piece)) {
      const text = heldBack + decode(piece.subarray(0, size), { stream: true });
      // The other half of a Windows line end may be in the next piece.
      heldBack = text.endsWith("\r") ? "\r" : "";
      const lines = text.slice(0, text.length - heldBack.length).split(/\r\n?|\n/);
      lines[0] = start + lines[0];
      start = lines.pop() ?? "";
      yield* lines;
    }
    yield start + decode();
  } finally {
    closeSync(descriptor);
  }
}

function decoderOf(file: string): (bytes?: Buffer, options?: { stream: boolean }) => string {
  if (kindOf(file) !== "file") {
    throw new InputError({ file, problem: "There is no such file.", fix: "Check the path." });
  }
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return (bytes, options) => {
    try {
      return decoder.decode(bytes, options);
    } catch {
      throw new InputError({
        file,
        problem: "This is not UTF-8 text.",
        fix: "Save it as plain text in UTF-8.",
      });
    }
  };
}

export function readJson(file: string): unknown {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError({
      file,
      problem: `This is not valid JSON (${messageOf(error)}).`,
      fix: "Mend it, or restore it from a copy.",
    });
  }
}

/** A reader sees the old content or the new, never half of either. */
export function writeText(file: string, text: string): void {
  writeFileAtomic.sync(file, text, { mode: PRIVATE_FILE });
}

/** Waits until what another program wrote in this folder would outlast a loss of power. */
export function flushFolder(folder: string): void {
  for (const name of readdirSync(folder)) {
    const file = openSync(join(folder, name), "r+");
    fsyncSync(file);
    closeSync(file);
  }
}

export function writeJson(file: string, value: unknown): void {
  writeText(file, `${JSON.stringify(value, null, 2)}\n`);
}

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
