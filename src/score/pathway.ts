import { type Case, referencesOf } from "../benchmark/case.ts";
import type { Judge, Subject } from "../judge/judge.ts";
import { firstDeparture, matchSteps } from "../metrics/matching.ts";
import { type PathwayMetrics, pathwayMetrics } from "../metrics/pathway-metrics.ts";
import { unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";

export interface PathwayScore extends PathwayMetrics {
  /** The case's pathway, or the alternative that is closest to the reply. */
  reference: string[];
  /** The judge's scores: a row for each reference step, a column for each predicted one. */
  scores: number[][];
  /** For each reference step, the predicted step that matches it. */
  matches: (number | null)[];
  /** The reference step at which the model first left the pathway, counted from 0. */
  departure?: number;
}

/** A case with no reference pathway has no such score. */
export async function scorePathway(
  clinicalCase: Case,
  steps: readonly string[],
  judge: Judge,
  kind: Subject["kind"],
): Promise<PathwayScore | undefined> {
  const references = referencesOf(clinicalCase);
  if (references.length === 0) return undefined;
  // Alternatives share most of their steps, so all are judged at once.
  const distinct = unique(references.flat());
  const rows =
    steps.length === 0
      ? distinct.map(() => [])
      : await judge.compare(distinct, steps, { kind, language: clinicalCase.language });
  return references
    .map((reference): PathwayScore => {
      const scores = reference.map((step) => present(rows[distinct.indexOf(step)]));
      const matches = matchSteps(scores, judge.gamma);
      return {
        reference,
        scores,
        matches,
        departure: firstDeparture(matches),
        ...pathwayMetrics(scores, judge),
      };
    })
    .reduce((best, other) => (other.pccDtw < best.pccDtw ? other : best));
}
