import { startsWithBullet, withoutBullet } from "../prose.ts";
import { type Block, isSpan, type Piece, type Setting } from "./blocks.ts";
import { framesOf } from "./frames.ts";
import {
  type Box,
  bandsOf,
  boxAround,
  commonest,
  grown,
  holdsMiddleOf,
  lengthOf,
  overlapY,
  type Span,
  widthOf,
} from "./geometry.ts";
import { gridOf, networksOf } from "./grids.ts";
import { type Gutter, mainGutterOf, sidesOf } from "./gutters.ts";
import { isTable } from "./is-table.ts";
import { openTableOf } from "./open-table.ts";
import { joined, paragraphsOf } from "./paragraphs.ts";
import { UNKNOWN_GLYPH } from "./words.ts";

const LIST_MARKER = /^(?:\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)）]|[*†‡§¶]+|[–—-]|[⁰¹²³⁴-⁹]+|\^\w)$/;
const FEWEST_STEPS_IN_A_CHART = 4;
const PADDING = 10;
const DEEPEST_SPLIT = 40;

/** A page's blocks, in reading order. Ruled tables and boxes are read first, and then placed whole. */
export function blocksOf(spans: readonly Span[], setting: Setting): { blocks: Block[]; isChart: boolean } {
  let pieces: Piece[] = [...spans];
  function enclose(box: Box, read: (inside: Piece[]) => Block[]): void {
    const inside = pieces.filter((piece) => holdsMiddleOf(box, piece) && widthOf(piece) < 1.2 * widthOf(box));
    if (inside.length === 0) return;
    const taken = new Set(inside);
    // A box is as wide as its frame, less the padding that may reach into a gutter.
    const { left, right } = boxAround([...inside, grown(box, -PADDING, 0)]);
    pieces = [
      ...pieces.filter((piece) => !taken.has(piece)),
      { ...boxAround(inside), left, right, blocks: read(inside) },
    ];
  }

  const outlines: Box[] = [];
  for (const network of networksOf(setting)) {
    const grid = gridOf(network, pieces.filter(isSpan), setting);
    if (grid !== undefined) enclose(grid, () => grid.blocks);
    else if (network.verticals.length === 2 && network.horizontals.length >= 2) {
      outlines.push(boxAround([...network.horizontals, ...network.verticals]));
    }
  }
  pieces = [...pieces.filter((piece) => !isSpan(piece)), ...withMarkersJoined(pieces.filter(isSpan))];
  for (const frame of framesOf(setting.shapes, outlines, pieces.filter(isSpan))) {
    enclose(frame, (inside) => flow(inside, boxAround(inside), setting).map(boxed));
  }
  const page = boxAround(pieces);
  const steps = pieces.filter(
    (piece) =>
      !isSpan(piece) && piece.blocks[0]?.kind === "paragraph" && widthOf(piece) < 0.35 * widthOf(page),
  );
  return { blocks: flow(pieces, page, setting), isChart: steps.length >= FEWEST_STEPS_IN_A_CHART };
}

export function boxed(block: Block): Block {
  return block.kind === "paragraph" ? { ...block, isBoxed: true } : block;
}

/** Otherwise the space after a list's bullets would pass for a gutter. */
function withMarkersJoined(spans: readonly Span[]): Span[] {
  const result = new Set(spans);
  for (const marker of spans) {
    if (marker.text.length > 6 || !result.has(marker)) continue;
    const [item] = spans
      .filter(
        (span) =>
          result.has(span) &&
          span.left > marker.right &&
          span.left - marker.right < 3 * span.size &&
          overlapY(marker, span) > 0,
      )
      .sort((a, b) => a.left - b.left);
    const text = item && markerText(marker, item);
    if (item === undefined || text === undefined) continue;
    result.delete(marker);
    result.delete(item);
    result.add(joined([{ ...marker, text }, item]));
  }
  return [...result];
}

