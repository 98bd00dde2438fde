import { getOrSet, sum } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { type PrefixTree, prefixTree, type Sequence, sharedLength } from "./prefix-tree.ts";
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

/** What a kept token costs a pass, which only attends to it, beside one that it computes. */
const KEPT_TOKEN_COST = 1 / 8;
/** Trying every micro-batch for every case would make planning quadratic. */
const OPEN_MICRO_BATCHES = 16;

/** Deals the groups (a case's targets) into micro-batches, by the tokens beyond those that a whole micro-batch
 *  shares. Its parts would each pay for its prompt, so a group stays whole up to the `most`, unless that is kept. */
export function microBatches<T extends Target>(
  groups: readonly (readonly T[])[],
  tokens: { usual: number; most: number },
  lengthKept: (prompt: Sequence) => number = () => 0,
): T[][] {
  const kept = new Map(groups.flat().map(({ prompt }) => [prompt, prompt.slice(0, lengthKept(prompt))]));
  const keptOf = ({ prompt }: T): Sequence => present(kept.get(prompt));

  function fits(targets: readonly T[], budget: number): boolean {
    const [inputs, known] = [targets.map(inputOf), targets.map(keptOf)];
    const [shared, sharedKnown, allKnown] = [
      sharedLength(inputs),
      sharedLength(known),
      prefixTree(known).size,
    ];
    const sharedComputed = shared - sharedKnown;
    const cost =
      prefixTree(inputs).size - allKnown - sharedComputed + KEPT_TOKEN_COST * (allKnown - sharedKnown);
    // A guideline that every pass has to compute should not be most of each one.
    return cost <= Math.min(tokens.most, Math.max(budget, sharedComputed));
  }

  /** Each part goes to the first of the last `open` micro-batches that has room. */
  function joined(parts: readonly (readonly T[])[], budget: number, open = 1): T[][] {
    const batches: T[][] = [];
    for (const part of parts) {
      const roomy = batches.slice(-open).find((batch) => fits([...batch, ...part], budget));
      if (roomy) roomy.push(...part);
      else batches.push([...part]);
    }
    return batches;
  }

  const isKept = (group: readonly T[]): boolean =>
    group.some((target) => keptOf(target).length >= Math.max(1, target.prompt.length - 1));
  const alone = (group: readonly T[]): T[][] => group.map((target) => [target]);
  const sizeOf = (part: readonly T[]): number => sum(part.map((target) => inputOf(target).length));
  const whole = groups
    .filter((group) => !isKept(group))
    .flatMap((group) => joined(alone(group), tokens.most));
  return [
    // In order, so that a pass reads few prompts.
    ...joined(groups.filter(isKept).flatMap(alone), tokens.usual),
    // The longest first, so that the short ones fill the gaps.
    ...joined(
      whole.sort((a, b) => sizeOf(b) - sizeOf(a)),
      tokens.usual,
      OPEN_MICRO_BATCHES,
    ),
  ];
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
): { tree: PrefixTree } & Pick<ForwardRequest, "slots" | "temperatures" | "picks"> {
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
  return { tree, slots, temperatures, picks };
}

/** The log-probabilities of `pack`'s picks, target by target. */
export function unpack(targets: readonly Target[], logprobs: readonly number[]): number[][] {
  let end = 0;
  return targets.map(({ reply }) => {
    end += reply.length;
    return logprobs.slice(end - reply.length, end);
  });
}
