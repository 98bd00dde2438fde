import { sum } from "../../support/collections.ts";
import type { Image } from "../ocr/image.ts";
import { areaOf, type Box } from "./geometry.ts";
import type { PdfPage, Turn } from "./pdfium.ts";

/** A scanner may declare a page of any size, so the number of pixels is bounded too. */
const MOST_PIXELS = 6_000_000;
const WHITE = 0xffffffff;

/** The page in shades of grey, and its scale in pixels per point. */
export function render(page: PdfPage, turn: Turn, dotsPerInch: number): { image: Image; scale: number } {
  const { api } = page;
  const size = page.sizeAt(turn);
  const scale = Math.min(dotsPerInch / 72, Math.sqrt(MOST_PIXELS / areaOf(size)));
  const [width, height] = [Math.ceil(size.right * scale), Math.ceil(size.bottom * scale)];
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(bitmap, page.handle, 0, 0, width, height, (turn - page.turn + 4) % 4, 0);
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const colours = api.pdfium.HEAPU8.subarray(start, start + 4 * width * height);
  const pixels = new Uint8Array(width * height);
  for (let index = 0; index < pixels.length; index++) {
    // Blue, green, red. Weighted towards red, which fades the red seals that cover official text.
    pixels[index] =
      0.1 * (colours[4 * index] ?? 0) +
      0.3 * (colours[4 * index + 1] ?? 0) +
      0.6 * (colours[4 * index + 2] ?? 0);
  }
  api.FPDFBitmap_Destroy(bitmap);
  return { image: { width, height, pixels }, scale };
}

/** Whether much of a region has one shade, as the paper behind text has. A photograph has none such. */
export function hasPlainGround(page: PdfPage, turn: Turn, region: Box): boolean {
  const { image, scale } = render(page, turn, 50);
  const counts = new Uint32Array(256);
  for (let y = Math.floor(region.top * scale); y < region.bottom * scale; y++) {
    const row = image.pixels.subarray(y * image.width, (y + 1) * image.width);
    for (const shade of row.subarray(region.left * scale, region.right * scale))
      counts[shade] = (counts[shade] ?? 0) + 1;
  }
  return counts.some((_, shade) => sum(counts.subarray(shade, shade + 16)) > 0.35 * sum(counts));
}

/** Whether the page looks the same without these objects, as when a picture covers them. */
export function leavesNoInk(page: PdfPage, objects: readonly number[]): boolean {
  const look = (areShown: boolean) => {
    for (const object of objects) page.api.FPDFPageObj_SetIsActive(object, areShown);
    return render(page, page.turn, 50).image.pixels;
  };
  return Buffer.compare(look(false), look(true)) === 0;
}