/** How to write `marker`, if it is the bullet, number or letter of `item`. */
function markerText({ text, right, isBold }: Span, item: Span): string | undefined {
  if (text === "o" || text === UNKNOWN_GLYPH) return /^\p{L}/u.test(item.text) ? "•" : undefined;
  const isSection =
    /^(?:[A-Z]|\d+)(?:\.\d+)*$/.test(text) &&
    /^\p{L}{2}/u.test(item.text) &&
    item.left - right < (isBold && item.isBold ? 1.5 : 1.1) * item.size;
  const isMarker = startsWithBullet(text)
    ? withoutBullet(text) === ""
    : LIST_MARKER.test(text) && /\p{L}/u.test(item.text);
  return isSection || isMarker ? text : undefined;
}

/** Splits at the main gutter: what is above it, then its two sides (or the table that they make), then what
 *  is below. */
function flow(pieces: readonly Piece[], column: Box, setting: Setting, depth = 0): Block[] {
  if (pieces.length === 0) return [];
  const bands = bandsOf(pieces);
  const em = commonest(pieces.filter(isSpan), (span) => span.size, lengthOf) ?? 10;
  const gutter = depth < DEEPEST_SPLIT ? mainGutterOf(bands, em) : undefined;
  if (gutter === undefined) return stacked(bands, column, setting);

  const between = ({ first, last }: Gutter) => bands.slice(first, last + 1).flat();
  const beside = between(gutter);
  const isTabular = beside.every(isSpan) && isTable(beside, gutter.x, setting);
  const extent = isTabular ? wholeTable(bands, gutter, em) : gutter;
  const middle = isTabular
    ? [openTableOf(between(extent).filter(isSpan), gutter.x, setting)]
    : sidesOf(beside, gutter.x).flatMap((side) => flow(side, boxAround(side), setting, depth + 1));
  return [
    ...flow(bands.slice(0, extent.first).flat(), column, setting, depth + 1),
    ...middle,
    ...flow(bands.slice(extent.last + 1).flat(), column, setting, depth + 1),
  ];
}

/** A table goes on past a line that straddles its gutter, and does not take in the text around it. */
function wholeTable(bands: readonly Piece[][], gutter: Gutter, em: number): Gutter {
  const isRow = (index: number) => {
    const band = bands[index] ?? [];
    return (
      band.every(isSpan) &&
      band.some((a) => band.some((b) => b.left - a.right > em && b.right > gutter.x && a.left < gutter.x))
    );
  };
  const gapAfter = (index: number) =>
    boxAround(bands[index + 1] ?? []).top - boxAround(bands[index] ?? []).bottom;
  const isClose = (a: number, b: number) =>
    bands[b]?.every((piece) => isSpan(piece) && piece.size > 0.75 * em) === true &&
    gapAfter(Math.min(a, b)) < 2 * em;
  function reach(from: number, step: number, limit: number): number {
    let end = from;
    for (;;) {
      if (isClose(end, end + step) && isRow(end + step)) end += step;
      else if (isClose(end, end + step) && isClose(end + step, end + 2 * step) && isRow(end + 2 * step))
        end += 2 * step;
      else break;
    }
    // Lines on one side only belong to the table while they carry on a cell.
    while (end !== limit && !isRow(end) && gapAfter(step > 0 ? end - 1 : end) > 0.8 * em) end -= step;
    return end;
  }
  const first = reach(gutter.first, -1, gutter.last);
  return { x: gutter.x, first, last: reach(gutter.last, 1, first) };
}

/** Pieces with no gutter between them are read from the top down. Text flows around an island. */
function stacked(bands: readonly Piece[][], column: Box, setting: Setting): Block[] {
  const blocks: Block[][] = [];
  let run: Span[] = [];
  for (const band of bands) {
    run.push(...band.filter(isSpan));
    for (const piece of band) {
      if (isSpan(piece)) continue;
      blocks.push(paragraphsOf(run, column, setting), piece.blocks);
      run = [];
    }
  }
  return [...blocks.flat(), ...paragraphsOf(run, column, setting)];
}
