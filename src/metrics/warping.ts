import { at, type Matrix } from "./matrix.ts";

/** The cost per cell of the cheapest warping path through the distances. */
export function warpingCost({ rows, columns, cells }: Matrix): number {
  // A border row and column of infinite cost spare the loop its edge cases.
  const width = columns + 1;
  const cost = new Float64Array((rows + 1) * width).fill(Number.POSITIVE_INFINITY);
  const length = new Float64Array(cost.length);
  cost[0] = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const diagonal = row * width + column;
      const above = diagonal + 1;
      const left = diagonal + width;
      // Ties change the path's length. The published tables prefer above, then left, then the diagonal.
      let best = above;
      if (at(cost, left) < at(cost, best)) best = left;
      if (at(cost, diagonal) < at(cost, best)) best = diagonal;
      cost[left + 1] = at(cost, best) + at(cells, row * columns + column);
      length[left + 1] = at(length, best) + 1;
    }
  }
  return at(cost, cost.length - 1) / at(length, length.length - 1);
}
