import { groupBy, sum } from "../support/collections.ts";
import { Random } from "../support/random.ts";
import { at } from "./matrix.ts";

export interface Estimate {
  value: number;
  /** The 95% percentile bootstrap interval. */
  interval: [number, number];
}

/** What was drawn with replacement. Cases of one guideline, or of one pathway, are not independent. */
export type ResamplingUnit = "guideline" | "pathway" | "case";

export interface Origin {
  guideline?: string;
  pathway?: string;
}

const RESAMPLES = 10_000;
const LEAST_CLUSTERS = 20;

/** The largest unit of which there are enough to resample. */
export function resamplingUnit(origins: readonly Origin[]): ResamplingUnit {
  const isPlentiful = (unit: keyof Origin): boolean =>
    new Set(origins.flatMap((origin) => origin[unit] ?? [])).size >= LEAST_CLUSTERS;
  return (["guideline", "pathway"] as const).find(isPlentiful) ?? "case";
}

/** The mean of one or more observations. One that has no such unit is a cluster by itself. */
export function estimateMean(
  observations: readonly (Origin & { value: number })[],
  unit: ResamplingUnit,
): Estimate {
  const clusters = [...groupBy(observations, (one) => (unit === "case" ? one : (one[unit] ?? one))).values()];
  const totals = Float64Array.from(clusters, (cluster) => sum(cluster.map((one) => one.value)));
  const sizes = Float64Array.from(clusters, (cluster) => cluster.length);
  const random = new Random("bootstrap");
  const means = new Float64Array(RESAMPLES);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    let total = 0;
    let size = 0;
    for (let draw = 0; draw < clusters.length; draw++) {
      const cluster = random.below(clusters.length);
      total += at(totals, cluster);
      size += at(sizes, cluster);
    }
    means[resample] = total / size;
  }
  means.sort();
  const tail = RESAMPLES * 0.025;
  return {
    value: sum(totals) / observations.length,
    interval: [at(means, tail), at(means, RESAMPLES - 1 - tail)],
  };
}
