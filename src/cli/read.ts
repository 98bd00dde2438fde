import { statSync } from "node:fs";
import type { Command } from "commander";
import { type Document, readDocument } from "../guideline/document.ts";
import { InputError } from "../support/errors.ts";
import { kindOf, writeText } from "../support/files.ts";
import { addExample } from "./flags.ts";
import { counted, type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";

export function define(command: Command): void {
  addExample(command, "guideline.pdf --out guideline.md")
    .argument("<file>", "a guideline: PDF, DOCX, HTML, Markdown or text")
    .option("--out <file>", "write the Markdown to this file")
    .action(async (file: string, { json, out }: OutputFlags & { out?: string }) => {
      if (out !== undefined && isSameFile(file, out)) {
        throw new InputError({
          file: out,
          problem: "--out names the guideline itself.",
          fix: "Choose another name.",
        });
      }
      const document = await readDocument(file, { onProgress: progressPrinter() });
      if (out === undefined) return print(document, json, ({ markdown }) => [markdown]);
      writeText(out, `${document.markdown}\n`);
      print({ ...document, out }, json, linesOf);
    });
}

function isSameFile(first: string, second: string): boolean {
  if (kindOf(first) === undefined || kindOf(second) === undefined) return false;
  const [a, b] = [statSync(first, { bigint: true }), statSync(second, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

function linesOf({ markdown, pages, out }: Document & { out: string }): string[] {
  const source = pages === undefined ? "" : ` from ${counted(pages, "page")}`;
  return [`Wrote ${counted(markdown.length, "character")}${source} to ${out}.`];
}
