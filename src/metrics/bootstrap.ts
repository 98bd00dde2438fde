import { getOrSet, groupBy, sum } from "../support/collections.ts";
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
  /** For each measurement in turn, its total and its weight. */
  const tallyOf = (cluster: readonly Observation<Name>[]): number[] =>
    measured.flatMap((name) => {
      const found = cluster.filter(({ values }) => values[name] !== undefined);
      const weightOf = ({ weights }: Observation<Name>): number => weights?.[name] ?? 1;
      return [sum(found.map((one) => (one.values[name] ?? 0) * weightOf(one))), sum(found.map(weightOf))];
    });
  const clusters = groupBy(observations, (one) => (unit === "case" ? one : (one[unit] ?? one)));
  const resamples = resampledSums([...clusters.values()].map(tallyOf));
  const whole = tallyOf(observations);
  const estimates = measured.map((name, index) => {
    const meanOf = (tally: ArrayLike<number>): number => at(tally, 2 * index) / at(tally, 2 * index + 1);
    // A resample can miss every case that has this measurement.
    const means = Float64Array.from(resamples.map(meanOf).filter(Number.isFinite)).sort();
    const tail = Math.floor(means.length * 0.025);
    return [name, { value: meanOf(whole), interval: [at(means, tail), at(means, means.length - 1 - tail)] }];
  });
  return Object.fromEntries(estimates);
}

/** The column sums of each resample of these rows. Equal rows, which are common, are added up once. */
function resampledSums(rows: readonly (readonly number[])[]): number[][] {
  const kinds = new Map<string, number>();
  const distinct: (readonly number[])[] = [];
  const kindOfRow = Int32Array.from(rows, (row) => getOrSet(kinds, row.join(), () => distinct.push(row) - 1));
  const columns = (rows[0] ?? []).map((_, column) => Float64Array.from(distinct, (row) => at(row, column)));
  const random = new Random("bootstrap");
  const counts = new Float64Array(distinct.length);
  return Array.from({ length: RESAMPLES }, () => {
    counts.fill(0);
    for (let draw = 0; draw < rows.length; draw++) {
      const kind = kindOfRow[random.below(rows.length)] as number;
      counts[kind] = (counts[kind] as number) + 1;
    }
    return columns.map((column) => dot(column, counts));
  });
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] as number) * (b[index] as number);
  return total;
}
