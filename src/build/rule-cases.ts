import type { Case } from "../benchmark/case.ts";
import { groupBy } from "../support/collections.ts";
import { hashOf } from "../support/hash.ts";
import { Random } from "../support/random.ts";
import { hasOutcome, isExecutable, nodeIdsOf, type Pathway, pathwaysOf } from "../tree/pathways.ts";
import type { Facts, Outcome, Tree } from "../tree/tree.ts";
import { PatientMaker } from "./patients.ts";
import { VignetteWriter } from "./vignette.ts";

export interface RuleSettings {
  perPath: number;
  /** Options for each case, the right one included. */
  choices: number;
  seed: number;
}

/** How often to look for a new patient, and then for new words, before a pathway counts as used up. */
const ATTEMPTS = 20;
/** Once every threshold has had its values, one case in this many is still put on one. */
const CASES_PER_EDGE = 4;
/** With more outcomes than this, options come from a sample, or the work would grow with their square. */
const MOST_CANDIDATES = 300;

/** Cases for every pathway that has an outcome and a test at each question. Ids start with `name`. */
export function ruleCases(tree: Tree, name: string, { perPath, choices, seed }: RuleSettings): Case[] {
  const patients = new PatientMaker(tree.variables);
  const writer = new VignetteWriter(tree);
  const pathways = pathwaysOf(tree).filter(hasOutcome);
  const outcomeOf = ({ leaf }: Pathway<Outcome>): string => leaf.outcome;
  const byOutcome = groupBy(pathways, outcomeOf);
  const [seenFacts, seenVignettes] = [new Set<string>(), new Set<string>()];

  /** Wrong options are drawn as often as they are right, so that the options alone betray little. */
  function optionsFor({ outcome, acceptable }: Outcome, random: Random): string[] | undefined {
    const sample = (): Pathway<Outcome>[] =>
      Array.from({ length: MOST_CANDIDATES }, () => random.pick(pathways));
    const candidates = byOutcome.size > MOST_CANDIDATES ? groupBy(sample(), outcomeOf) : byOutcome;
    const others = [...candidates].filter(([other]) => other !== outcome && !acceptable.includes(other));
    const wrong = random.shuffledByWeight(others, ([, ways]) => ways.length).slice(0, choices - 1);
    return wrong.length === 0 ? undefined : random.shuffled([outcome, ...wrong.map(([other]) => other)]);
  }

  function caseOf(
    pathway: Pathway<Outcome>,
    id: string,
    facts: Facts,
    vignette: string,
    random: Random,
  ): Case {
    const { turns, leaf } = pathway;
    const tags = [
      ...(patients.isOnEdge(pathway, facts) ? ["threshold"] : []),
      ...(Object.values(facts).includes(null) ? ["unknown"] : []),
    ];
    return {
      id,
      vignette,
      question: tree.question,
      options: optionsFor(leaf, random),
      pathway: turns.map(({ branch }) => branch.step),
      outcome: leaf.outcome,
      acceptable: unlessEmpty(leaf.acceptable),
      forbidden: unlessEmpty(leaf.forbidden),
      questions: turns.map(({ question }) => question.ask),
      facts,
      nodes: nodeIdsOf(pathway),
      language: tree.language,
      tags: unlessEmpty(tags),
    };
  }

  return pathways.flatMap((pathway, pathwayIndex) => {
    const cases: Case[] = [];
    const random = new Random(seed, name, pathwayIndex);
    while (isExecutable(pathway) && cases.length < perPath) {
      // Edges are few, so they are given up when they offer no new patient.
      const makePatient = (attempt: number): Facts =>
        patients.make(
          pathway,
          { onEdge: (cases.length + 1) % CASES_PER_EDGE === 0 && attempt < ATTEMPTS / 4 },
          random,
        );
      const { value: facts } = fresh(makePatient, seenFacts);
      const { value: vignette, isNew } = fresh(() => writer.write(facts, random), seenVignettes);
      if (!isNew) break;
      cases.push(caseOf(pathway, `${name}-${pathwayIndex + 1}-${cases.length + 1}`, facts, vignette, random));
    }
    return cases;
  });
}

function fresh<T>(make: (attempt: number) => T, seen: Set<string>): { value: T; isNew: boolean } {
  for (let attempt = 0; ; attempt++) {
    const value = make(attempt);
    const key = hashOf(value);
    const isNew = !seen.has(key);
    seen.add(key);
    if (isNew || attempt === ATTEMPTS) return { value, isNew };
  }
}

function unlessEmpty(items: readonly string[]): string[] | undefined {
  return items.length > 0 ? [...items] : undefined;
}
