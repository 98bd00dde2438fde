import { largest } from "../support/collections.ts";

export type Deviations = Record<"omission" | "skipping" | "reversal" | "redundancy", number>;

/** A mean of ratings can fall a rounding error short of the threshold that it equals. */
export function reaches(score: number, gamma: number): boolean {
  return score >= gamma - 1e-9;
}

/** For each reference step, the predicted step that scores best (the first, on a tie), if it reaches `gamma`. */
export function matchSteps(scores: readonly (readonly number[])[], gamma: number): (number | null)[] {
  return scores.map((row) => {
    const best = largest(row);
    return reaches(best, gamma) ? row.indexOf(best) : null;
  });
}

/** The length of the longest non-decreasing subsequence of the matches. */
export function matchesInOrder(matches: readonly (number | null)[]): number {
  const smallestEnds: number[] = [];
  for (const match of matches) {
    if (match === null) continue;
    const firstLarger = smallestEnds.findIndex((end) => end > match);
    smallestEnds[firstLarger === -1 ? smallestEnds.length : firstLarger] = match;
  }
  return smallestEnds.length;
}

export function deviationsOf(matches: readonly (number | null)[], predictedSteps: number): Deviations {
  const matched = matches.filter((match) => match !== null);
  const throughLastMatch = matches.findLastIndex((match) => match !== null) + 1;
  return {
    omission: matches.length - throughLastMatch,
    skipping: throughLastMatch - matched.length,
    reversal: matched.length - matchesInOrder(matches),
    redundancy: predictedSteps - new Set(matched).size,
  };
}

/** The first reference step that was left out, or that a later one came before. */
export function firstDeparture(matches: readonly (number | null)[]): number | undefined {
  const index = matches.findIndex(
    (match, step) =>
      match === null || matches.slice(step + 1).some((later) => later !== null && later < match),
  );
  return index === -1 ? undefined : index;
}
