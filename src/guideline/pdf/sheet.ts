import { groupBy, sum } from "../../support/collections.ts";
import { LIMITS, overLimit } from "../../support/limits.ts";
import { graphicsOf } from "./drawing.ts";
import {
  areaOf,
  type Box,
  boxAround,
  clipped,
  commonest,
  grown,
  heightOf,
  holdsMiddleOf,
  lengthOf,
  NO_DRAWING,
  type Sheet,
  widthOf,
} from "./geometry.ts";
import type { PdfPage } from "./pdfium.ts";
import { hasPlainGround, leavesNoInk } from "./render.ts";
import { spansOf } from "./spans.ts";
import { type PdfWord, UNKNOWN_GLYPH, wordsOf } from "./words.ts";

/** As a share of the page. A smaller picture is a logo or an icon. */
const SMALLEST_FIGURE = 0.05;
const FEWEST_OUTLINED_LETTERS = 150;

export async function sheetOf(file: string, page: PdfPage): Promise<Sheet> {
  const all = wordsOf(page, LIMITS.charactersOnAPage);
  if (all === undefined)
    throw overLimit(file, "A page has too many characters", `${LIMITS.charactersOnAPage}`);
  const visible = all.filter(({ isHidden }) => !isHidden);
  const turn = commonest(visible, (word) => word.turn, lengthOf) ?? page.turn;
  const size = page.sizeAt(turn);
  const { pictures, texts, outlines, ...drawing } = graphicsOf(page, turn);
  const isGarbled =
    sum(visible.map(({ text }) => text.split(UNKNOWN_GLYPH).length - 1)) > 0.2 * sum(visible.map(lengthOf));
  // The text under a scan, inkless or covered, is a scanner's OCR, which is often poor. We read the picture.
  const isCovered =
    visible.length > 0 && pictures.some((picture) => isScan(picture, size)) && leavesNoInk(page, texts);
  const words = isGarbled || isCovered ? [] : visible;
  const directions = groupBy(words, (word) => word.turn);
  const upright = directions.get(turn) ?? [];
  directions.delete(turn);
  const sideways = [...directions].map(([other, group]) =>
    spansOf(withoutTabs(group, page.sizeAt(other)), NO_DRAWING),
  );
  const sheet = { ...drawing, size, spans: spansOf(upright, drawing), sideways, isOcr: false };

  const isUnread =
    (words.length === 0 && (pictures.length > 0 || all.length > 0)) ||
    outlines > (words.length === 0 ? 3 : Math.max(FEWEST_OUTLINED_LETTERS, sum(words.map(lengthOf))));
  const regions = isUnread
    ? [size]
    : figuresOf(
        pictures.map((picture) => clipped(picture, size)),
        upright,
        size,
      ).filter((figure) => hasPlainGround(page, turn, figure));
  if (regions.length === 0) return sheet;
  const { scannedSheet } = await import("./scan.ts");
  return scannedSheet(page, turn, sheet, regions);
}

/** A chapter's name that runs up the margin is a running head. */
function withoutTabs(words: readonly PdfWord[], size: Box): PdfWord[] {
  const body = grown(size, 0, -0.09 * heightOf(size));
  return words.filter((word) => holdsMiddleOf(body, word));
}

/** The pictures that may hold text of their own, unlike one that is only the backdrop to the page's text. */
function figuresOf(pictures: readonly Box[], words: readonly PdfWord[], size: Box): Box[] {
  const isLarge = (area: number) => area > SMALLEST_FIGURE * areaOf(size);
  // Some programs cut a picture into strips.
  const strips = pictures.filter((picture) => !isLarge(areaOf(picture)));
  const isCut = strips.length > 3 && isLarge(sum(strips.map(areaOf)));
  return [...pictures, ...(isCut ? [boxAround(strips)] : [])].filter((picture) => {
    const middle = grown(picture, -0.1 * widthOf(picture), -0.1 * heightOf(picture));
    const covering = sum(words.filter((word) => holdsMiddleOf(middle, word)).map(lengthOf));
    const isBanner = heightOf(picture) < 0.1 * heightOf(size) && picture.bottom < 0.15 * heightOf(size);
    return isLarge(areaOf(picture)) && !isBanner && covering < (isScan(picture, size) ? 500 : 60);
  });
}

function isScan(picture: Box, size: Box): boolean {
  return areaOf(picture) > 0.85 * areaOf(size);
}
