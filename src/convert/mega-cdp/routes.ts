import type { Case } from "../../benchmark/case.ts";
import type { Tree } from "../../tree/tree.ts";
import { verdictOf } from "../../tree/verdict.ts";
import type { Chained, Link } from "./chain.ts";

type Turn = { link: Link; verdict: "yes" | "no" };
export type Route = { turns: Turn[]; leaf: Chained & { conclusion: string } };

export function nodesUnder(node: Chained): Chained[] {
  return "conclusion" in node ? [node] : [node, ...nodesUnder(node.yes), ...nodesUnder(node.no)];
}

export function routesFrom(node: Chained, turns: Turn[] = []): Route[] {
  if ("conclusion" in node) return [{ turns, leaf: node }];
  return (["yes", "no"] as const).flatMap((verdict) =>
    routesFrom(node[verdict], [...turns, { link: node, verdict }]),
  );
}

/** By the case's facts or, at a whole question of its own tree, by the branch that it records. */
export function routeOf(
  { facts, nodes = [], pathway = [], outcome }: Case,
  root: Chained,
  { variables }: Tree,
): Route | undefined {
  const turns: Turn[] = [];
  let node = root;
  while (!("conclusion" in node)) {
    const { source, test } = node;
    const taken =
      source.branches.find(({ step }) => pathway.includes(step)) ??
      source.branches.find(
        ({ next }) => nodes.includes(source.id) && next === nodes[nodes.indexOf(source.id) + 1],
      );
    const verdict =
      test && facts ? verdictOf(test, facts, variables) : test === source.test ? taken?.verdict : undefined;
    if (verdict === undefined || verdict === "unknown") return undefined;
    turns.push({ link: node, verdict });
    node = node[verdict];
  }
  return node.conclusion === outcome ? { turns, leaf: node } : undefined;
}
