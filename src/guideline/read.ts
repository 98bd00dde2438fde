import { basename, parse } from "node:path";
import { InputError } from "../support/errors.ts";
import { extensionOf, readText } from "../support/files.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import { tidied } from "../support/typed.ts";
import { checkGarbling } from "./garbled.ts";

const TEXT_EXTENSIONS = [".md", ".markdown", ".txt"];

/** A guideline as the Markdown that models see. */
export function readGuideline(file: string): string {
  if (!TEXT_EXTENSIONS.includes(extensionOf(file))) {
    const name = basename(file);
    throw new InputError({
      file,
      problem: "A guideline that is named here must be Markdown or plain text.",
      fix: `Run \`guidepath read ${quoted(name)} --out ${quoted(`${parse(name).name}.md`)}\`, and name the result.`,
    });
  }
  checkSize(file, LIMITS.textMegabytes);
  const guideline = readMarkdown(file);
  if (guideline === "") {
    throw new InputError({ file, problem: "The guideline is empty.", fix: "Put its text in the file." });
  }
  checkGarbling(file, guideline);
  return tidied(guideline);
}

/** A space after a page's marker would hide it. */
export function readMarkdown(file: string): string {
  const lines = readText(file).split("\n");
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
}

function quoted(name: string): string {
  return /\s/.test(name) ? `"${name}"` : name;
}
