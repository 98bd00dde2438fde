import { largest, sum } from "../support/collections.ts";
import { LIMITS, pastLimit } from "../support/limits.ts";
import type { FieldProblem } from "../support/schema.ts";
import { nearestName } from "../support/spelling.ts";
import type { Link } from "./parse.ts";

const MOST_NAMED = 3;
/** Each guess at a misspelt name reads every name. */
const MOST_GUESSES = 100;

type Links = ReadonlyMap<string, readonly Link[]>;

interface Extent {
  pathways: number;
  steps: number;
}

/** Unknown and unreachable nodes, cycles, and sizes past our limits. */
export function checkLinks(root: string, links: Links): { problems: FieldProblem[]; isTooLarge: boolean } {
  const broken = [{ next: root, path: ["root"] }, ...[...links.values()].flat()].filter(
    ({ next }) => next !== "" && !links.has(next),
  );
  const meant = broken.slice(0, MOST_GUESSES).map(({ next }) => nearestName(next, links.keys()));
  const problems = broken.map(
    ({ next, path }, index): FieldProblem => ({
      path,
      problem: `There is no node "${next}".`,
      fix: meant[index] ? `Did you mean "${meant[index]}"?` : "Add that node, or name one that exists.",
    }),
  );

  const extents = new Map<string, Extent>();
  function measure(id: string, trail: readonly string[]): Extent {
    if (trail.length > LIMITS.stepsInAPathway) return { pathways: 1, steps: Number.POSITIVE_INFINITY };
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
  const fix = "Give each decision a tree of its own.";
  const excess =
    steps > LIMITS.stepsInAPathway
      ? pastLimit("A pathway has too many steps", LIMITS.stepsInAPathway, fix)
      : pathways > LIMITS.pathways && pastLimit(`The tree has ${pathways} pathways`, LIMITS.pathways, fix);
  if (excess) return { problems: [...problems, { path: ["root"], ...excess }], isTooLarge: true };
  // With no root, every node would be reported for that one fault.
  const cutOff = links.has(root) ? unreachable([root, ...meant.flatMap((id) => id ?? [])], links) : [];
  for (const id of links.keys()) measure(id, []);
  return { problems: [...problems, ...cutOff], isTooLarge: false };
}

/** One problem for the top of each part that is cut off. */
function unreachable(starts: readonly string[], links: Links): FieldProblem[] {
  const seen = new Set<string>();
  const newlyReached = (from: readonly string[]): string[] => {
    const found = new Set(from);
    // A set's iterator reaches what is added on the way.
    for (const id of found) {
      seen.add(id);
      for (const { next } of links.get(id) ?? []) if (links.has(next) && !seen.has(next)) found.add(next);
    }
    return [...found];
  };
  newlyReached(starts);
  const targets = new Set([...links.values()].flat().map(({ next }) => next));
  const tops = [...links.keys()].filter((id) => !targets.has(id));
  // A part that is a cycle has no top, so any of its nodes will do.
  return [...tops, ...links.keys()].flatMap((id) => {
    if (seen.has(id)) return [];
    const below = newlyReached([id]).slice(1);
    const named = below
      .slice(0, MOST_NAMED)
      .map((other) => `"${other}"`)
      .join(", ");
    const rest = below.length > MOST_NAMED ? ` and ${below.length - MOST_NAMED} more` : "";
    const problem = `Node "${id}" is unreachable from the root${below.length > 0 ? `, and with it ${named}${rest}` : ""}.`;
    return [{ path: ["nodes", id], problem, fix: "Lead a branch to it, or remove it." }];
  });
}
