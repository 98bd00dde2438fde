import { chunks, getOrSet, groupBy, mean, sum } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import { at } from "./matrix.ts";

export interface Estimate {
  value: number;
  /** The 95% percentile bootstrap interval. */
  interval: [number, number];
}

/** What was drawn with replacement. Cases of one guideline, or of one pathway, are not independent. */
export type ResamplingUnit = "guideline" | "cluster" | "pathway" | "case";

export interface Origin {
  guideline?: string;
  cluster?: string;
  pathway?: string;
}

/** One case's measurements. One that does not apply to it is left out. */
export interface Observation<Name extends string> extends Origin {
  values: Partial<Record<Name, number>>;
  /** How much each counts in its mean, if not 1. */
  weights?: Partial<Record<Name, number>>;
}

const RESAMPLES = 10_000;
const LEAST_CLUSTERS = 20;

/** The largest unit of which there are enough to resample. */
export function resamplingUnit(origins: readonly Origin[]): ResamplingUnit {
  const isPlentiful = (unit: keyof Origin): boolean =>
    new Set(origins.flatMap((origin) => origin[unit] ?? [])).size >= LEAST_CLUSTERS;
  return (["guideline", "cluster", "pathway"] as const).find(isPlentiful) ?? "case";
}

/** The mean of each of these measurements that any case has. They share their resamples, since drawing is
 *  most of the work. A case that has no such `unit` is a cluster by itself. */
export function estimateMeans<Name extends string>(
  observations: readonly Observation<Name>[],
  names: readonly Name[],
  unit: ResamplingUnit = resamplingUnit(observations),
): Partial<Record<Name, Estimate>> {
  const measured = names.filter((name) => observations.some(({ values }) => values[name] !== undefined));
  const clusters = clustersOf(observations, unit);
  const talliesOf = (name: Name): Tally[] => clusters.map((cluster) => tallyOf(cluster, name));
  const sums = resampledSums(
    measured
      .map(talliesOf)
      .flatMap((tallies) => [tallies.map(({ total }) => total), tallies.map(({ weight }) => weight)]),
  );
  const estimates = measured.map((name, index) => {
    const { total, weight } = tallyOf(observations, name);
    return [
      name,
      { value: total / weight, interval: intervalOf(present(sums[2 * index]), present(sums[2 * index + 1])) },
    ];
  });
  return Object.fromEntries(estimates);
}

/** One measurement, added up within each cluster. */
export interface ClusterSums {
  totals: readonly number[];
  weights: readonly number[];
}

/** The mean of one model's measurement less another's, over several seeds of each. Seeds are resampled as well as
 *  clusters (Sellam and others, arXiv 2106.16163), since more cases cannot make up for an unlucky seed. */
export function estimateDifference(seeds: readonly (readonly [ClusterSums, ClusterSums])[]): Estimate {
  const columns = seeds.flat().flatMap(({ totals, weights }) => [totals, weights]);
  const differences = (sums: readonly number[]): number[] =>
    chunks(sums, 4).map((four) => at(four, 0) / at(four, 1) - at(four, 2) / at(four, 3));
  const resampled = resampledSums(columns);
  const random = new Random("bootstrap", "seeds");
  const means = Float64Array.from({ length: RESAMPLES }, (_, resample) => {
    const bySeed = differences(resampled.map((sums) => at(sums, resample)));
    return mean(bySeed.map(() => random.pick(bySeed)));
  });
  return { value: mean(differences(columns.map(sum))), interval: middleOf(means) };
}

export function clustersOf<One extends Origin>(observations: readonly One[], unit: ResamplingUnit): One[][] {
  return [...groupBy(observations, (one) => (unit === "case" ? one : (one[unit] ?? one))).values()];
}

interface Tally {
  total: number;
  weight: number;
}

export function tallyOf<Name extends string>(observations: readonly Observation<Name>[], name: Name): Tally {
  const tally = { total: 0, weight: 0 };
  for (const { values, weights } of observations) {
    const [value, weight] = [values[name], weights?.[name] ?? 1];
    if (value === undefined) continue;
    tally.total += value * weight;
    tally.weight += weight;
  }
  return tally;
}

function intervalOf(totals: Float64Array, weights: Float64Array): Estimate["interval"] {
  return middleOf(totals.map((total, index) => total / at(weights, index)));
}

function middleOf(means: Float64Array): Estimate["interval"] {
  // A resample can miss every case that has this measurement.
  const sorted = means.filter(Number.isFinite).sort();
  const tail = Math.floor(sorted.length * 0.025);
  return [at(sorted, tail), at(sorted, sorted.length - 1 - tail)];
}

/** For each column, its sum in each resample of the rows. Equal rows and equal columns, which are common, are
 *  added up once. */
function resampledSums(columns: readonly (readonly number[])[]): Float64Array[] {
  const byColumn = kindsOf(columns);
  const byRow = kindsOf(
    (columns[0] ?? []).map((_, row) => byColumn.distinct.map((column) => at(column, row))),
  );
  const work = byColumn.distinct.map((_, column) => ({
    values: Float64Array.from(byRow.distinct, (row) => at(row, column)),
    sums: new Float64Array(RESAMPLES),
  }));
  const random = new Random("bootstrap");
  const counts = new Int32Array(byRow.distinct.length);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    draw(byRow.kinds, counts.fill(0), random);
    for (const { values, sums } of work) sums[resample] = dot(values, counts);
  }
  return Array.from(byColumn.kinds, (kind) => present(work[kind]).sums);
}

/** The distinct lists, and which of them each list is. */
function kindsOf(lists: readonly (readonly number[])[]): {
  distinct: (readonly number[])[];
  kinds: Int32Array;
} {
  const known = new Map<string, number>();
  const distinct: (readonly number[])[] = [];
  const kinds = Int32Array.from(lists, (list) => getOrSet(known, list.join(), () => distinct.push(list) - 1));
  return { distinct, kinds };
}

function draw(kinds: Int32Array, counts: Int32Array, random: Random): void {
  for (let left = kinds.length; left > 0; left--) {
    const kind = kinds[random.below(kinds.length)] as number;
    counts[kind] = (counts[kind] as number) + 1;
  }
}

function dot(a: Float64Array, b: Int32Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] as number) * (b[index] as number);
  return total;
}
