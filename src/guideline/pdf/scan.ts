import { mean } from "../../support/collections.ts";
import { recognise } from "../ocr/recognise.ts";
import {
  BLANK_SHEET,
  type Box,
  boxAround,
  grown,
  holdsMiddleOf,
  overlapX,
  overlapY,
  type Sheet,
  type Span,
  textBox,
  widthOf,
} from "./geometry.ts";
import type { PdfPage, Turn } from "./pdfium.ts";
import { render } from "./render.ts";

/** Adds to a sheet what OCR finds in these regions of it. */
export async function scannedSheet(
  page: PdfPage,
  turn: Turn,
  sheet: Sheet,
  regions: readonly Box[],
): Promise<Sheet> {
  const isNew = (box: Box) =>
    regions.some((region) => holdsMiddleOf(region, box)) &&
    !sheet.spans.some(
      (span) =>
        overlapY(span, box) > 0.3 * span.size && overlapX(grown(span, span.size), box) > 0.5 * widthOf(box),
    );
  const found = await spansAt(page, turn, boxAround(regions), isNew);
  if (found !== undefined) return { ...sheet, spans: [...sheet.spans, ...found], isOcr: found.length > 0 };

  // The picture may have been scanned on its side, or upside down.
  for (const other of [turn + 1, turn + 3, turn + 2].map((each) => each % 4)) {
    const size = page.sizeAt(other);
    const spans = await spansAt(page, other, size, () => true);
    if (spans === undefined || spans.length === 0) continue;
    const isWholePage = sheet.spans.length === 0;
    return isWholePage
      ? { ...BLANK_SHEET, size, spans, isOcr: true }
      : { ...sheet, sideways: [...sheet.sideways, spans], isOcr: true };
  }
  return sheet;
}

async function spansAt(
  page: PdfPage,
  turn: Turn,
  region: Box,
  isWanted: (box: Box) => boolean,
): Promise<Span[] | undefined> {
  const { image, scale } = render(page, turn, 200);
  const inPoints = ({ x, y, width, height }: { x: number; y: number; width: number; height: number }) => ({
    left: (x - width / 2) / scale,
    right: (x + width / 2) / scale,
    top: (y - height / 2) / scale,
    bottom: (y + height / 2) / scale,
  });
  const [left, top] = [Math.max(0, region.left * scale), Math.max(0, region.top * scale)];
  const [width, height] = [
    Math.min(image.width, region.right * scale) - left,
    Math.min(image.height, region.bottom * scale) - top,
  ];
  if (width < 1 || height < 1) return [];
  const area = { x: left + width / 2, y: top + height / 2, width, height, slope: 0 };
  const lines = await recognise(image, area, (strip) => isWanted(inPoints(strip)));
  if (lines === undefined) return undefined;

  // Measured heights vary with the letters in a line, so all but plainly larger text gets one size.
  const heights = lines.map((line) => line.height).sort((a, b) => a - b);
  const usual = mean(heights.slice(Math.floor(heights.length / 4), Math.ceil((3 * heights.length) / 4)));
  return lines.map((line) => {
    const size = Math.round((0.68 * (line.height > 1.4 * usual ? line.height : usual)) / scale);
    const box = inPoints({ ...line, width: line.width - 0.4 * line.height });
    const baseline = line.y / scale + 0.3 * size;
    return {
      ...textBox(box.left, box.right, baseline, size),
      text: line.text,
      baseline,
      size,
      font: "",
      isBold: false,
      isUniform: true,
    };
  });
}
