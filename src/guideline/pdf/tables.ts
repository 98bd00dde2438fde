/** Tables that have no rules between their columns, and are told by how their text lines up. */
import { groupBy, sum } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { endsSentence, hasLeader, isWide, startsInLowerCase } from "../prose.ts";
import type { Setting, Table } from "./blocks.ts";
import { type Box, bandsOf, boxAround, overlapX, type Span, shareOf, widthOf } from "./geometry.ts";
import { sidesOf } from "./gutters.ts";
import { cellText, linesOf } from "./paragraphs.ts";

/** Whether text on the two sides of a gutter is read across, as a table, and not one column after the other. */
export function isTable(spans: readonly Span[], x: number, setting: Setting): boolean {
  const sides = sidesOf(spans, x);
  const [before = [], after = []] = sides.map(linesOf);
  if (Math.min(before.length, after.length) < 2 || shareOf(before, ({ text }) => hasLeader(text)) > 0.3)
    return false;
  const [narrow = 0, wide = 0] = sides.map((side) => widthOf(boxAround(side))).sort((a, b) => a - b);
  const isEven = narrow > 0.7 * wide;
  const bands = bandsOf(spans);
  const ruled = bands.filter(
    (band, index) => index > 0 && isRuledAbove(band, present(bands[index - 1]), x, setting),
  ).length;
  if (ruled >= 2 && !(isEven && bands.length > 12 * ruled)) return true;

  const [flowBefore, flowAfter] = [flowOf(before), flowOf(after)];
  const isGridded = sides.some((side) => side.length > 1.6 * linesOf(side).length);
  if (
    !isGridded &&
    (isEven ? Math.min(flowBefore, flowAfter) >= 0.25 : Math.min(flowBefore, flowAfter) >= 0.6)
  )
    return false;
  if (
    isGridded &&
    [before, after].some(
      (lines, side) =>
        flowOf(lines) >= 0.5 && lines.length > 8 && present(sides[side]).length < 1.1 * lines.length,
    )
  )
    return false;
  const [fewer = [], more = []] = [before, after].sort((a, b) => a.length - b.length);
  const isAligned =
    shareOf(fewer, (line) =>
      more.some((other) => Math.abs(other.baseline - line.baseline) < 0.3 * line.size),
    ) >= 0.75;
  return isAligned && (isGridded || !isEven || Math.max(flowBefore, flowAfter) < 0.25);
}

/** The share of lines that plainly carry on from the line above. */
function flowOf(lines: readonly Span[]): number {
  const { right } = boxAround(lines);
  return shareOf(lines.slice(1), (line, index) => {
    const above = present(lines[index]);
    if (endsSentence(above.text)) return false;
    if (!isWide(above.text))
      return startsInLowerCase(line.text) && (/\s\S+\s|[,-]$/.test(above.text) || endsSentence(line.text));
    return /[，、,]$/.test(above.text) || (above.text.length >= 12 && right - above.right < 1.5 * above.size);
  });
}

function isRuledAbove(
  band: readonly Span[],
  previous: readonly Span[],
  x: number,
  { horizontals, shapes }: Setting,
): boolean {
  const [top, bottom] = [boxAround(previous).bottom - 1, boxAround(band).top + 1];
  const isBetween = (y: number) => y >= top && y <= bottom;
  const reach = 3 * present(band[0]).size;
  const isAt = ({ left, right }: Box) => left < x + 1 && right > x - reach;
  return (
    horizontals.some((rule) => isBetween(rule.top) && rule.left < x - 2 && rule.right > x + 2) ||
    shapes.some(
      (shape) => isAt(shape) && shape.right > x + 2 && (isBetween(shape.top) || isBetween(shape.bottom)),
    )
  );
}

export function tableOf(spans: readonly Span[], x: number, setting: Setting): Table {
  const bands = bandsOf(spans);
  const columns = columnsOf(bands, x);
  const columnOf = (span: Span) => {
    const overlaps = columns.map((column) => overlapX(column, span));
    const first = overlaps.findIndex(
      (overlap, index) => overlap > 0.5 * Math.min(widthOf(span), widthOf(present(columns[index]))),
    );
    return first === -1 ? overlaps.indexOf(Math.max(...overlaps)) : first;
  };
  const rows = rowsOf(bands, x, columnOf, setting).map((row) => {
    const cells = groupBy(row, columnOf);
    return columns.map((column, index) => cellText(cells.get(index) ?? [], column, setting));
  });
  return { kind: "table", rows };
}

/** The stretches that text covers in the rows that have the most cells. Heads and notes may straddle them. */
function columnsOf(bands: readonly Span[][], x: number): Box[] {
  const spans = bands.flat();
  const straddles = (span: Span) => {
    const parted = bands.filter((band) => {
      const under = band.filter((other) => overlapX(span, other) > 0);
      return under.some((a) => under.some((b) => b.left > a.right));
    });
    return (span.left < x && span.right > x) || parted.length > Math.max(0, bands.length / 8);
  };
  const columns: Box[] = [];
  for (const span of spans.filter((each) => !straddles(each)).sort((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last !== undefined && span.left < last.right) last.right = Math.max(last.right, span.right);
    else columns.push(boxAround([span]));
  }
  return columns.length > 0 ? columns : [boxAround(spans)];
}

function rowsOf(
  bands: readonly Span[][],
  x: number,
  columnOf: (span: Span) => number,
  setting: Setting,
): Span[][] {
  const isRuled = bands.map(
    (band, index) => index > 0 && isRuledAbove(band, present(bands[index - 1]), x, setting),
  );
  const ruledRows = sum(isRuled.map(Number));
  const hasRowRules = ruledRows >= 3 && bands.length < 8 * ruledRows;
  const gaps = bands.map((band, index) => boxAround(band).top - boxAround(bands[index - 1] ?? []).bottom);
  const tightest = Math.min(...gaps);
  const rows: Span[][] = [];
  for (const [index, band] of bands.entries()) {
    const row = rows.at(-1) ?? [];
    const isSpaced = present(gaps[index]) > tightest + 0.35 * present(band[0]).size;
    const label = band.find((span) => columnOf(span) === 0);
    const hasLabel = row.some((span) => columnOf(span) === 0);
    const isFigures = shareOf(band, ({ text }) => /^[^\p{L}]*\d/u.test(text)) >= 0.5 && band.length > 1;
    const isNewEntry =
      label !== undefined &&
      hasLabel &&
      (isFigures ||
        !band.some(({ text }) => startsInLowerCase(text) || text.startsWith("(")) ||
        (band.every(({ text }) => !/\s\S+\s/.test(text)) && band.length > 1));
    const starts = hasRowRules
      ? isFigures && isNewEntry && bandsOf(row).every((each) => each.length === band.length)
      : isSpaced ||
        isNewEntry ||
        (isFigures &&
          row.length > 1 &&
          bands[index - 1]?.length !== 1 &&
          label === undefined &&
          /\d/.test(present(row.at(-1)).text));
    if (index === 0 || isRuled[index] || starts) rows.push([]);
    rows.at(-1)?.push(...band);
  }
  return rows;
}
