import { groupBy, unique } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import { type Case, pathwayKeyOf, patientKeyOf, type Split } from "./case.ts";

export const SPLIT_UNITS = ["patient", "pathway", "guideline"] as const;

export interface SplitSettings {
  /** What stays whole on one side. */
  splitBy: (typeof SPLIT_UNITS)[number];
  testShare: number;
  seed: number;
}

/** Gives each case a split. Whatever the unit, the same facts are never on both sides, and nor are twins. A case
 *  that is `settled` keeps its side, and draws its unit there. */
export function splitCases(
  cases: readonly Case[],
  { splitBy, testShare, seed }: SplitSettings,
  settled: (one: Case) => Split | undefined = () => undefined,
): Case[] {
  const pathwayOf = (one: Case): string => pathwayKeyOf(one) ?? one.outcome;
  const guidelineOf = (one: Case): string | undefined => one.guideline ?? one.tree ?? one.cluster;
  const unitOf = { patient: patientKeyOf, pathway: pathwayOf, guideline: guidelineOf }[splitBy];
  // Units are dealt out within each of the next larger ones, so that both sides see all of those.
  const stratumOf = { patient: pathwayOf, pathway: guidelineOf, guideline: () => "" }[splitBy];

  const twinsOf = (one: Case): unknown =>
    one.pair === undefined ? one : [one.id, one.pair].sort().join("\n");

  const units = joined(cases, [unitOf, patientKeyOf, twinsOf]);
  const wantsBothSides = testShare > 0 && testShare < 1;
  if (wantsBothSides && units.length < 2) {
    throw new InputError({
      problem: `A split by ${splitBy} needs two that share no patient, and there is only one.`,
      fix: "Add another tree, or change --split-by or --test-share.",
    });
  }

  const random = new Random(seed, "split");
  const strata = groupBy(random.shuffled(units), (unit) => stratumOf(present(unit[0])));
  const share = wantsBothSides
    ? Math.min(Math.max(testShare, 1 / units.length), 1 - 1 / units.length)
    : testShare;
  const splits = new Map<Case, Split>();
  const sideOf = (unit: readonly Case[]): Split | undefined => unit.map(settled).find(Boolean);
  const inTurn = [...strata.values()].flat().sort((a, b) => Number(!sideOf(a)) - Number(!sideOf(b)));
  let tests = 0;
  for (const [index, unit] of inTurn.entries()) {
    const side = sideOf(unit) ?? (Math.round((index + 1) * share) > tests ? "test" : "train");
    tests += Number(side === "test");
    for (const one of unit) splits.set(one, settled(one) ?? side);
  }
  return cases.map((one) => ({ ...one, split: splits.get(one) }));
}

/** `splitCases`, with a validation split then drawn in the same way from what was left for training. */
export function splitThreeWays(
  cases: readonly Case[],
  settings: SplitSettings & { validationShare: number },
): Case[] {
  const { testShare, validationShare } = settings;
  const drawn = splitCases(cases, settings);
  if (validationShare === 0) return drawn;
  const rest = drawn.filter(({ split }) => split === "train");
  const again = splitCases(rest, { ...settings, testShare: validationShare / (1 - testShare) });
  const held = new Set(rest.filter((_, index) => again[index]?.split === "test"));
  return drawn.map((one) => (held.has(one) ? { ...one, split: "validation" } : one));
}

/** The groups that form when cases that agree on any one key go together. */
function joined(cases: readonly Case[], keys: readonly ((one: Case) => unknown)[]): Case[][] {
  const groupOf = new Map(cases.map((one) => [one, [one]]));
  for (const alike of keys.flatMap((keyOf) => [...groupBy(cases, keyOf).values()])) {
    const groups = unique(alike.map((one) => present(groupOf.get(one))));
    if (groups.length === 1) continue;
    const merged = groups.flat();
    for (const one of merged) groupOf.set(one, merged);
  }
  return unique(groupOf.values());
}
