import { mean, sum } from "../support/collections.ts";
import { at } from "./matrix.ts";

export interface Correlation {
  pearson: number;
  spearman: number;
  /** Kendall's tau-b. */
  kendall: number;
}

type Series = readonly number[];

/** A series that never varies correlates with nothing. */
export function correlation(first: Series, second: Series): Correlation | undefined {
  if (!varies(first) || !varies(second)) return undefined;
  const [firstRanks, secondRanks] = [ranksOf(first), ranksOf(second)];
  return {
    pearson: pearson(first, second),
    spearman: pearson(firstRanks, secondRanks),
    kendall: tauB(firstRanks, secondRanks),
  };
}

/** Kendall's W, corrected for ties: 1 if all the series put the items in one order. */
export function concordance(series: readonly Series[]): number | undefined {
  if (series.length < 2 || !series.every(varies)) return undefined;
  const deviations = series.map((values) => centred(ranksOf(values)));
  const totals = deviations.reduce((total, one) => total.map((value, item) => value + at(one, item)));
  return dot(totals, totals) / (series.length * sum(deviations.map((one) => dot(one, one))));
}

function varies(values: Series): boolean {
  return values.some((value) => value !== values[0]);
}

/** From 1. Equal values share the mean of their ranks. */
function ranksOf(values: Series): number[] {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map<number, number>();
  let start = 0;
  for (const [index, value] of sorted.entries()) {
    if (value !== sorted[start]) start = index;
    rankOf.set(value, (start + index) / 2 + 1);
  }
  return values.map((value) => rankOf.get(value) as number);
}

function pearson(first: Series, second: Series): number {
  const [x, y] = [centred(first), centred(second)];
  return Math.max(-1, Math.min(1, dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y))));
}

/** Counts pairs by sorting, since a large run has hundreds of millions of them. */
function tauB(first: Series, second: Series): number {
  const order = [...first.keys()].sort(
    (a, b) => at(first, a) - at(first, b) || at(second, a) - at(second, b),
  );
  const discordant = inversionsIn(order.map((item) => at(second, item)));
  const all = (first.length * (first.length - 1)) / 2;
  const [tiedInFirst, tiedInSecond] = [tiedPairs(first), tiedPairs(second)];
  const tiedInBoth = tiedPairs(first.map((rank, item) => `${rank} ${second[item]}`));
  const concordant = all - tiedInFirst - tiedInSecond + tiedInBoth - discordant;
  return (concordant - discordant) / Math.sqrt((all - tiedInFirst) * (all - tiedInSecond));
}

function tiedPairs(values: readonly unknown[]): number {
  const counts = new Map<unknown, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return sum([...counts.values()].map((count) => (count * (count - 1)) / 2));
}

/** The pairs in which the higher rank comes first. A Fenwick tree counts the ranks seen so far. */
function inversionsIn(ranks: Series): number {
  const tree = new Uint32Array(ranks.length + 1);
  let inversions = 0;
  for (const [seen, rank] of ranks.entries()) {
    inversions += seen;
    // Distinct ranks are at least 1 apart, so rounding down keeps them distinct.
    for (let node = Math.floor(rank); node > 0; node -= node & -node) inversions -= at(tree, node);
    for (let node = Math.floor(rank); node < tree.length; node += node & -node)
      tree[node] = at(tree, node) + 1;
  }
  return inversions;
}

function centred(values: Series): number[] {
  const middle = mean(values);
  return values.map((value) => value - middle);
}

function dot(first: Series, second: Series): number {
  return sum(first.map((value, index) => value * at(second, index)));
}
