import type { Demand } from "./solve.ts";
import type { Branch, Facts, NotCovered, Outcome, Question, Tree } from "./tree.ts";
import { verdictOf } from "./verdict.ts";

/** A question and the branch taken at it. */
export interface Turn {
  question: Question;
  branch: Branch;
}

export interface Pathway<Leaf = Outcome | NotCovered> {
  turns: readonly Turn[];
  leaf: Leaf;
}

/** Every way from the root of a checked tree to a leaf. */
export function pathwaysOf(tree: Tree, from = tree.root, turns: readonly Turn[] = []): Pathway[] {
  const node = tree.nodes.get(from);
  if (node === undefined) return [];
  if (node.kind !== "question") return [{ turns, leaf: node }];
  return node.branches.flatMap((branch) =>
    pathwaysOf(tree, branch.next, [...turns, { question: node, branch }]),
  );
}

export function hasOutcome(pathway: Pathway): pathway is Pathway<Outcome> {
  return pathway.leaf.kind === "outcome";
}

/** Whether facts alone decide every turn. */
export function isExecutable({ turns }: Pathway): boolean {
  return turns.every(({ question }) => question.test !== undefined);
}

export function demandsOf(turns: readonly Turn[]): Demand[] {
  return turns.flatMap(({ question: { test }, branch: { verdict } }) => (test ? [{ test, verdict }] : []));
}

export function nodeIdsOf({ turns, leaf }: Pathway): string[] {
  return [...turns.map(({ question }) => question.id), leaf.id];
}

/** The pathway that a patient takes, or nothing if the tree cannot tell from these facts. */
export function walk(tree: Tree, facts: Facts): Pathway | undefined {
  const turns: Turn[] = [];
  let node = tree.nodes.get(tree.root);
  while (node?.kind === "question") {
    const verdict = node.test && verdictOf(node.test, facts, tree.variables);
    const branch = node.branches.find((candidate) => candidate.verdict === verdict);
    if (branch === undefined) return undefined;
    turns.push({ question: node, branch });
    node = tree.nodes.get(branch.next);
  }
  return node && { turns, leaf: node };
}
