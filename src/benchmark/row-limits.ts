import { LIMITS, overLimit } from "../support/limits.ts";

export const AS_JSON_LINES = "Split it, or save it as JSON Lines.";

export function checkRowCount(file: string, rows: number): void {
  if (rows > LIMITS.rows) throw overLimit(file, `It has at least ${rows} rows`, LIMITS.rows);
}

export function checkCellCount(file: string, cells: number): void {
  if (cells <= LIMITS.cells) return;
  const fix = "Delete the stray cells to the right of the table and below it, or split it.";
  throw overLimit(file, `Its rows and columns span at least ${cells} cells`, LIMITS.cells, fix);
}
