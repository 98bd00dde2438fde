import type { Judge } from "../judge/judge.ts";
import { lexicalJudge, lexicalScores } from "../judge/lexical.ts";
import { matchSteps, reaches } from "../metrics/matching.ts";
import { largest, mean, unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Language } from "../support/language.ts";
import { coverageOf, overlapOf, wordsOf } from "./words.ts";

export type Steps = readonly string[];

/** How rewards compare flows. Both measures run from 0 to 1. */
export interface Matcher {
  /** The share of the reference's steps that the flow mentions. */
  coverage(reference: Steps, flow: Steps): number;
  /** The paper's `J`: what the two have in common, as a share of what either has. */
  overlap(proposal: Steps, flow: Steps): number;
}

export const wordMatcher: Matcher = {
  coverage: (reference, flow) => coverageOf(reference, wordsOf(flow)),
  overlap: (proposal, flow) => overlapOf(wordsOf(proposal), wordsOf(flow)),
};

/** `judgedMatcher` gives the same results under the lexical judge, and reads each step only once. */
export const clinicalMatcher: Matcher = stepMatcher(lexicalScores, lexicalJudge.gamma);

/** A matcher that can only hold these flows against these standards, whose steps the judge scores all at once. */
export async function judgedMatcher(
  judge: Judge,
  standards: readonly Steps[],
  flows: readonly Steps[],
  language: Language,
): Promise<Matcher> {
  const [rows, columns] = [unique(standards.flat()), unique(flows.flat())];
  const scores =
    rows.length * columns.length === 0 ? [] : await judge.compare(rows, columns, { kind: "steps", language });
  return stepMatcher(
    (standard, flow) =>
      standard.map((row) =>
        flow.map((column) => present(scores[rows.indexOf(row)]?.[columns.indexOf(column)])),
      ),
    judge.gamma,
  );
}

/** Any of a case's references is a valid one. */
export function bestCoverage(matcher: Matcher, references: readonly Steps[], flow: Steps): number {
  return largest(
    references.map((reference) => matcher.coverage(reference, flow)),
    0,
  );
}

/** Compares whole steps by a judge's scores, in place of sets of words. */
function stepMatcher(scoresOf: (rows: Steps, columns: Steps) => number[][], gamma: number): Matcher {
  return {
    coverage: (reference, flow) =>
      reference.length === 0
        ? 0
        : mean(matchSteps(scoresOf(reference, flow), gamma).map((match) => Number(match !== null))),
    overlap(proposal, flow) {
      const shared = pairedScore(scoresOf(proposal, flow), gamma);
      return shared === 0 ? 0 : shared / (proposal.length + flow.length - shared);
    },
  };
}

/** Steps are paired one to one, best first, so that saying a step twice earns nothing more. */
function pairedScore(scores: readonly (readonly number[])[], gamma: number): number {
  const pairs = scores.flatMap((line, row) => line.map((score, column) => ({ row, column, score })));
  const [rows, columns] = [new Set<number>(), new Set<number>()];
  let total = 0;
  for (const { row, column, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (!reaches(score, gamma) || rows.has(row) || columns.has(column)) continue;
    rows.add(row);
    columns.add(column);
    total += score;
  }
  return total;
}
