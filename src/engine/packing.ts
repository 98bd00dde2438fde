import { getOrSet } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { prefixTree, sharedLength } from "./prefix-tree.ts";
import type { ForwardRequest } from "./verbs.ts";

/** A reply whose tokens' log-probabilities are wanted. */
export interface Target {
  prompt: readonly number[];
  reply: readonly number[];
  temperature: number;
}

/** Nothing is predicted from a reply's last token, so it is never computed. */
function inputOf({ prompt, reply }: Target): number[] {
  return [...prompt, ...reply.slice(0, -1)];
}

/** Deals the groups (a case's targets) into micro-batches. `budget` bounds the tokens beyond those that a
 *  whole micro-batch shares. A group stays whole up to `limit`, since its parts each pay for its prompt. */
export function microBatches<T extends Target>(
  groups: readonly (readonly T[])[],
  budget: number,
  limit = budget,
): T[][] {
  const alone = (group: readonly T[]): T[][] => group.map((target) => [target]);
  return joined(
    groups.flatMap((group) => (unsharedTokens(group) <= limit ? [group] : joined(alone(group), limit))),
    budget,
  );
}

function joined<T extends Target>(groups: readonly (readonly T[])[], budget: number): T[][] {
  const batches: T[][] = [];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const last = batches.at(-1);
    if (last && unsharedTokens([...last, ...group]) <= budget) last.push(...group);
    else batches.push([...group]);
  }
  return batches;
}

function unsharedTokens(targets: readonly Target[]): number {
  return prefixTree(targets.map(inputOf)).size - sharedLength(targets.map(inputOf));
}

/** Deals items into so many hands of nearly equal size, each in the items' own order. */
export function deal<T>(items: readonly T[], hands: number, sizeOf: (item: T) => number): T[][] {
  const loads: number[] = Array(hands).fill(0);
  const handOf = new Map<T, number>();
  for (const item of items.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = present(loads[lightest]) + sizeOf(item);
    handOf.set(item, lightest);
  }
  return loads.map((_, hand) => items.filter((item) => handOf.get(item) === hand));
}

/** One packed row. Its picks are the targets' reply tokens, in order. */
export function pack(
  targets: readonly Target[],
): Pick<ForwardRequest, "segments" | "slots" | "temperatures" | "picks"> {
  const tree = prefixTree(targets.map(inputOf));
  const slots: number[] = [];
  const temperatures: number[] = [];
  const indexes = new Map<string, number>();
  const picks = targets.flatMap(({ prompt, reply, temperature }, target) =>
    reply.map((token, place): [number, number] => {
      const slot = present(tree.slots[target]?.[prompt.length - 1 + place]);
      const index = getOrSet(indexes, `${slot} ${temperature}`, () => {
        temperatures.push(temperature);
        return slots.push(slot) - 1;
      });
      return [index, token];
    }),
  );
  return { segments: tree.segments, slots, temperatures, picks };
}

/** The log-probabilities of `pack`'s picks, target by target. */
export function unpack(targets: readonly Target[], logprobs: readonly number[]): number[][] {
  let end = 0;
  return targets.map(({ reply }) => {
    end += reply.length;
    return logprobs.slice(end - reply.length, end);
  });
}
