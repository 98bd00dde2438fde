import { getOrSet, unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import { demandsOf, type Pathway } from "../tree/pathways.ts";
import { type Demand, solve } from "../tree/solve.ts";
import {
  type Comparison,
  type Facts,
  placeholdersIn,
  type Question,
  type Test,
  type Value,
  type Variables,
} from "../tree/tree.ts";
import { distinctValues, valuesAround } from "../tree/values.ts";
import { comparisonsIn, variablesBehind, verdictOf } from "../tree/verdict.ts";

/** A value on or just beside a threshold, and what must hold for that value to decide its question. */
interface Edge {
  variable: string;
  demands: Demand[];
  /** How many patients have been put on it. */
  uses: number;
}

/** Findings from off the pathway, so that what a vignette mentions does not give its pathway away. */
const MOST_SIDE_FINDINGS = 3;
/** A patient who sits on every threshold at once is unlike any real one. */
const MOST_EDGES = 2;

/** Invents the patients of one tree, and spreads them over its thresholds. */
export class PatientMaker {
  readonly #variables: Variables;
  readonly #allFacts: boolean;
  readonly #edges = new Map<Question, Edge[]>();

  /** With `allFacts`, a patient has every variable that can exist, and not just a few from off the pathway. */
  constructor(variables: Variables, { allFacts = false } = {}) {
    this.#allFacts = allFacts;
    this.#variables = variables;
  }

  /** Facts that lead down a pathway that `check` has found possible. They take up edges that no patient has
   *  had yet, and `onEdge` asks for one even if all have been had. */
  make(pathway: Pathway, { onEdge }: { onEdge: boolean }, random: Random): Facts {
    let demands = demandsOf(pathway.turns);
    const tests = demands.map(({ test }) => test);
    let facts = present(solve(demands, this.#variables, random));
    const tryAlso = (more: readonly Demand[]): boolean => {
      const found = solve([...demands, ...more], this.#variables, random);
      if (found) [demands, facts] = [[...demands, ...more], found];
      return found !== undefined;
    };

    // "Not past 20 weeks" holds for someone who is not pregnant at all, but that is not what the step means.
    // A question about several variables is different: it is put to patients who lack some of them.
    for (const test of tests) {
      const [name, ...others] = unique(comparisonsIn(test).map(({ variable }) => variable));
      const { when, domain } = present(this.#variables.get(present(name)));
      if (when && domain.kind !== "boolean" && others.length === 0) tryAlso([{ test: when, verdict: "yes" }]);
    }
    const placed = new Set<string>();
    for (const edge of this.#leastUsedEdges(pathway)) {
      const room = edge.uses === 0 ? MOST_EDGES : Number(onEdge);
      if (placed.size >= room || placed.has(edge.variable) || !tryAlso(edge.demands)) continue;
      placed.add(edge.variable);
      edge.uses++;
    }
    return this.#complete(facts, tests, random);
  }

  /** Two patients who differ in one fact, which sends them different ways at `fork`, the last question that
   *  their pathways share. A number lies on each side of its threshold. It may find none where some exist. */
  twins(pathways: readonly [Pathway, Pathway], fork: Question, random: Random): [Facts, Facts] | undefined {
    const variables = this.#variables;
    const test = present(fork.test);
    const comparison = random.pick(comparisonsIn(test));
    const { variable } = comparison;
    const [first = [], second = []] = pathways.map(({ turns }) => demandsOf(turns));
    const isBlind = (demand: Demand): boolean =>
      !variablesBehind([demand.test], variables).includes(variable);
    const solved = solve(
      [...first, ...second.filter(isBlind), ...deciding(test, comparison)],
      variables,
      random,
    );
    if (solved === undefined) return undefined;

    const tests = [...first, ...second].map((demand) => demand.test);
    const shared = this.#complete(solved, tests, random);
    const cuts = tests.flatMap(comparisonsIn).flatMap((one) => (one.variable === variable ? one.values : []));
    const { domain } = present(variables.get(variable));
    const needed = variablesBehind(tests, variables);
    const candidates = [
      ...edgeValues(comparison, this.#variables),
      ...distinctValues(domain, cuts, random),
      null,
    ]
      .map((value): Facts => ({ ...shared, [variable]: value }))
      .filter((facts) => this.#isWhole(facts, needed));
    const [one, other] = [first, second].map((demands) =>
      candidates.find((facts) =>
        demands.every((one) => verdictOf(one.test, facts, variables) === one.verdict),
      ),
    );
    return one && other && [one, other];
  }

  /** Whether the facts hold nothing that cannot exist for this patient, and lack none of `needed` that does. */
  #isWhole(facts: Facts, needed: readonly string[]): boolean {
    return [...needed, ...Object.keys(facts)].every((name) => {
      const { when } = present(this.#variables.get(name));
      return Object.hasOwn(facts, name) === (!when || verdictOf(when, facts, this.#variables) !== "no");
    });
  }

  /** Later questions go first among equals, as fewer pathways pass through them. */
  #leastUsedEdges({ turns }: Pathway): Edge[] {
    return turns
      .toReversed()
      .flatMap(({ question }) => getOrSet(this.#edges, question, () => this.#edgesOf(present(question.test))))
      .sort((a, b) => a.uses - b.uses);
  }

  #edgesOf(test: Test): Edge[] {
    return comparisonsIn(test).flatMap((comparison) =>
      edgeValues(comparison, this.#variables).map((value): Edge => {
        const { variable } = comparison;
        const placing: Demand = { test: { variable, op: "==", values: [value] }, verdict: "yes" };
        const demands = [placing, ...deciding(test, comparison)];
        // Some can never decide alone, as 69 in "70 or older and frail" if frailty exists only from 70.
        const canDecide = solve(demands, this.#variables, new Random("edges")) !== undefined;
        return { variable, demands: canDecide ? demands : [placing], uses: 0 };
      }),
    );
  }

  /** Fills in what the solver left free, adds side findings, and drops what does not exist for this patient. */
  #complete(solved: Facts, tests: readonly Test[], random: Random): Facts {
    const variables = this.#variables;
    const onPathway = variablesBehind(tests, variables);
    const aside = random
      .shuffled([...variables.keys()].filter((name) => !onPathway.includes(name)))
      .slice(0, this.#allFacts ? undefined : random.below(MOST_SIDE_FINDINGS + 1));
    const opening = [...variables].flatMap(([name, { opens }]) => (opens ? [name] : []));
    const stated = new Set([...onPathway, ...aside, ...opening]);
    // A set's iterator reaches what is added on the way.
    for (const name of stated) for (const other of this.#companionsOf(name)) stated.add(other);

    const anyValue = (name: string): Value =>
      present(distinctValues(present(variables.get(name)).domain, [], random)[0]);
    const values = { ...Object.fromEntries([...stated].map((name) => [name, anyValue(name)])), ...solved };
    const facts: Record<string, Value | null> = {};
    for (const [name, { when }] of variables) {
      if (!stated.has(name)) continue;
      const exists = when ? verdictOf(when, values, variables) : "yes";
      if (exists !== "no") facts[name] = exists === "yes" ? (values[name] ?? null) : null;
    }
    return facts;
  }

  /** What is stated along with a variable: whatever its `when` tests, and whatever its phrases name. */
  #companionsOf(name: string): string[] {
    const { when, say } = present(this.#variables.get(name));
    const named = say.flatMap(({ text }) => placeholdersIn(text));
    return [
      ...variablesBehind(when ? [when] : [], this.#variables),
      ...named.filter((one) => one !== "value"),
    ];
  }
}

/** Whether some fact is on, or just beside, a threshold of the pathway. */
export function isOnEdge({ turns }: Pathway, facts: Facts, variables: Variables): boolean {
  return demandsOf(turns)
    .flatMap(({ test }) => comparisonsIn(test))
    .some((comparison) =>
      edgeValues(comparison, variables).some((value) => value === facts[comparison.variable]),
    );
}

export function edgeValues({ variable, values }: Comparison, variables: Variables): number[] {
  const { domain } = present(variables.get(variable));
  return domain.kind === "number" ? values.flatMap((value) => valuesAround(domain, Number(value))) : [];
}

/** What makes one comparison decide a nested test: in each group around it, the others fall one short. */
function deciding(test: Test, comparison: Comparison): Demand[] {
  if (!("of" in test)) return [];
  const holder = present(test.of.find((part) => comparisonsIn(part).includes(comparison)));
  const of = test.of.filter((part) => part !== holder);
  return [
    { test: { atLeast: test.atLeast - 1, of }, verdict: "yes" },
    { test: { atLeast: test.atLeast, of }, verdict: "no" },
    ...deciding(holder, comparison),
  ];
}
