import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from "fflate";
import mammoth from "mammoth";
import { InputError } from "../support/errors.ts";
import { htmlToMarkdown } from "./html.ts";
import { damaged, LIMITS, MEGABYTE, overLimit } from "./limits.ts";
import type { Reading } from "./reading.ts";
import { inSymbolFont, symbolFontOf } from "./symbols.ts";

/** Word wraps an encrypted document in the container of the old .doc format. */
const OLD_CONTAINER = Buffer.from("d0cf11e0", "hex");

interface WordElement {
  type: string;
  children?: WordElement[];
  font?: string | null;
  value?: string;
}

export async function readDocx(file: string, bytes: Buffer): Promise<Reading> {
  if (bytes.subarray(0, 4).equals(OLD_CONTAINER)) {
    throw new InputError({
      file,
      problem: "The file is encrypted, or is an old .doc file.",
      fix: "Open it in Word, and save it as .docx without a password.",
    });
  }
  const { value: html, messages } = await Promise.resolve()
    .then(() =>
      mammoth.convertToHtml(
        { buffer: textParts(file, bytes) },
        {
          styleMap: ["u => u", "p[style-name='Title'] => h1:fresh"],
          includeEmbeddedStyleMap: false,
          externalFileAccess: false,
          convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
          transformDocument: (document) => withSymbols(document),
        },
      ),
    )
    .catch((error) => {
      throw error instanceof InputError ? error : damaged(file, "a Word document");
    });
  const { markdown, warnings } = htmlToMarkdown(file, html);
  const isSymbolLost = messages.some(({ message }) => message.includes("w:sym"));
  return {
    markdown,
    warnings: isSymbolLost ? [...warnings, "A symbol in an unknown font was left out."] : warnings,
  };
}

/** The archive with its XML alone. No part is unpacked beyond the size that it declares, so the limit holds
 *  even if an archive lies. */
function textParts(file: string, bytes: Buffer): Buffer {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name)) return false;
      unpacked += originalSize;
      if (unpacked <= LIMITS.textMegabytes * MEGABYTE) return true;
      throw overLimit(
        file,
        `Its text unpacks to at least ${Math.ceil(unpacked / MEGABYTE)} MB`,
        `${LIMITS.textMegabytes} MB`,
      );
    },
  });
  const rewritten: Zippable = {};
  for (const [name, part] of Object.entries(parts)) {
    rewritten[name] = /^word\/(?:document\d*|footnotes|endnotes)\.xml$/.test(name)
      ? strToU8(inPlainRuns(strFromU8(part)))
      : part;
  }
  return Buffer.from(zipSync(rewritten, { level: 0 }));
}

const RUN_OF = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;

/** Mammoth drops equations, where many authors type ≥ or 10⁹, and ignores text that is raised by hand. */
function inPlainRuns(xml: string): string {
  return xml
    .replace(/<w:position w:val="(?:[4-9]|[1-9]\d)"\s*\/>/g, '<w:vertAlign w:val="superscript"/>')
    .replace(/<m:sup>/g, RUN_OF("^"))
    .replace(/<m:(?:num|den)>/g, RUN_OF("("))
    .replace(/<\/m:num>/g, RUN_OF(")/"))
    .replace(/<\/m:den>|<\/m:d>|<\/m:rad>/g, RUN_OF(")"))
    .replace(/<m:d>/g, RUN_OF("("))
    .replace(/<m:rad>/g, RUN_OF("√("))
    .replace(/<(\/?)m:([rt])(?=[\s>])/g, "<$1w:$2")
    .replace(/<\/?m:[^<>]*>/g, "");
}

function withSymbols(element: WordElement, symbolFont?: string): WordElement {
  if (element.type === "text" && symbolFont !== undefined) {
    return { ...element, value: inSymbolFont(symbolFont, element.value ?? "") };
  }
  const font = element.type === "run" ? symbolFontOf(element.font ?? "") : undefined;
  return { ...element, children: element.children?.map((child) => withSymbols(child, font)) };
}
