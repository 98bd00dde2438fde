/** A dense matrix, row by row. */
export interface Matrix {
  rows: number;
  columns: number;
  cells: Float64Array;
}

/** The cell at `index` of a typed array whose bounds the caller's loop already keeps. */
export function at(cells: ArrayLike<number>, index: number): number {
  return cells[index] as number;
}

/** `1 - clip(score, 0, 1)` for each pair of steps. */
export function distancesOf(scores: readonly (readonly number[])[]): Matrix {
  const columns = scores[0]?.length ?? 0;
  const cells = new Float64Array(scores.length * columns);
  for (const [row, values] of scores.entries()) {
    if (values.length !== columns || !values.every(Number.isFinite)) {
      throw new RangeError(
        `Row ${row} of the scores must hold ${columns} finite numbers, as the first does.`,
      );
    }
    for (const [column, score] of values.entries()) {
      cells[row * columns + column] = 1 - Math.min(1, Math.max(0, score));
    }
  }
  return { rows: scores.length, columns, cells };
}
