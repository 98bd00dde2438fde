import type { Case, Split } from "../benchmark/case.ts";
import { getOrSet } from "../support/collections.ts";
import { hashOf } from "../support/hash.ts";
import { Random } from "../support/random.ts";
import { hasOutcome, isExecutable, type Pathway, pathwaysOf } from "../tree/pathways.ts";
import type { Facts, Outcome, Tree } from "../tree/tree.ts";
import { CaseMaker } from "./case-maker.ts";
import { PatientMaker } from "./patients.ts";
import { agreementFinder } from "./rivals.ts";
import { VignetteWriter } from "./vignette.ts";
import type { WordingSplit } from "./wording-split.ts";

interface RuleSettings {
  perPath: number;
  /** Options for each case, the right one included. */
  choices: number;
  seed: number;
  allFacts?: boolean;
  rivals?: readonly Tree[];
  /** With one, each case is made for a split. Without, cases have none yet. */
  byWording?: WordingSplit;
}

/** How often to look for a new patient, and then for new words, before a pathway counts as used up. */
const ATTEMPTS = 20;
/** Once every threshold has had its values, one case in this many is still put on one. */
const CASES_PER_EDGE = 4;

/** Cases for every pathway that has an outcome and a test at each question. Ids start with `name`. */
export function ruleCases(tree: Tree, name: string, settings: RuleSettings): Case[] {
  const { perPath, choices, seed, allFacts, rivals = [], byWording } = settings;
  const maker = new CaseMaker(tree, choices, rivals);
  const withRivals = agreementFinder(tree, rivals);
  const [seenFacts, seenVignettes] = [new Set<string>(), new Set<string>()];
  // A maker remembers which thresholds have had their values, and training must get them all.
  const makers = new Map<Split | undefined, { patients: PatientMaker; writer: VignetteWriter }>();

  function storyOf(
    pathway: Pathway<Outcome>,
    { onEdge, split }: { onEdge: boolean; split?: Split },
    random: Random,
  ): Pick<Case, "facts" | "vignette"> | undefined {
    const { patients, writer } = getOrSet(makers, split, () => ({
      patients: new PatientMaker(tree.variables, { allFacts }),
      writer: (split && byWording?.writerFor(tree, split)) ?? new VignetteWriter(tree),
    }));
    const { value: facts } = fresh((attempt): Facts => {
      // Edges are few, so they are given up when they offer no new patient.
      const made = patients.make(
        withRivals(pathway, random),
        { onEdge: onEdge && attempt < ATTEMPTS / 4 },
        random,
      );
      return (split && byWording?.renumbered(made, tree, split, random)) ?? made;
    }, seenFacts);
    const { value: vignette, isNew } = fresh(() => writer.write(facts, random), seenVignettes);
    return isNew && (!split || byWording?.admit({ facts, vignette }, split))
      ? { facts, vignette }
      : undefined;
  }

  return pathwaysOf(tree)
    .filter(hasOutcome)
    .flatMap((pathway, pathwayIndex) => {
      const cases: Case[] = [];
      const random = new Random(seed, name, pathwayIndex);
      let open = byWording?.splits ?? [];
      while (isExecutable(pathway) && cases.length < perPath) {
        // Training is served first, so that it shows even a pathway that has only one patient.
        const split = cases.length === 0 ? open[0] : byWording?.neediest(open);
        const story = storyOf(pathway, { onEdge: (cases.length + 1) % CASES_PER_EDGE === 0, split }, random);
        if (story) {
          const id = `${name}-${pathwayIndex + 1}-${cases.length + 1}`;
          cases.push({
            ...maker.caseOf(pathway, { id, ...story }, maker.optionsFor([pathway.leaf], random)),
            split,
          });
        } else {
          open = open.filter((other) => other !== split);
          if (open.length === 0) break;
        }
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
