import { getOrSet } from "../../support/collections.ts";
import { damaged } from "../../support/errors.ts";
import type { OnProgress } from "../../support/progress.ts";
import { joinPages, namePages, type Page } from "../pages.ts";
import { unwrapperFor } from "../prose.ts";
import type { Reading } from "../reading.ts";
import { furnitureOf } from "./furniture.ts";
import { BLANK_SHEET, commonest, overlapX, type Sheet, type Span } from "./geometry.ts";
import { blocksOf, boxed } from "./layout.ts";
import { openPage, openPdf } from "./pdfium.ts";
import { sheetOf } from "./sheet.ts";
import { stitch } from "./stitch.ts";
import { UNKNOWN_GLYPH } from "./words.ts";
import { markdownOf } from "./write.ts";

/** Without it, a model takes the "No" that follows a box for that box's branch. */
const CHART_NOTE = "<!-- flowchart: its arrows were not read, so the order of its boxes shows no branch -->";

export async function readPdf(file: string, onProgress: OnProgress): Promise<Reading> {
  const { sheets, isFlawed } = await sheetsOf(file, onProgress).catch((error) => {
    // This is how WebAssembly stops on what it cannot go on with.
    throw error instanceof Error && error.name === "RuntimeError" ? damaged(file, "a PDF") : error;
  });
  const furniture = furnitureOf(sheets);
  const unwrap = unwrapperFor(sheets.flatMap(({ spans }) => spans.map(({ text }) => text)));
  const leadingAt = leadingsOf(sheets);
  const laidOut = sheets.map((sheet) => {
    const body = sheet.spans.filter((span) => !furniture.has(span));
    const { blocks, isChart } = blocksOf(body, { ...sheet, unwrap, leadingAt });
    const asides = sheet.sideways.flatMap(
      (spans) => blocksOf(spans, { ...BLANK_SHEET, unwrap, leadingAt }).blocks,
    );
    return { blocks: [...blocks, ...asides.map(boxed)], isChart, isOcr: sheet.isOcr };
  });
  const hasText = laidOut.map(({ blocks }) => blocks.length > 0);
  stitch(laidOut, unwrap);
  const pages = markdownOf(laidOut.map(({ blocks }) => blocks)).map(
    (markdown, index): Page => ({
      number: index + 1,
      kind: !hasText[index] ? "empty" : sheets[index]?.isOcr ? "ocr" : "text",
      markdown: laidOut[index]?.isChart ? `${CHART_NOTE}\n\n${markdown}` : markdown,
    }),
  );
  const warningFor = (chosen: Page[], write: (place: string) => string) =>
    chosen.length === 0 ? [] : [write(namePages(chosen.map(({ number }) => number)))];
  const warnings = [
    ...(isFlawed
      ? ["Part of the file is damaged, so text may be missing. Download or export it again."]
      : []),
    ...warningFor(
      pages.filter(({ markdown }) => markdown.includes(UNKNOWN_GLYPH)),
      (place) =>
        `The PDF does not say what some signs on ${place} are. Each is written as ${UNKNOWN_GLYPH}: look it up in the original.`,
    ),
    ...warningFor(
      pages.filter((_, index) => laidOut[index]?.isChart),
      (place) => `There seems to be a flowchart on ${place}. Its boxes are read, but not its arrows.`,
    ),
  ];
  return { markdown: joinPages(pages), warnings };
}

async function sheetsOf(
  file: string,
  onProgress: OnProgress,
): Promise<{ sheets: Sheet[]; isFlawed: boolean }> {
  const pdf = await openPdf(file);
  const sheets: Sheet[] = [];
  for (let index = 0; index < pdf.pageCount; index++) {
    const page = openPage(pdf, index);
    if (page === undefined) throw damaged(file, "a PDF");
    sheets.push(await sheetOf(file, page));
    pdf.api.FPDF_ClosePage(page.handle);
    onProgress({ kind: "count", task: "Reading pages", done: index + 1, total: pdf.pageCount });
    // Lets an interrupt through.
    await new Promise(setImmediate);
  }
  return { sheets, isFlawed: pdf.isFlawed };
}

/** For each size of text, the commonest step from one baseline to the next. */
function leadingsOf(sheets: readonly Sheet[]): (size: number) => number {
  const steps = new Map<number, number[]>();
  for (const { spans } of sheets) {
    const sorted = spans.toSorted((a, b) => a.baseline - b.baseline);
    for (const [index, span] of sorted.entries()) {
      const isUnder = (other: Span) => other.top > span.baseline && overlapX(span, other) > 10 * span.size;
      const next = sorted.slice(index + 1, index + 6).find(isUnder);
      if (next?.size === span.size) getOrSet(steps, span.size, () => []).push(next.baseline - span.baseline);
    }
  }
  const leadings = new Map(
    [...steps].map(([size, all]) => [size, all.length < 5 ? undefined : commonest(all, Math.round)]),
  );
  return (size) => Math.min(2.2 * size, Math.max(1.15 * size, leadings.get(size) ?? 1.35 * size));
}
