import type { Benchmark } from "../benchmark/read.ts";
import { InputError, type Problem } from "../support/errors.ts";
import { parseTree } from "../tree/parse.ts";
import type { Tree } from "../tree/tree.ts";

/** A tree file's content, as a person would write it. */
export interface TreeDocument {
  [field: string]: unknown;
  nodes: Record<string, Record<string, unknown>>;
}

export interface NamedTree {
  /** Safe as the stem of a file. */
  name: string;
  /** Without `guideline`, whose place each format chooses. */
  document: TreeDocument;
  tree: Tree;
  guideline?: { name: string; text: string };
  /** The `tree`, or else the `guideline`, of its cases. */
  path?: string;
}

/** What was read, on its way to another format. */
export interface Contents {
  trees: NamedTree[];
  benchmark?: Benchmark;
}

/** Told of whatever is lost, guessed or mended on the way. */
export type Note = (message: string) => void;

/** Files by their paths. */
export type Files = Map<string, string | Buffer>;

export function parsedTree(document: TreeDocument, place: Pick<Problem, "file" | "line">): Tree {
  const { tree, problems } = parseTree(document);
  if (problems.length === 0) return tree;
  throw new InputError(problems.map(({ problem, fix }) => ({ ...place, problem, fix })));
}

const LONGEST_NAME = 60;

/** Gives names that are safe on any file system, and that differ in more than letter case. */
export function namer(): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const stem =
      [...wanted.replace(/[^\p{L}\p{N}_-]+/gu, "-").replace(/^-+|-+$/g, "")]
        .slice(0, LONGEST_NAME)
        .join("") || "tree";
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

/** Names the fields that a format has no place for, each with how many items have it. */
export function noteLostFields(
  format: string,
  items: readonly object[],
  isLost: (field: string) => boolean,
  note: Note,
): void {
  const counts = new Map<string, number>();
  for (const [field, value] of items.flatMap((item) => Object.entries(item))) {
    if (value !== undefined && isLost(field)) counts.set(field, (counts.get(field) ?? 0) + 1);
  }
  const lost = [...counts].map(([field, count]) => `\`${field}\` (${count})`);
  if (lost.length > 0) note(`${format} cannot hold: ${lost.join(", ")}.`);
}
