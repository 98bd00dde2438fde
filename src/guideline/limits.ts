import { InputError } from "../support/errors.ts";

export const MEGABYTE = 2 ** 20;

export const LIMITS = {
  /** A PDF or a Word file, which may be mostly pictures. */
  binaryMegabytes: 200,
  /** Text, Markdown or HTML, and the XML inside a Word file. */
  textMegabytes: 30,
  pages: 3000,
  charactersOnAPage: 100_000,
  /** What PDFium may allocate, the file included. */
  pdfMemoryMegabytes: 600,
} as const;

export function overLimit(file: string, fact: string, limit: string): InputError {
  return new InputError({
    file,
    problem: `${fact}, and the limit is ${limit}.`,
    fix: "Split it, or keep only the chapters that you need.",
  });
}

export function damaged(file: string, format: string): InputError {
  return new InputError({
    file,
    problem: `The file is damaged, or is not ${format}.`,
    fix: "Download or export it again.",
  });
}
