import { at, type Matrix } from "./matrix.ts";

const ENTROPY_WEIGHT = 0.2;
const MARGINAL_WEIGHT = 1;
const EXPONENT = MARGINAL_WEIGHT / (MARGINAL_WEIGHT + ENTROPY_WEIGHT);
const TOLERANCE = 1e-9;
const MOST_ROUNDS = 3000;

/** The cost per unit of mass of unbalanced optimal transport, by Sinkhorn scaling. The whole cost is divided
 *  by `1 + beta`, as in the MEGA-CDP paper; its toolkit divides the position term alone. */
export function transportCost({ rows, columns, cells }: Matrix, beta: number): number {
  const cost = new Float64Array(cells.length);
  const kernel = new Float64Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) {
    const offset = (Math.floor(cell / columns) + 0.5) / rows - ((cell % columns) + 0.5) / columns;
    cost[cell] = (at(cells, cell) + beta * Math.abs(offset)) / (1 + beta);
    kernel[cell] = Math.exp(-at(cost, cell) / ENTROPY_WEIGHT) / (rows * columns);
  }
  const u = new Float64Array(rows).fill(1);
  const v = new Float64Array(columns).fill(1);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const change = Math.max(rescale(u, v, kernel, columns, 1), rescale(v, u, kernel, 1, columns));
    if (change < TOLERANCE) break;
  }

  let moved = 0;
  let paid = 0;
  for (let cell = 0; cell < kernel.length; cell++) {
    const mass = at(u, Math.floor(cell / columns)) * at(kernel, cell) * at(v, cell % columns);
    moved += mass;
    paid += mass * at(cost, cell);
  }
  return paid / moved;
}

/** Updates one side's scaling against the other's, and gives the relative change in its proportions. Its overall
 *  size takes most of the rounds to settle, and cancels out of a cost per unit of mass. */
function rescale(
  side: Float64Array,
  other: Float64Array,
  kernel: Float64Array,
  sideStride: number,
  otherStride: number,
): number {
  let least = Number.POSITIVE_INFINITY;
  let most = 0;
  for (let i = 0; i < side.length; i++) {
    let received = 0;
    for (let j = 0; j < other.length; j++) {
      received += at(kernel, i * sideStride + j * otherStride) * at(other, j);
    }
    const scale = Math.exp(-EXPONENT * Math.log(side.length * received));
    least = Math.min(least, scale / at(side, i));
    most = Math.max(most, scale / at(side, i));
    side[i] = scale;
  }
  return most / least - 1;
}
