import { statSync } from "node:fs";
import { InputError, type Problem } from "./errors.ts";

export const MEGABYTE = 2 ** 20;

/** How large an input may be. The table in docs/limits.md has them in this order. */
export const LIMITS = {
  /** A PDF, a Word file or a workbook, which may be mostly pictures. */
  binaryMegabytes: 200,
  /** A guideline as text, Markdown or HTML, and the XML inside a Word file. */
  textMegabytes: 30,
  /** In a web page or a Word file. */
  tags: 1_000_000,
  pages: 3000,
  charactersOnAPage: 100_000,
  /** What PDFium may allocate, the file included. */
  pdfMemoryMegabytes: 600,
  jsonLinesMegabytes: 500,
  /** What is read whole: CSV, TSV, JSON, one line of JSON Lines, and Parquet once it is unpacked. */
  tableMegabytes: 100,
  /** A workbook's XML. */
  workbookMegabytes: 100,
  rows: 500_000,
  cells: 20_000_000,
  /** A tree, settings or an experiment. */
  yamlMegabytes: 2,
  aliases: 1000,
  /** Of HTML's elements, and of lists and objects in JSON and YAML. */
  nesting: 500,
  pathways: 10_000,
  stepsInAPathway: 200,
  variables: 1000,
  nestedTests: 20,
  /** With those of the `when`s that it rests on, each counted as often as it is used. */
  testsInAWhen: 1000,
  stepsInAReply: 500,
  charactersInAReply: 1_000_000,
  responseMegabytes: 32,
} as const;

export function pastLimit(fact: string, limit: string | number, fix: string): Problem {
  return { problem: `${fact}, and the limit is ${limit}.`, fix };
}

export function tooDeep(fix = "Flatten it, or check for brackets that are never closed."): Problem {
  return pastLimit("It nests too deeply", `${LIMITS.nesting} levels`, fix);
}

export function overLimit(
  file: string,
  fact: string,
  limit: string | number,
  fix = "Split it, or keep only the parts that you need.",
): InputError {
  return new InputError({ file, ...pastLimit(fact, limit, fix) });
}

/** Refuses a file unread. One that is absent is left for its reader to report. */
export function checkSize(file: string, megabytes: number, fix?: string): void {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size <= megabytes * MEGABYTE) return;
  throw overLimit(file, `The file has ${Math.ceil(size / MEGABYTE)} MB`, `${megabytes} MB`, fix);
}
