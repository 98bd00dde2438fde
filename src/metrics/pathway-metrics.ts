import { type Deviations, deviationsOf, matchesInOrder, matchSteps } from "./matching.ts";
import { distancesOf } from "./matrix.ts";
import { transportCost } from "./transport.ts";
import { warpingCost } from "./warping.ts";

export interface PathwayMetrics {
  /** Pathway cost by dynamic time warping. Lower is better. */
  pccDtw: number;
  /** Pathway cost by optimal transport. Lower is better. */
  pccOt: number;
  /** The share of reference steps matched in order. Higher is better. */
  pcsLnds: number;
  deviations: Deviations;
}

export interface PathwayMetricOptions {
  /** The least score that counts as a match. Default 0.5. */
  gamma?: number;
  /** The weight of position in `pccOt`. Default 0.2. */
  beta?: number;
}

/** `scores` has a row for each reference step and a column for each predicted one. A reply with no steps
 *  has empty rows, and scores the worst values. */
export function pathwayMetrics(
  scores: readonly (readonly number[])[],
  { gamma = 0.5, beta = 0.2 }: PathwayMetricOptions = {},
): PathwayMetrics {
  if (scores.length === 0) throw new RangeError("The scores need a row for at least one reference step.");
  const distances = distancesOf(scores);
  const matches = matchSteps(scores, gamma);
  const isEmpty = distances.columns === 0;
  return {
    pccDtw: isEmpty ? 1 : warpingCost(distances),
    pccOt: isEmpty ? 1 : transportCost(distances, beta),
    pcsLnds: matchesInOrder(matches) / scores.length,
    deviations: deviationsOf(matches, distances.columns),
  };
}
