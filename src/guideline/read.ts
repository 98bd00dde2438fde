import { InputError } from "../support/errors.ts";
import { extensionOf, readText } from "../support/files.ts";

const TEXT_EXTENSIONS = [".md", ".markdown", ".txt"];

/** A guideline as the Markdown that models see. */
export function readGuideline(file: string): string {
  if (!TEXT_EXTENSIONS.includes(extensionOf(file))) {
    throw new InputError({
      file,
      problem: "A guideline must be Markdown or plain text.",
      fix: "Save it as a .md or .txt file.",
    });
  }
  const guideline = readText(file).trim();
  if (guideline === "") {
    throw new InputError({ file, problem: "The guideline is empty.", fix: "Put its text in the file." });
  }
  return guideline;
}
