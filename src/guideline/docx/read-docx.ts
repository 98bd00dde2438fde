import mammoth from "mammoth";
import { packXml, unpackXml } from "../../support/archive.ts";
import { damaged, InputError } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { htmlToMarkdown } from "../html.ts";
import { checkTagCount } from "../markup-size.ts";
import type { Reading } from "../reading.ts";
import { inSymbolFont, symbolFontOf } from "../symbols.ts";
import { LABEL_MARK, withNumbers } from "./numbering.ts";
import { elementsIn, runOf } from "./xml.ts";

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
    markdown: markdown.replace(new RegExp(`(?:(?:-|\\d+\\.) )?${LABEL_MARK}`, "g"), ""),
    warnings: isSymbolLost ? [...warnings, "A symbol in an unknown font was left out."] : warnings,
  };
}

/** The archive with its XML alone, patched where Mammoth would lose something. */
function textParts(file: string, bytes: Buffer): Buffer {
  const parts = unpackXml(file, bytes, LIMITS.textMegabytes);
  checkTagCount(file, parts.values());
  const styles = elementsIn(parts.get("word/styles.xml") ?? "", "style", "styleId");
  const numbering = parts.get("word/numbering.xml") ?? "";
  for (const [name, part] of parts) {
    if (!/^word\/(?:document\d*|footnotes|endnotes)\.xml$/.test(name)) continue;
    // A tracked change keeps the paragraph's former properties inside its present ones.
    const xml = part.replace(/<w:pPrChange (?:(?!<w:pPrChange ).)*?<\/w:pPrChange>/gs, "");
    parts.set(name, inPlainRuns(withStylesApplied(withNumbers(xml, numbering, styles), styles)));
  }
  return packXml(parts);
}

/** Mammoth ignores what a character style says, and citations are often raised by one. */
function withStylesApplied(xml: string, styles: Map<string | undefined, string>): string {
  return xml.replace(/<w:rStyle w:val="([^"]*)"\s*\/>(?:<[^<>]*\/>)*/g, (own, id) => {
    const inherited = styles.get(id)?.match(/<w:(?:vertAlign|position|rFonts) [^<>]*\/>/g) ?? [];
    return own + inherited.join("");
  });
}

/** Mammoth drops equations, where many authors type ≥ or 10⁹, and ignores text that is raised by hand. */
function inPlainRuns(xml: string): string {
  return xml
    .replace(/<w:position w:val="(?:[4-9]|[1-9]\d)"\s*\/>/g, '<w:vertAlign w:val="superscript"/>')
    .replace(/<m:sup>/g, runOf("^"))
    .replace(/<m:(?:num|den)>/g, runOf("("))
    .replace(/<\/m:num>/g, runOf(")/"))
    .replace(/<\/m:den>|<\/m:d>|<\/m:rad>/g, runOf(")"))
    .replace(/<m:d>/g, runOf("("))
    .replace(/<m:rad>/g, runOf("√("))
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
