import { groupBy, largest } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Segment } from "./verbs.ts";

export type Sequence = readonly number[];

export interface PrefixTree {
  sequences: readonly Sequence[];
  segments: Segment[];
  /** The distinct tokens, each of which is computed once. */
  size: number;
  /** For each sequence, the slot of each of its tokens. */
  slots: number[][];
}

/** How far all the sequences agree, given that they do up to `from`. */
export function sharedLength(sequences: readonly Sequence[], from = 0): number {
  const [first = []] = sequences;
  let length = from;
  while (length < first.length && sequences.every((sequence) => sequence[length] === first[length])) length++;
  return length;
}

/** Which of the sequences agrees with `tokens` the furthest, and how far. */
export function closest(sequences: readonly Sequence[], tokens: Sequence): { index: number; length: number } {
  const lengths = sequences.map((sequence) => sharedLength([tokens, sequence]));
  const length = largest(lengths, 0);
  return { index: lengths.indexOf(length), length };
}

/** Lays sequences out so that whatever they start with in common stands once. */
export function prefixTree(sequences: readonly Sequence[]): PrefixTree {
  const segments: Segment[] = [];
  const members = sequences.map((tokens) => ({ tokens, slots: [] as number[] }));
  let size = 0;

  function grow(group: typeof members, from: number, parent: number | null): void {
    const unfinished = group.filter(({ tokens }) => tokens.length > from);
    for (const branch of groupBy(unfinished, ({ tokens }) => tokens[from]).values()) {
      const to = sharedLength(
        branch.map(({ tokens }) => tokens),
        from,
      );
      segments.push({ tokens: present(branch[0]).tokens.slice(from, to), parent });
      for (const end = size + to - from; size < end; size++) for (const { slots } of branch) slots.push(size);
      grow(branch, to, segments.length - 1);
    }
  }

  grow(members, 0, null);
  return { sequences, segments, size, slots: members.map(({ slots }) => slots) };
}
