import type { Case } from "../benchmark/case.ts";
import { hashOf } from "../support/hash.ts";
import { Random } from "../support/random.ts";
import { hasOutcome, isExecutable, pathwaysOf } from "../tree/pathways.ts";
import type { Facts, Tree } from "../tree/tree.ts";
import { CaseMaker } from "./case-maker.ts";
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

/** Cases for every pathway that has an outcome and a test at each question. Ids start with `name`. */
export function ruleCases(tree: Tree, name: string, { perPath, choices, seed }: RuleSettings): Case[] {
  const patients = new PatientMaker(tree.variables);
  const writer = new VignetteWriter(tree);
  const pathways = pathwaysOf(tree).filter(hasOutcome);
  const maker = new CaseMaker(tree, choices);
  const [seenFacts, seenVignettes] = [new Set<string>(), new Set<string>()];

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
      const id = `${name}-${pathwayIndex + 1}-${cases.length + 1}`;
      cases.push(maker.caseOf(pathway, { id, vignette, facts }, maker.optionsFor([pathway.leaf], random)));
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
