import type { PathwayMetrics } from "../metrics/pathway-metrics.ts";

export const PATHWAY_METRICS = ["pccDtw", "pccOt", "pcsLnds"] as const;
export type PathwayMetricName = (typeof PATHWAY_METRICS)[number];

/** A metric turned so that higher is closer, and rounded so that rounding errors break no tie. */
export function closeness(metrics: Omit<PathwayMetrics, "deviations">, name: PathwayMetricName): number {
  return Number((name === "pcsLnds" ? metrics[name] : 1 - metrics[name]).toFixed(9));
}
