import { getOrSet, groupBy } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { Random } from "../../support/random.ts";
import { hasOutcome, isExecutable, type Pathway, pathwaysOf } from "../../tree/pathways.ts";
import type { Facts, Outcome, Question, Tree } from "../../tree/tree.ts";
import { variablesBehind } from "../../tree/verdict.ts";
import { PatientMaker } from "../patients.ts";
import type { BuildSettings } from "../settings.ts";
import type { Story } from "../store/record.ts";

/** A patient whose vignette is still to be written. One on a pathway that lacks a test has no facts. */
export interface Patient {
  pathway: Pathway<Outcome>;
  facts?: Facts;
}

/** One patient or, with the question at which they part, twins. */
export interface Brief {
  patients: Patient[];
  fork?: Question;
}

const TRIES_FOR_TWINS = 60;
const TRIES_FOR_NEW_FACTS = 10;

/** Names what a question asks of a patient. Its id, its quotes and the wording of its steps do not count. */
export function questionKeyOf({ ask, test }: Question, { variables }: Tree): string {
  const meanings = variablesBehind(test ? [test] : [], variables).map((name) => {
    const { label, unit, when } = present(variables.get(name));
    return [name, label, unit, when];
  });
  return hashOf([ask, test, meanings]);
}

/** Names the answers that a vignette was verified to give. While they stand, it need not be written again. */
export function answersKeyOf({ turns }: Pathway, tree: Tree): string {
  return hashOf(turns.map(({ question, branch }) => [questionKeyOf(question, tree), branch.verdict]));
}

export function coveredPathways(tree: Tree): Map<string, Pathway<Outcome>> {
  return new Map(
    pathwaysOf(tree)
      .filter(hasOutcome)
      .map((pathway) => [answersKeyOf(pathway, tree), pathway]),
  );
}

/** Whether one reply cannot be right for both. */
export function areApart(one: Outcome, other: Outcome): boolean {
  const right = [one.outcome, ...one.acceptable];
  return ![other.outcome, ...other.acceptable].some((outcome) => right.includes(outcome));
}

/** What a tree still lacks: twins for each question, and then enough cases on each pathway. */
export function planCases(
  tree: Tree,
  stories: ReadonlyMap<string, Story>,
  { perPath, pairs, seed }: Pick<BuildSettings, "perPath" | "pairs" | "seed">,
): Brief[] {
  const pathways = coveredPathways(tree);
  const maker = new PatientMaker(tree.variables);
  const existing = [...stories.values()];
  const paired = new Set(existing.filter(({ pair = "" }) => stories.has(pair)).map(({ fork }) => fork));
  const through = new Map<Question, Pathway<Outcome>[]>();
  for (const pathway of pathways.values())
    for (const { question } of pathway.turns) getOrSet(through, question, () => []).push(pathway);
  const seen = new Set(existing.map(({ facts = {} }) => hashOf(facts)));
  const isNew = ({ facts }: Patient): boolean => facts === undefined || !seen.has(hashOf(facts));
  const briefs: Brief[] = [];
  function add(brief: Brief): void {
    briefs.push(brief);
    for (const { facts = {} } of brief.patients) seen.add(hashOf(facts));
  }

  for (const [fork, passing] of pairs ? through : []) {
    const key = questionKeyOf(fork, tree);
    if (paired.has(key)) continue;
    paired.add(key);
    const twins = twinsAt(fork, passing, maker, new Random(seed, "twins", key));
    const patients = preferring(twins, (both) => both.every(isNew));
    if (patients) add({ patients, fork });
  }

  const written = groupBy(existing, ({ pathway }) => pathway);
  const planned = groupBy(
    briefs.flatMap(({ patients }) => patients),
    ({ pathway }) => pathway,
  );
  for (const [key, pathway] of pathways) {
    const had = (written.get(key)?.length ?? 0) + (planned.get(pathway)?.length ?? 0);
    for (let count = had; count < perPath; count++) {
      const random = new Random(seed, key, count);
      const make = (attempt: number): Patient => ({
        pathway,
        facts: isExecutable(pathway)
          ? maker.make(pathway, { onEdge: attempt === 0 && count % 2 === 0 }, random)
          : undefined,
      });
      let patient = make(0);
      for (let attempt = 1; attempt < TRIES_FOR_NEW_FACTS && !isNew(patient); attempt++)
        patient = make(attempt);
      add({ patients: [patient] });
    }
  }
  return briefs;
}

/** The first item that is good, or else the first of all. It draws no more than it must. */
function preferring<Item>(items: Iterable<Item>, isGood: (item: Item) => boolean): Item | undefined {
  let first: Item | undefined;
  for (const item of items) {
    if (isGood(item)) return item;
    first ??= item;
  }
  return first;
}

/** Twins on the pathways `through` a question, who part there and end in outcomes that differ. */
function* twinsAt(
  fork: Question,
  through: readonly Pathway<Outcome>[],
  maker: PatientMaker,
  random: Random,
): Generator<Patient[]> {
  const depthOf = ({ turns }: Pathway): number => turns.findIndex(({ question }) => question === fork);
  const routeOf = (pathway: Pathway, more = 0): string =>
    String(pathway.turns.slice(0, depthOf(pathway) + more).map(({ branch }) => branch.verdict));
  const byRoute = groupBy(through, (pathway) => routeOf(pathway));

  for (let attempt = 0; attempt < TRIES_FOR_TWINS; attempt++) {
    const one = random.pick(through);
    const others = present(byRoute.get(routeOf(one))).filter(
      (other) => routeOf(other, 1) !== routeOf(one, 1) && areApart(one.leaf, other.leaf),
    );
    if (others.length === 0) continue;
    const both = [one, random.pick(others)] as const;
    if (both.every(isExecutable)) {
      const facts = maker.twins(both, fork, random);
      if (facts) yield both.map((pathway, index) => ({ pathway, facts: facts[index] }));
    } else if (both.every(({ turns }) => turns.at(-1)?.question === fork)) {
      // With no facts to vary, only the last answer can be changed and be sure to change no other.
      yield both.map((pathway) => ({ pathway }));
    }
  }
}
