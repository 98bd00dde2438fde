import type { Judge } from "../judge/judge.ts";
import { type Agreement, agreementOf, type BestGamma, bestGamma } from "../metrics/agreement.ts";
import { type Correlation, correlation } from "../metrics/correlation.ts";
import { reaches } from "../metrics/matching.ts";
import { groupBy } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { type PairLabel, subjectOf } from "./labels.ts";

export interface ScoredPair {
  label: PairLabel;
  score: number;
}

export interface PairAudit {
  /** "all", or a subject and a language, such as "steps, en". */
  group: string;
  /** Of the pairs that are labelled with `isMatch`, at the judge's own threshold. */
  matching?: Agreement & { pairs: number; matches: number; best?: BestGamma };
  /** Of the pairs that are labelled with a `score`. */
  graded?: Partial<Correlation> & { pairs: number };
}

export async function scoreLabelledPair(label: PairLabel, judge: Judge): Promise<ScoredPair> {
  const scores = await judge.compare([label.reference], [label.predicted], subjectOf(label));
  return { label, score: present(scores[0]?.[0]) };
}

/** All the pairs, and then each subject and language if there are several. */
export function auditPairs(pairs: readonly ScoredPair[], judge: Judge): PairAudit[] {
  if (pairs.length === 0) return [];
  const groups = [...groupBy(pairs, ({ label }) => `${label.subject}, ${subjectOf(label).language}`)];
  const parts = groups.length > 1 ? groups.sort(([a], [b]) => a.localeCompare(b)) : [];
  return [["all", pairs] as const, ...parts].map(([group, members]) => ({
    group,
    matching: matchingOf(members, judge),
    graded: gradedOf(members),
  }));
}

function matchingOf(pairs: readonly ScoredPair[], judge: Judge): PairAudit["matching"] {
  const decisions = pairs.flatMap(({ label: { isMatch, subject }, score }) => {
    const own = subject === "outcomes" ? judge.outcomeGamma : undefined;
    const isAccepted = reaches(score, own ?? judge.gamma);
    return isMatch === undefined ? [] : { isMatch, isAccepted, score, followsGamma: own === undefined };
  });
  if (decisions.length === 0) return undefined;
  return {
    pairs: decisions.length,
    matches: decisions.filter(({ isMatch }) => isMatch).length,
    ...agreementOf(decisions),
    best: bestGamma(decisions.filter(({ followsGamma }) => followsGamma)),
  };
}

function gradedOf(pairs: readonly ScoredPair[]): PairAudit["graded"] {
  const graded = pairs.filter(({ label }) => label.score !== undefined);
  if (graded.length === 0) return undefined;
  const grades = graded.map(({ label }) => present(label.score));
  const scores = graded.map(({ score }) => score);
  return { pairs: graded.length, ...correlation(grades, scores) };
}
