import { largest, sum } from "../support/collections.ts";
import type { FieldProblem } from "../support/schema.ts";
import type { Link } from "./parse.ts";

export const MOST_STEPS = 200;
export const MOST_PATHWAYS = 10_000;

interface Extent {
  pathways: number;
  steps: number;
}

/** Unknown and unreachable nodes, cycles, and sizes past our limits. */
export function checkLinks(
  root: string,
  links: ReadonlyMap<string, readonly Link[]>,
): { problems: FieldProblem[]; isTooLarge: boolean } {
  const problems = [{ next: root, path: ["root"] }, ...[...links.values()].flat()]
    .filter(({ next }) => next !== "" && !links.has(next))
    .map(
      ({ next, path }): FieldProblem => ({
        path,
        problem: `There is no node "${next}".`,
        fix: "Add that node, or name one that exists.",
      }),
    );

  const extents = new Map<string, Extent>();
  function measure(id: string, trail: readonly string[]): Extent {
    if (trail.length > MOST_STEPS) return { pathways: 1, steps: Number.POSITIVE_INFINITY };
    const known = extents.get(id);
    if (known) return known;
    const here = [...trail, id];
    const below = (links.get(id) ?? []).flatMap(({ next, path }) => {
      if (!here.includes(next)) return [measure(next, here)];
      const cycle = [...here.slice(here.indexOf(next)), next].join(" → ");
      problems.push({
        path,
        problem: `This branch makes a cycle: ${cycle}.`,
        fix: "Lead it on towards an outcome.",
      });
      return [];
    });
    const extent = {
      pathways: Math.max(1, sum(below.map(({ pathways }) => pathways))),
      steps: largest(
        below.map(({ steps }) => steps + 1),
        0,
      ),
    };
    extents.set(id, extent);
    return extent;
  }

  const { pathways, steps } = measure(root, []);
  if (pathways > MOST_PATHWAYS || steps > MOST_STEPS) {
    const problem = `A tree can have ${MOST_PATHWAYS} pathways of ${MOST_STEPS} steps, and this one has more.`;
    problems.push({ path: ["root"], problem, fix: "Give each decision a tree of its own." });
    return { problems, isTooLarge: true };
  }
  // With no root, every node would be reported for that one fault.
  const unreached = links.has(root) ? [...links.keys()].filter((id) => !extents.has(id)) : [];
  for (const id of unreached) {
    const problem = `Node "${id}" is unreachable from the root.`;
    problems.push({ path: ["nodes", id], problem, fix: "Lead a branch to it, or remove it." });
  }
  for (const id of links.keys()) measure(id, []);
  return { problems, isTooLarge: false };
}
