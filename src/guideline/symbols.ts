import { codePoint } from "dingbat-to-unicode";

const SYMBOL_FONT = /^(?:symbol(?:mt)?(?![ a-z])|wingdings(?:[ -]?[23])?|webdings)/i;

/** "Symbol", "Wingdings" and the like, if a font is one of those whose codes are not letters. */
export function symbolFontOf(font: string): string | undefined {
  return SYMBOL_FONT.exec(font)?.[0]
    .replace(/mt$/i, "")
    .replace(/[ -]?(\d)$/, " $1");
}

/** What text shows when set in a symbol font: in Symbol, "³" is ≥ and "m" is μ. Word stores the same codes
 *  in the private range from U+F020. */
export function inSymbolFont(symbolFont: string, text: string): string {
  return text.replace(
    /[!-~\u00a1-\u00ff\uf020-\uf0ff]/g,
    (character) => codePoint(symbolFont, character.charCodeAt(0) & 0xff)?.string ?? character,
  );
}

/** Decodes private-range codes alone. Where their font is not known, it is nearly always Symbol. */
export function withoutPrivateCodes(text: string, symbolFont = "Symbol"): string {
  return text.replace(/[\uf020-\uf0ff]/g, (character) => inSymbolFont(symbolFont, character));
}
