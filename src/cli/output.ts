import { fstatSync, writeFileSync } from "node:fs";
import stringWidth from "string-width";
import { largest } from "../support/collections.ts";
import { writing } from "../support/files.ts";
import { printable } from "./printable.ts";

export interface OutputFlags {
  json?: boolean;
}

/** Prints a command's result: as JSON, or as lines for a person. */
export function print<Result>(
  result: Result,
  json: boolean | undefined,
  linesOf: (result: Result) => string[],
): void {
  const text = `${json ? JSON.stringify(result, null, 2) : printable(linesOf(result).join("\n"))}\n`;
  // Into a file, `process.stdout` says nothing of what a full disk left out.
  if (fstatSync(process.stdout.fd).isFile())
    writing("The output", () => writeFileSync(process.stdout.fd, text));
  else process.stdout.write(text);
}

export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    largest(rows.map((row) => stringWidth(row[column] ?? ""))),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell)))
      .join("   ")
      .trimEnd(),
  );
}

/** Sections with a blank line between them. Empty ones are left out. */
export function paragraphs(sections: readonly (readonly string[])[]): string[] {
  return sections
    .filter(({ length }) => length > 0)
    .flatMap((lines, index) => (index === 0 ? lines : ["", ...lines]));
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  const minutes = Math.floor(whole / 60);
  return minutes < 60
    ? `${minutes} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function reportLines(file: string | undefined): string[] {
  return file === undefined ? [] : [`Report: ${file}`];
}
