import { groupBy } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import type { Random } from "../support/random.ts";
import type { Facts, Test, Value, Variables, Verdict } from "./tree.ts";
import { distinctValues } from "./values.ts";
import { comparisonsBehind, openVerdicts, VERDICT_BITS, variablesBehind } from "./verdict.ts";

/** A test, and the way it has to come out. */
export interface Demand {
  test: Test;
  verdict: Verdict;
}

interface Constraint extends Demand {
  names: readonly string[];
}

const MOST_TRIALS = 200_000;

/** Random facts that meet every demand, or nothing if no patient can. The search is complete, so "nothing"
 *  is a proof. Variables that make no difference are left out. */
export function solve(demands: readonly Demand[], variables: Variables, random: Random): Facts | undefined {
  const constraints = demands.map((demand) => ({
    ...demand,
    names: random.shuffled(variablesBehind([demand.test], variables)),
  }));
  const candidates = candidatesFor(constraints, variables, random);
  const facts: Record<string, Value | null> = {};
  let trials = 0;

  function search(unmet: readonly Constraint[]): boolean {
    if (++trials > MOST_TRIALS) {
      throw new InputError({
        problem: "The tests on this pathway share too many variables to be solved.",
        fix: "Replace a long group of tests by one variable that holds its count.",
      });
    }
    const open: Constraint[] = [];
    for (const constraint of unmet) {
      const verdicts = openVerdicts(constraint.test, facts, variables);
      if (!(verdicts & VERDICT_BITS[constraint.verdict])) return false;
      if (verdicts !== VERDICT_BITS[constraint.verdict]) open.push(constraint);
    }
    // The tightest constraint goes first, so that a dead end shows early.
    const [name] =
      open
        .map(({ names }) => names.filter((other) => !Object.hasOwn(facts, other)))
        .sort((a, b) => a.length - b.length)[0] ?? [];
    if (name === undefined) return true;
    for (const value of present(candidates.get(name))) {
      facts[name] = value;
      if (search(open)) return true;
    }
    delete facts[name];
    return false;
  }

  return independentSets(constraints).every(search) ? facts : undefined;
}

/** The values worth trying for each variable. Unknown comes last, and only where some demand calls for it. */
function candidatesFor(
  constraints: readonly Constraint[],
  variables: Variables,
  random: Random,
): Map<string, (Value | null)[]> {
  const mayBeUnknown = new Set(
    constraints.flatMap(({ verdict, names }) => (verdict === "unknown" ? names : [])),
  );
  const tests = constraints.map(({ test }) => test);
  const byVariable = groupBy(comparisonsBehind(tests, variables), ({ variable }) => variable);
  return new Map(
    [...byVariable].map(([name, comparisons]) => {
      const thresholds = comparisons.flatMap(({ values }) => values);
      const values = distinctValues(present(variables.get(name)).domain, thresholds, random);
      return [name, mayBeUnknown.has(name) ? [...values, null] : values];
    }),
  );
}

/** Sets that share no variable. Solving them apart keeps one's dead end from retrying all the others. */
function independentSets(constraints: readonly Constraint[]): Constraint[][] {
  const setOf = new Map<string, Constraint[]>();
  for (const constraint of constraints) {
    const joined = [...new Set(constraint.names.map((name) => setOf.get(name) ?? [])), constraint].flat();
    for (const { names } of joined) for (const name of names) setOf.set(name, joined);
  }
  return [...new Set(setOf.values())];
}
