import { pipeTable } from "./markdown.ts";

/** The part of the DOM that we use. */
export interface HtmlNode {
  nodeName: string;
  children: ArrayLike<HtmlNode>;
  parentNode: HtmlNode | null;
  getAttribute(name: string): string | null;
}

const MOST_COLUMNS = 200;
const MOST_CELLS = 1_000_000;

/** A merged cell is repeated in each row and column that it covers, so that every row can be read alone. */
export function htmlTable(table: HtmlNode, textOf: (cell: HtmlNode) => string): string {
  const rows = childrenOf(table, /^(?:THEAD|TBODY|TFOOT|TR)$/)
    .flatMap((child) => (child.nodeName === "TR" ? [child] : childrenOf(child, /^TR$/)))
    .map((row) => childrenOf(row, /^T[DH]$/));
  const caption = childrenOf(table, /^CAPTION$/).map(textOf);
  const texts = rows.flat().map(textOf);
  // Old pages lay out whole articles with tables, and Word draws a box with one.
  const isLayout =
    rows.every((cells) => cells.length <= 1) ||
    texts.some((text) => /^(?:#+|\| ---) /m.test(text) && text.length > 300);
  if (isLayout) return [...caption, ...texts].join("\n\n");

  const grid: string[][] = rows.map(() => []);
  for (const [index, cells] of rows.entries()) {
    let column = 0;
    for (const cell of cells) {
      while (grid[index]?.[column] !== undefined) column++;
      const width = Math.min(spanOf(cell, "colspan"), MOST_COLUMNS);
      if (rows.length * (column + width) > MOST_CELLS) throw new RangeError("The table is too large.");
      // A cell that is a whole row is a title or a note.
      const isWholeRow = cells.length === 1 && column === 0;
      for (const row of grid.slice(index, index + spanOf(cell, "rowspan"))) {
        for (let offset = 0; offset < width; offset++)
          row[column + offset] = isWholeRow && offset > 0 ? "" : textOf(cell);
      }
      column += width;
    }
  }
  return [...caption, pipeTable(grid)].join("\n\n");
}

function childrenOf(node: HtmlNode, names: RegExp): HtmlNode[] {
  return Array.from(node.children).filter(({ nodeName }) => names.test(nodeName));
}

function spanOf(cell: HtmlNode, attribute: string): number {
  return Math.max(1, Number.parseInt(cell.getAttribute(attribute) ?? "", 10) || 1);
}
