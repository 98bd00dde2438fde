import { groupBy } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import type { Island, Setting } from "./blocks.ts";
import {
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsMiddleOf,
  middleX,
  middleY,
  overlapX,
  overlapY,
  type Span,
  shareOf,
  widthOf,
} from "./geometry.ts";
import { cellText } from "./paragraphs.ts";

const SLACK = 2;
const MOST_CELLS = 10_000;

/** Sets of rules that touch one another. */
export function networksOf({ horizontals, verticals }: Setting): { horizontals: Box[]; verticals: Box[] }[] {
  const unvisited = { horizontals: new Set(horizontals), verticals: new Set(verticals) };
  const take = (from: Set<Box>, rule: Box) =>
    [...from].filter(
      (other) => overlapX(rule, other) > -SLACK && overlapY(rule, other) > -SLACK && from.delete(other),
    );
  const networks = [];
  for (const first of unvisited.verticals) {
    unvisited.verticals.delete(first);
    const network = { horizontals: [] as Box[], verticals: [first] };
    for (const vertical of network.verticals) {
      for (const horizontal of take(unvisited.horizontals, vertical)) {
        network.horizontals.push(horizontal);
        network.verticals.push(...take(unvisited.verticals, horizontal));
      }
    }
    networks.push(network);
  }
  return networks;
}

/** The table that a network of rules draws, if it draws one. A merged cell is repeated in each row and
 *  column that it covers, so that every row can be read alone. */
export function gridOf(
  rules: { horizontals: Box[]; verticals: Box[] },
  spans: readonly Span[],
  setting: Setting,
): Island | undefined {
  const box = boxAround([...rules.horizontals, ...rules.verticals]);
  const xs = distinct([box.left, box.right, ...rules.verticals.map(middleX)]);
  const ys = distinct([box.top, box.bottom, ...rules.horizontals.map(middleY)]);
  if (xs.length < 3 || ys.length < 2 || xs.length * ys.length > MOST_CELLS) return undefined;
  const slots = ys
    .slice(1)
    .map((bottom, row) =>
      xs
        .slice(1)
        .map((right, column) => ({ left: present(xs[column]), top: present(ys[row]), right, bottom })),
    );

  const cellOf = new Map<Box, Box>();
  const cells: Box[] = [];
  for (const [row, line] of slots.entries()) {
    for (const [column, slot] of line.entries()) {
      const before =
        column > 0 &&
        !rules.verticals.some(
          (rule) =>
            Math.abs(middleX(rule) - slot.left) < 2 * SLACK && overlapY(rule, slot) > heightOf(slot) / 2,
        );
      const above =
        row > 0 &&
        !rules.horizontals.some(
          (rule) =>
            Math.abs(middleY(rule) - slot.top) < 2 * SLACK && overlapX(rule, slot) > widthOf(slot) / 2,
        );
      const [left, up] = [
        before ? cellOf.get(present(line[column - 1])) : undefined,
        above ? cellOf.get(present(slots[row - 1]?.[column])) : undefined,
      ];
      // The space between the boxes of a flowchart is no rectangle.
      if (left !== undefined && up !== undefined && left !== up) return undefined;
      const cell = left ?? up ?? { ...slot };
      if (cell !== left && cell !== up) cells.push(cell);
      cellOf.set(slot, Object.assign(cell, boxAround([cell, slot])));
    }
  }
  if (slots.flat().some((slot) => cells.filter((cell) => holdsMiddleOf(cell, slot)).length > 1))
    return undefined;

  const inside = spans.filter((span) => holdsMiddleOf(box, span));
  const contents = groupBy(inside, (span) => cells.find((cell) => holdsMiddleOf(cell, span)) ?? cells[0]);
  if (contents.size < 2 || shareOf(cells, (cell) => contents.has(cell)) < 0.25) return undefined;
  const texts = new Map(
    cells.map((cell) => [cell, cellText(contents.get(cell) ?? [], grown(cell, -4, 0), setting)]),
  );
  const rows = slots.map((line) => {
    const own = line.map((slot) => present(cellOf.get(slot)));
    // A cell that is a whole row is a title or a note.
    const isWholeRow = own.every((cell) => cell === own[0]);
    return own.map((cell, column) => (isWholeRow && column > 0 ? "" : (texts.get(cell) ?? "")));
  });
  return { ...box, blocks: [{ kind: "table", rows: rows.filter((row) => row.some(Boolean)) }] };
}

function distinct(values: number[]): number[] {
  return values
    .sort((a, b) => a - b)
    .filter((value, index) => index === 0 || value - present(values[index - 1]) > 2 * SLACK);
}
