import { IS_HIGHER_BETTER, type MetricName } from "../evaluate/metric-names.ts";
import type { Estimate } from "../metrics/bootstrap.ts";

export function metricLabel(name: MetricName): string {
  return `${name} ${IS_HIGHER_BETTER[name] ? "↑" : "↓"}`;
}

export function estimateText(estimate: Estimate | undefined, { isSigned = false } = {}): string {
  if (estimate === undefined) return "-";
  const shown = (value: number, digits: number): string =>
    (isSigned && value >= 0 ? "+" : "") + value.toFixed(digits);
  return `${shown(estimate.value, 3)} [${estimate.interval.map((end) => shown(end, 2)).join(", ")}]`;
}
