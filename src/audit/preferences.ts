import type { Judge } from "../judge/judge.ts";
import { estimateShare } from "../metrics/agreement.ts";
import type { Estimate } from "../metrics/bootstrap.ts";
import { type PathwayMetrics, pathwayMetrics } from "../metrics/pathway-metrics.ts";
import { allSettled } from "../support/pool.ts";
import { closeness, PATHWAY_METRICS, type PathwayMetricName } from "./closeness.ts";
import { type PreferenceLabel, subjectOf } from "./labels.ts";

export interface ScoredPreference {
  preferred: PathwayMetrics;
  other: PathwayMetrics;
}

export interface PreferenceAudit {
  metric: PathwayMetricName;
  preferences: number;
  /** How often the metric prefers the same flow. Where it prefers neither it earns a half, as a coin would. */
  agreement: Estimate;
  /** The preferences in which it scores both flows alike. */
  undecided: number;
}

/** The label must name one of its two flows. */
export async function scorePreference(label: PreferenceLabel, judge: Judge): Promise<ScoredPreference> {
  const { reference, preferred } = label;
  async function metricsOf(steps: readonly string[]): Promise<PathwayMetrics> {
    const scores =
      steps.length === 0 ? reference.map(() => []) : await judge.compare(reference, steps, subjectOf(label));
    return pathwayMetrics(scores, judge);
  }
  const [a, b] = await allSettled([metricsOf(label.a), metricsOf(label.b)]);
  return preferred === "a" ? { preferred: a, other: b } : { preferred: b, other: a };
}

export function auditPreferences(preferences: readonly ScoredPreference[]): PreferenceAudit[] {
  if (preferences.length === 0) return [];
  return PATHWAY_METRICS.map((metric) => {
    const signs = preferences.map(({ preferred, other }) =>
      Math.sign(closeness(preferred, metric) - closeness(other, metric)),
    );
    return {
      metric,
      preferences: signs.length,
      agreement: estimateShare(signs.map((sign) => (sign + 1) / 2)),
      undecided: signs.filter((sign) => sign === 0).length,
    };
  });
}
