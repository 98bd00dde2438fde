import { closeSync, fsyncSync, openSync, readdirSync, readFileSync, statSync } from "node:fs";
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
  if (kindOf(file) !== "file") {
    throw new InputError({ file, problem: "There is no such file.", fix: "Check the path." });
  }
  const bytes = readFileSync(file);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new InputError({
      file,
      problem: "This is not UTF-8 text.",
      fix: "Save it as plain text in UTF-8.",
    });
  }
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
