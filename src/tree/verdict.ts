import { unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Comparison, Facts, Group, Test, Value, Variables, Verdict } from "./tree.ts";

/** A set of verdicts, as bits. One logic then serves whole patients and the solver's half-made ones. */
export type Verdicts = number;
export const VERDICT_BITS = { yes: 1, no: 2, unknown: 4 } as const;
const { yes: YES, no: NO, unknown: UNKNOWN } = VERDICT_BITS;

/** How a test comes out for a patient. An unknown fact leaves it unknown only if that fact could decide it. */
export function verdictOf(test: Test, facts: Facts, variables: Variables): Verdict {
  const verdicts = verdictsOf(test, facts, variables, UNKNOWN);
  if (verdicts === YES) return "yes";
  return verdicts === NO ? "no" : "unknown";
}

/** Every verdict that is still open when the missing facts may yet take any value. */
export function openVerdicts(test: Test, facts: Facts, variables: Variables): Verdicts {
  return verdictsOf(test, facts, variables, YES | NO | UNKNOWN);
}

function verdictsOf(test: Test, facts: Facts, variables: Variables, ifMissing: Verdicts): Verdicts {
  if ("of" in test) {
    const parts = test.of.map((part) => verdictsOf(part, facts, variables, ifMissing));
    return verdictsOfGroup(test, parts);
  }
  const { when, domain } = present(variables.get(test.variable));
  const exists = when ? verdictsOf(when, facts, variables, ifMissing) : YES;
  // A test of what does not exist fails: a man is not pregnant.
  const otherwise = exists & ~YES;
  if (!(exists & YES)) return otherwise;
  if (!Object.hasOwn(facts, test.variable)) return otherwise | ifMissing;
  const value = facts[test.variable] ?? null;
  // A table may say "n/a" for a number, which is not below every threshold.
  if (value === null || (domain.kind === "number" && Number.isNaN(Number(value)))) return otherwise | UNKNOWN;
  return otherwise | (holds(test, value) ? YES : NO);
}

function verdictsOfGroup({ atLeast }: Group, parts: readonly Verdicts[]): Verdicts {
  const mayBe = (verdicts: Verdicts): number => parts.filter((part) => part & verdicts).length;
  const surelyYes = parts.length - mayBe(NO | UNKNOWN);
  const neverNo = parts.length - mayBe(NO);
  const mayStayOpen = surelyYes < atLeast && mayBe(YES | UNKNOWN) >= atLeast && mayBe(UNKNOWN) > 0;
  return (mayBe(YES) >= atLeast ? YES : 0) | (neverNo < atLeast ? NO : 0) | (mayStayOpen ? UNKNOWN : 0);
}

export function holds({ op, values }: Comparison, value: Value): boolean {
  const [measured, threshold] = [Number(value), Number(values[0])];
  switch (op) {
    case "<":
      return measured < threshold;
    case "<=":
      return measured <= threshold;
    case ">":
      return measured > threshold;
    case ">=":
      return measured >= threshold;
    default:
      // An export may have written a fact as text: "true", or "2".
      return values.includes(value) || values.some((one) => String(one) === String(value));
  }
}

export function comparisonsIn(test: Test): Comparison[] {
  return "of" in test ? test.of.flatMap(comparisonsIn) : [test];
}

/** The comparisons that tests rest on: their own, and those that say whether their variables exist. */
export function comparisonsBehind(tests: readonly Test[], variables: Variables): Comparison[] {
  const found = new Set(tests.flatMap(comparisonsIn));
  // A set's iterator reaches what is added on the way.
  for (const { variable } of found) {
    const when = variables.get(variable)?.when;
    for (const comparison of when ? comparisonsIn(when) : []) found.add(comparison);
  }
  return [...found];
}

export function variablesBehind(tests: readonly Test[], variables: Variables): string[] {
  return unique(comparisonsBehind(tests, variables).map(({ variable }) => variable));
}
