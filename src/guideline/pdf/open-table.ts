/** The rows and columns of a table that has no rules between its columns. */
import { groupBy, largest } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { startsInLowerCase } from "../prose.ts";
import type { Setting, Table } from "./blocks.ts";
import { type Box, bandsOf, boxAround, overlapX, type Span, widthOf } from "./geometry.ts";
import { rulesAbove } from "./is-table.ts";
import { cellText } from "./paragraphs.ts";

const MOST_LINES_IN_A_RULED_ROW = 12;

export function openTableOf(spans: readonly Span[], x: number, setting: Setting): Table {
  const bands = bandsOf(spans);
  const columns = columnsOf(bands);
  /** Several, for a head that stands over several columns or between two. */
  function columnsUnder(span: Span): number[] {
    const overlaps = columns.map((column) => overlapX(column, span));
    const nearest = overlaps.indexOf(largest(overlaps));
    const reach =
      present(overlaps[nearest]) < 0.3 * widthOf(span)
        ? present(overlaps[nearest]) - 1.5 * span.size
        : 0.25 * widthOf(span);
    return columns.flatMap((_, index) =>
      index === nearest || present(overlaps[index]) > reach ? [index] : [],
    );
  }
  const rows = rowsOf(
    bands,
    rulesAbove(bands, x, setting),
    (span) => present(columnsUnder(span)[0]),
    setting,
  ).map((row) => {
    const placed = row.flatMap((span) => {
      const under = columnsUnder(span);
      // A line that starts in the first column is a title or a note, and is given once.
      return (under[0] === 0 ? [0] : under).map((column) => ({ span, column }));
    });
    const cells = groupBy(placed, ({ column }) => column);
    return columns.map((column, index) =>
      cellText(
        (cells.get(index) ?? []).map(({ span }) => span),
        column,
        setting,
      ),
    );
  });
  return { kind: "table", rows };
}

interface Column extends Box {
  /** The bands that have text in it. */
  bands: Set<number>;
}

/** Grows columns from the narrowest text up. Text that would join two which stand side by side in some row
 *  is a head or a note, and shapes neither. */
function columnsOf(bands: readonly Span[][]): Box[] {
  const areRivals = (a: Column, b: Column) => a !== b && [...a.bands].some((band) => b.bands.has(band));
  const united = (parts: readonly Column[]) => ({
    ...boxAround(parts),
    bands: new Set(parts.flatMap((part) => [...part.bands])),
  });
  let columns: Column[] = [];
  const singles = bands.flatMap((band, index) =>
    band.map((span) => ({ ...boxAround([span]), bands: new Set([index]) })),
  );
  for (const single of singles.sort((a, b) => widthOf(a) - widthOf(b))) {
    const parts = [single, ...columns.filter((column) => overlapX(column, single) > 0)];
    if (parts.some((a) => parts.some((b) => areRivals(a, b)))) continue;
    columns = [...columns.filter((column) => !parts.includes(column)), united(parts)];
  }
  columns.sort((a, b) => a.left - b.left);
  // A head that is centred between two columns, or off to the side of its own, makes none.
  const isStray = (column: Column, index: number) =>
    bands.length > 4 &&
    column.bands.size === 1 &&
    [0, 1, 2].some((band) => column.bands.has(band)) &&
    [columns[index - 1], columns[index + 1]].some(
      (other) => other !== undefined && other.bands.size > 1 && !areRivals(column, other),
    );
  return columns.filter((column, index) => !isStray(column, index));
}

function rowsOf(
  bands: readonly Span[][],
  isRuled: readonly boolean[],
  columnOf: (span: Span) => number,
  { leadingAt }: Setting,
): Span[][] {
  const starts = [0, ...bands.keys()].filter((index, place) => place === 0 || isRuled[index]);
  const tallest = largest(starts.map((start, place) => (starts[place + 1] ?? bands.length) - start));
  const isAllFigures = (band: readonly Span[] = []) => band.filter(isFigure).length >= 3;
  // Rules under the head alone, or around several rows of figures, say nothing of the rows.
  const hasRowRules =
    starts.length > (starts[1] === 1 ? 3 : 1) &&
    tallest <= MOST_LINES_IN_A_RULED_ROW &&
    !bands.some((band, index) => !isRuled[index] && isAllFigures(band) && isAllFigures(bands[index - 1]));
  const rows: Span[][] = [];

  function startsRow(band: readonly Span[], row: readonly Span[]): boolean {
    const above = (span: Span) => row.findLast((other) => columnOf(other) === columnOf(span));
    // A figure under a figure is another row's, wherever the rules are.
    const stacked = band.filter((span) => isFigure(span) && isFigure(above(span)));
    const label = band.find((span) => columnOf(span) === 0);
    const carriesOn = band.some((span) => carriesOnFrom(above(span), span));
    if (stacked.length > 0 && band.length > 1 && !carriesOn) return true;
    if (hasRowRules) return false;
    const { size, baseline } = present(band[0]);
    if (baseline - largest(row.map((span) => span.baseline)) > 1.18 * leadingAt(size)) return true;
    if (row.every(({ isBold }) => isBold) && !band.some(({ isBold }) => isBold)) return true;
    return label !== undefined && above(label) !== undefined && !carriesOn;
  }

  for (const [index, band] of bands.entries()) {
    const row = rows.at(-1);
    if (row === undefined || isRuled[index] || startsRow(band, row)) rows.push([...band]);
    else row.push(...band);
  }
  return rows;
}

function isFigure(span: Span | undefined): boolean {
  return span !== undefined && /^[^\p{L}(]*\d\S*(?: \S+){0,3}$/u.test(span.text);
}

function carriesOnFrom(above: Span | undefined, span: Span): boolean {
  if (above === undefined) return false;
  if (/\p{L}-$|[,，、/]$|\b(?:and|or|of|to|with|every|for)$/u.test(above.text)) return true;
  return (
    span.text.startsWith("(") ||
    (startsInLowerCase(span.text) && (!startsInLowerCase(above.text) || /\s\S+\s/.test(above.text)))
  );
}
