import { readFileSync, statSync } from "node:fs";
import { InputError } from "../support/errors.ts";
import { extensionOf, kindOf, readText } from "../support/files.ts";
import { type Language, languageOf } from "../support/language.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { tidied } from "../support/typed.ts";
import { checkGarbling } from "./garbled.ts";
import { namePages, type PageKind, pagesOf } from "./pages.ts";
import { readMarkdown } from "./read.ts";
import type { Reading } from "./reading.ts";

export interface Document {
  /** In a PDF's Markdown, a line such as `<!-- page 12 -->` starts each page. */
  markdown: string;
  language: Language;
  /** How many pages there are, if the document has pages. */
  pages?: number;
  /** Pages with text that was recognised from a picture, and so may be wrong. */
  ocrPages: number[];
  /** Pages that gave no text. */
  emptyPages: number[];
  /** What a person should check. Each is also sent to `onProgress`. */
  warnings: string[];
}

export interface ReadOptions {
  onProgress?: OnProgress;
}

interface Format {
  extensions: string[];
  megabytes: number;
  read(file: string, onProgress: OnProgress): Promise<Reading>;
}

const FORMATS: Format[] = [
  {
    extensions: [".pdf"],
    megabytes: LIMITS.binaryMegabytes,
    read: async (file, onProgress) => (await import("./pdf/read-pdf.ts")).readPdf(file, onProgress),
  },
  {
    extensions: [".docx"],
    megabytes: LIMITS.binaryMegabytes,
    read: async (file) => (await import("./docx/read-docx.ts")).readDocx(file, readFileSync(file)),
  },
  {
    extensions: [".html", ".htm", ".xhtml"],
    megabytes: LIMITS.textMegabytes,
    read: async (file) => (await import("./html.ts")).readHtml(file, readFileSync(file)),
  },
  {
    extensions: [".md", ".markdown"],
    megabytes: LIMITS.textMegabytes,
    read: async (file) => ({ markdown: readMarkdown(file), warnings: [] }),
  },
  {
    extensions: [".txt"],
    megabytes: LIMITS.textMegabytes,
    read: async (file) => ({
      markdown: (await import("./text.ts")).textToMarkdown(readText(file)),
      warnings: [],
    }),
  },
];

export const DOCUMENT_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

/** A guideline in any format that we read, as the Markdown that models see. */
export async function readDocument(
  file: string,
  { onProgress = ignoreProgress }: ReadOptions = {},
): Promise<Document> {
  const reading = await formatOf(file).read(file, onProgress);
  const garbling = checkGarbling(file, reading.markdown);
  const markdown = tidied(reading.markdown).trim();
  const text = markdown.replace(/<!--[^>]{0,200}-->/g, "");
  if (!/[\p{L}\d]/u.test(text)) {
    throw new InputError({
      file,
      problem: "No text was found in it.",
      fix: "Check that it is the right file.",
    });
  }

  const pages = pagesOf(markdown);
  const numbersOf = (wanted: PageKind) =>
    pages.filter(({ kind }) => kind === wanted).map(({ number }) => number);
  const [ocrPages, emptyPages] = [numbersOf("ocr"), numbersOf("empty")];
  const warnings = [...reading.warnings, ...garbling];
  if (emptyPages.length > 0) warnings.unshift(`No text was found on ${namePages(emptyPages)}.`);
  if (ocrPages.length > 0) {
    warnings.unshift(
      `OCR read the text of ${namePages(ocrPages)}. Check its numbers and signs, and any arrows, against the original.`,
    );
  }
  for (const warning of warnings) onProgress({ kind: "warning", message: `${file}: ${warning}` });
  return {
    markdown,
    language: languageOf(text),
    ...(pages.length > 0 && { pages: pages.length }),
    ocrPages,
    emptyPages,
    warnings,
  };
}

function formatOf(file: string): Format {
  if (kindOf(file) !== "file")
    throw new InputError({ file, problem: "There is no such file.", fix: "Check the path." });
  const format = FORMATS.find(({ extensions }) => extensions.includes(extensionOf(file)));
  if (format === undefined) {
    throw new InputError({
      file,
      problem: `A guideline's name must end in one of ${DOCUMENT_EXTENSIONS.join(", ")}.`,
      fix: "Save it in one of those formats.",
    });
  }
  if (statSync(file).size === 0)
    throw new InputError({ file, problem: "The file is empty.", fix: "Download or export it again." });
  checkSize(file, format.megabytes);
  return format;
}
