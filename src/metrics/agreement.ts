import { largest } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { type Estimate, estimateMeans } from "./bootstrap.ts";
import { reaches } from "./matching.ts";
import { at } from "./matrix.ts";

/** What a person said of a pair, and what a judge said. */
export interface Decision {
  isMatch: boolean;
  isAccepted: boolean;
}

/** A ratio with nothing under the line is left out. */
export interface Agreement {
  /** The share of pairs on which the two agree. */
  agreement: Estimate;
  /** Cohen's kappa: agreement beyond what chance would give. */
  kappa?: number;
  precision?: number;
  recall?: number;
  /** The share of non-matches that the judge accepts. */
  falseAcceptance?: number;
  f1?: number;
}

export interface BestGamma {
  gamma: number;
  f1: number;
  /** The thresholds around it whose F1 is nearly as high. */
  stable: [number, number];
}

const THRESHOLDS = Array.from({ length: 100 }, (_, index) => (index + 1) / 100);
const STABLE_F1_LOSS = 0.02;

export function agreementOf(decisions: readonly Decision[]): Agreement {
  const { matches, accepted, both } = countsOf(decisions);
  const all = decisions.length;
  const byChance = matches * accepted + (all - matches) * (all - accepted);
  return {
    agreement: estimateShare(decisions.map(({ isMatch, isAccepted }) => Number(isMatch === isAccepted))),
    kappa: ratio(all * (all - matches - accepted + 2 * both) - byChance, all * all - byChance),
    precision: ratio(both, accepted),
    recall: ratio(both, matches),
    falseAcceptance: ratio(accepted - both, all - matches),
    f1: f1Of(decisions),
  };
}

export function estimateShare(shares: readonly number[]): Estimate {
  const observations = shares.map((share) => ({ values: { share } }));
  return present(estimateMeans(observations, ["share"]).share);
}

/** Sweeps evenly spaced thresholds, as MEGA-CDP does. Of several that share the peak it takes the middle one,
 *  which is farthest from the pairs on each side. There is none without both matches and non-matches. */
export function bestGamma(pairs: readonly { isMatch: boolean; score: number }[]): BestGamma | undefined {
  const f1s = THRESHOLDS.map(
    (gamma) => f1Of(pairs.map(({ isMatch, score }) => ({ isMatch, isAccepted: reaches(score, gamma) }))) ?? 0,
  );
  const f1 = largest(f1s);
  if (f1 === 0 || pairs.every(({ isMatch }) => isMatch)) return undefined;
  const peaks = [...f1s.keys()].filter((index) => f1s[index] === f1);
  const peak = at(peaks, Math.floor(peaks.length / 2));
  const isLow = (value: number): boolean => !reaches(value, f1 - STABLE_F1_LOSS);
  const first = f1s.slice(0, peak).findLastIndex(isLow) + 1;
  const last = peak + [...f1s.slice(peak), Number.NEGATIVE_INFINITY].findIndex(isLow) - 1;
  return { gamma: at(THRESHOLDS, peak), f1, stable: [at(THRESHOLDS, first), at(THRESHOLDS, last)] };
}

function f1Of(decisions: readonly Decision[]): number | undefined {
  const { matches, accepted, both } = countsOf(decisions);
  return ratio(2 * both, matches + accepted);
}

function countsOf(decisions: readonly Decision[]): Record<"matches" | "accepted" | "both", number> {
  return {
    matches: decisions.filter(({ isMatch }) => isMatch).length,
    accepted: decisions.filter(({ isAccepted }) => isAccepted).length,
    both: decisions.filter(({ isMatch, isAccepted }) => isMatch && isAccepted).length,
  };
}

function ratio(part: number, whole: number): number | undefined {
  return whole === 0 ? undefined : part / whole;
}
