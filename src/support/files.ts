import { randomInt } from "node:crypto";
import {
  chmodSync,
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { codeOf, fullDiskError, InputError } from "./errors.ts";
import { parseJson } from "./json.ts";
import { LIMITS, MEGABYTE, overLimit } from "./limits.ts";

/** Cases may hold patient data, so what we write is for its owner alone. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

export function extensionOf(file: string): string {
  return extname(file).toLowerCase();
}

/** A UTF-8 file's text, without its byte-order mark and with plain line ends. */
export function readText(file: string): string {
  return decoderOf(file)(readFileSync(file)).replace(/\r\n?/g, "\n");
}

export const PIECE_BYTES = 2 ** 16;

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
      if (start.length > LIMITS.tableMegabytes * MEGABYTE)
        throw overLimit(file, "A line is too long", `${LIMITS.tableMegabytes} MB`);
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
        problem: "This is not UTF-8 text. It may be in UTF-16, Windows-1252 or GBK, or not be text at all.",
        fix: 'Save it as plain text in UTF-8, which Excel calls "CSV UTF-8".',
      });
    }
  };
}

export function readJson(file: string): unknown {
  const text = readText(file);
  try {
    return parseJson(text, "This", "Mend it, or restore it from a copy.");
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(error.problems.map((one) => ({ file, ...one })))
      : error;
  }
}

export function makeFolder(folder: string): void {
  writing(folder, () => mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER }));
}

export function makePrivate(file: string): void {
  try {
    chmodSync(file, PRIVATE_FILE);
  } catch {
    // It is a colleague's, or its file system has no modes. Neither is a reason to lose work.
  }
}

/** Gives a full disk its place and its remedy. */
export function writing<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw fullDiskError(error, file) ?? error;
  }
}

/** For a file that we write. In a shared folder, a link by its name could lead anywhere. */
export function requireOwnFile(file: string): void {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats === undefined || stats.isFile()) return;
  throw new InputError({
    file,
    problem: stats.isSymbolicLink()
      ? "This is a link, and guidepath keeps nothing behind one."
      : "This is not an ordinary file.",
    fix: "Remove it, or put a copy in its place.",
  });
}

/** A reader sees the old content or the new, never half of either. write-file-atomic will not do: when the disk
 *  fills, it puts the part that fitted in the file's place, and it writes through links. */
export function writeText(file: string, text: string | Uint8Array | Generator<string>): void {
  requireOwnFile(file);
  makeFolder(dirname(file));
  removeDrafts(resolve(dirname(file)));
  const draft = join(dirname(file), `.guidepath-${process.pid}-${randomInt(2 ** 32)}.draft`);
  try {
    writing(file, () => {
      const descriptor = openSync(draft, "wx", PRIVATE_FILE);
      try {
        const pieces = typeof text === "string" || text instanceof Uint8Array ? [text] : text;
        for (const piece of pieces) writeFileSync(descriptor, piece);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      renameSync(draft, file);
    });
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

const tidiedFolders = new Set<string>();

/** Those of commands that were killed as they wrote. */
function removeDrafts(folder: string): void {
  if (tidiedFolders.has(folder)) return;
  // Once is enough for a thousand files that are written in one go.
  tidiedFolders.add(folder);
  queueMicrotask(() => tidiedFolders.delete(folder));
  for (const name of readdirSync(folder)) {
    const [, pid] = /^\.guidepath-(\d+)-\d+\.draft$/.exec(name) ?? [];
    try {
      if (pid) process.kill(Number(pid), 0);
    } catch (error) {
      if (codeOf(error) === "ESRCH") rmSync(join(folder, name), { force: true });
    }
  }
}

/** Makes what another program wrote in this folder private, and waits until it would outlast a loss of power. */
export function flushFolder(folder: string): void {
  for (const name of readdirSync(folder)) {
    makePrivate(join(folder, name));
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
