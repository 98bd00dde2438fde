import { getOrSet } from "../../support/collections.ts";
import { inSymbolFont, symbolFontOf, withoutPrivateCodes } from "../symbols.ts";
import { holdsMiddleOf, textBox, type Word } from "./geometry.ts";
import { boxAt, floatAt, type PdfPage, SCRATCH_BYTES, type Turn } from "./pdfium.ts";

export interface PdfWord extends Word {
  /** The turn of the page at which it reads upright. Its box is given at that turn. */
  turn: Turn;
  /** Drawn with no ink, as the text under a scan is. */
  isHidden: boolean;
}

interface Font {
  name: string;
  isBold: boolean;
  symbolFont: string | undefined;
  /** A font of signs whose codes we have no table for. */
  isPi: boolean;
}

interface Style {
  font: Font;
  size: number;
  turn: Turn;
  isSlanted: boolean;
  isMirrored: boolean;
  isHidden: boolean;
  isBold: boolean;
}

export const UNKNOWN_GLYPH = "\ufffd";
const PI_FONT = /Math\w*Pi|Pi(?:Std|LT|-|$)|[a-z]Symbol|dingbats/;
const RENDER_MODE = { fillAndStroke: 2, invisible: 3 };
/** PDFium's code for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** Large slanted text is a watermark. Small slanted text is a label, such as a column's head. */
const SMALLEST_WATERMARK = 18;

/** The words of a page, or nothing if it has more characters than `limit`. */
export function wordsOf(page: PdfPage, limit: number): PdfWord[] | undefined {
  const { api, scratch } = page;
  const text = api.FPDFText_LoadPage(page.handle);
  const count = api.FPDFText_CountChars(text);
  if (count > limit) return undefined;
  const fonts = new Map<number, Font>();
  const words: PdfWord[] = [];
  let [object, hasSpaceBefore] = [0, false];
  let style: Style | undefined;
  let word: PdfWord | undefined;

  for (let index = 0; index < count; index++) {
    const code = api.FPDFText_GetUnicode(text, index);
    const isSpace =
      code === 32 || code === 0xa0 || code === 0x3000 || code === 9 || code === 10 || code === 13;
    if (isSpace && api.FPDFText_HasUnicodeMapError(text, index) !== 1) {
      // PDFium also ends a line before raised text, where there is no space.
      hasSpaceBefore ||= code !== 10 && code !== 13;
      word = undefined;
      continue;
    }
    const owner = api.FPDFText_GetTextObject(text, index);
    if (owner !== object || style === undefined) {
      [object, word, style] = [owner, undefined, styleAt(page, text, index, owner, fonts)];
    }
    if (style.isSlanted && style.size >= SMALLEST_WATERMARK) continue;

    const { turn, size, font, isBold, isHidden } = style;
    const named = characterOf(code, font, () => api.FPDFText_HasUnicodeMapError(text, index) === 1);
    // Illustrators make ↓ by flipping ↑.
    const character = style.isMirrored && /[←-↓]/.test(named) ? UNKNOWN_GLYPH : named;
    api.FPDFText_GetLooseCharBox(text, index, scratch);
    const { left, right } = boxAt(
      page,
      turn,
      floatAt(page, 0),
      floatAt(page, 1),
      floatAt(page, 2),
      floatAt(page, 3),
    );
    // A glyph's replacement text can come through a second time, with no width.
    if (right - left < 0.01 * size && word === undefined && code < 127) continue;
    if (
      word !== undefined &&
      (style.isSlanted || (left - word.right < 0.5 * size && left > word.left - size))
    ) {
      word.text += character;
      word.right = Math.max(word.right, right);
      continue;
    }
    api.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
    const { HEAPF64 } = api.pdfium;
    const [, baseline] = page.pointAt(turn, HEAPF64[scratch / 8] ?? 0, HEAPF64[scratch / 8 + 1] ?? 0);
    const { top, bottom } = textBox(left, right, baseline, size);
    word = {
      left,
      top,
      right,
      bottom,
      text: character,
      baseline,
      size,
      font: font.name,
      isBold,
      hasSpaceBefore,
      turn,
      isHidden,
    };
    words.push(word);
    hasSpaceBefore = false;
  }
  api.FPDFText_ClosePage(text);
  return words.filter((each) => each.text !== "" && holdsMiddleOf(page.sizeAt(each.turn), each));
}

function styleAt(
  page: PdfPage,
  text: number,
  index: number,
  object: number,
  fonts: Map<number, Font>,
): Style {
  const { api, scratch } = page;
  const handle = api.FPDFTextObj_GetFont(object);
  const font = getOrSet(fonts, handle, () => fontOf(page, handle));
  api.FPDFText_GetMatrix(text, index, scratch);
  const [a, b, c, d] = [floatAt(page, 0), floatAt(page, 1), floatAt(page, 2), floatAt(page, 3)];
  const nominalSize = api.FPDFText_GetFontSize(text, index);
  const quarters = Math.atan2(b * nominalSize, a * nominalSize) / (Math.PI / 2);
  const isSlanted = Math.abs(quarters - Math.round(quarters)) > 0.1;
  const size = Math.abs((nominalSize * (a * d - b * c)) / Math.hypot(a, b));
  const mode = api.FPDFTextObj_GetTextRenderMode(object);
  return {
    font,
    size: Math.round(size * 10) / 10 || 1,
    turn: isSlanted ? page.turn : (Math.round(quarters) + 4) % 4,
    isSlanted,
    isMirrored: a * d < b * c,
    isHidden: mode === RENDER_MODE.invisible,
    // Chinese fonts have no bold face, so Word outlines them.
    isBold: font.isBold || mode === RENDER_MODE.fillAndStroke,
  };
}

function fontOf({ api, scratch }: PdfPage, handle: number): Font {
  const length = api.FPDFFont_GetBaseFontName(handle, scratch, SCRATCH_BYTES);
  const name =
    length > 0 && length <= SCRATCH_BYTES ? api.pdfium.UTF8ToString(scratch).replace(/^[A-Z]{6}\+/, "") : "";
  return {
    name,
    isBold: /bold|black|heavy|demi|[-.]B(?:d|I)?$|SimHei/i.test(name),
    symbolFont: symbolFontOf(name),
    isPi: PI_FONT.test(name),
  };
}

function characterOf(code: number, font: Font, isUnmapped: () => boolean): string {
  if (code === LINE_END_HYPHEN && !isUnmapped()) return "-";
  if (isUnmapped()) {
    // The code is then the font's own, which means something only in a font that we know.
    return font.symbolFont !== undefined && code < 0x100 && code > 0x20
      ? inSymbolFont(font.symbolFont, String.fromCharCode(code))
      : UNKNOWN_GLYPH;
  }
  // A careless PDF calls Symbol's ≥ "³", its μ "m", and a pi font's ≥ "$".
  const claimed = String.fromCodePoint(Math.min(code, 0x10ffff));
  if (font.symbolFont !== undefined && /[A-Za-z£§¨³´¹»Øü]/.test(claimed))
    return inSymbolFont(font.symbolFont, claimed);
  if (font.isPi && /[\w#$&@[\]]/.test(claimed)) return UNKNOWN_GLYPH;
  if (code > 32 && code < 127) return claimed;
  return withoutPrivateCodes(claimed, font.symbolFont)
    .replace(/[\ufb00-\ufb06\u2f00-\u2fd5]/, (form) => form.normalize("NFKC"))
    .replace(/[\u200b\ufeff]/, "")
    .replace(/[\p{Cc}\p{Co}\ufffe]/u, UNKNOWN_GLYPH);
}
