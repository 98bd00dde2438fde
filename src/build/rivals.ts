import { isDeepStrictEqual } from "node:util";
import { unique } from "../support/collections.ts";
import type { Problem } from "../support/errors.ts";
import type { Random } from "../support/random.ts";
import { demandsOf, hasOutcome, isExecutable, type Pathway, pathwaysOf, walk } from "../tree/pathways.ts";
import type { TreeFile } from "../tree/read.ts";
import { solve } from "../tree/solve.ts";
import type { Facts, Outcome, Tree } from "../tree/tree.ts";

/** The other trees that name the same `decision`. Each is as valid a way to make it. */
export function rivalsOf(tree: Tree, trees: readonly Tree[]): Tree[] {
  return tree.decision === undefined
    ? []
    : trees.filter((one) => one !== tree && one.decision === tree.decision);
}

/** One patient is put to all the trees of a decision, so they must mean the same by their variables. */
export function rivalProblems(treeFiles: readonly TreeFile[]): Problem[] {
  const meaningOf = ({ variables }: Tree, name: string): unknown => {
    const variable = variables.get(name);
    return variable && [variable.domain, variable.unit, variable.when];
  };
  return treeFiles.flatMap(({ tree, file }) => {
    const first = tree.decision && treeFiles.find((one) => one.tree.decision === tree.decision);
    if (!first) return [];
    return unique([...first.tree.variables.keys(), ...tree.variables.keys()])
      .filter((name) => !isDeepStrictEqual(meaningOf(tree, name), meaningOf(first.tree, name)))
      .map((name) => ({
        file,
        problem: `This tree and ${first.file} have one \`decision\`, but differ in the variable "${name}".`,
        fix: "Declare it in both, with the same range, step, values, unit and `when`.",
      }));
  });
}

/** Lengthens a pathway by one of each rival's that ends in the same outcome, wherever a patient can take both. */
export function agreementFinder(
  { variables }: Tree,
  rivals: readonly Tree[],
): (pathway: Pathway<Outcome>, random: Random) => Pathway {
  const ways = rivals.map((rival) => pathwaysOf(rival).filter(hasOutcome).filter(isExecutable));
  return ({ turns, leaf }, random) => {
    let joined = turns;
    for (const ofRival of ways) {
      const agreeing = random
        .shuffled(ofRival.filter((way) => way.leaf.outcome === leaf.outcome))
        .map((way) => [...joined, ...way.turns]);
      joined = agreeing.find((both) => solve(demandsOf(both), variables, random)) ?? joined;
    }
    return { turns: joined, leaf };
  };
}

/** The other steps by which rivals take these facts to the same outcome. */
export function alternativesTo(pathway: Pathway<Outcome>, facts: Facts, rivals: readonly Tree[]): string[][] {
  const agreeing = rivals
    .flatMap((rival) => walk(rival, facts) ?? [])
    .filter((way) => hasOutcome(way) && way.leaf.outcome === pathway.leaf.outcome && way.turns.length > 0);
  const steps = [pathway, ...agreeing].map(({ turns }) => turns.map(({ branch }) => branch.step));
  return [...new Map(steps.map((one) => [one.join("\n"), one])).values()].slice(1);
}
