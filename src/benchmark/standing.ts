import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { groupBy, unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import { readTreeContent, type TreeContent } from "../tree/content.ts";
import { hasOutcome, pathwaysOf, walk } from "../tree/pathways.ts";
import type { Review } from "../tree/review.ts";
import type { Tree } from "../tree/tree.ts";
import type { Case } from "./case.ts";
import type { Benchmark } from "./read.ts";

/** Whether a case may be used. One is stale if its tree has changed since, along its own pathway. */
export type Standing = "sound" | "rejected" | "stale";

export type Unfit = Record<Exclude<Standing, "sound">, number>;

export interface FitBenchmark extends Benchmark {
  /** By the cases' `tree`. */
  trees: ReadonlyMap<string, TreeContent>;
  /** How many cases were left out. */
  unfit: Unfit;
}

/** The field is free, and people fill it in by hand too. */
export function reviewOf({ review }: Case): Review | undefined {
  const { verdict, status, note } = Object(review);
  const said = String(verdict ?? status ?? review).trim();
  const rest = typeof note === "string" && { note };
  if (/^(?:reject|拒绝|驳回|不通过)/i.test(said)) return { verdict: "rejected", ...rest };
  return /^(?:accept|approve|接受|通过)/i.test(said) ? { verdict: "accepted", ...rest } : undefined;
}

export function standingOf(clinicalCase: Case, content: TreeContent | undefined): Standing {
  const { nodes = [] } = clinicalCase;
  const reviews = [reviewOf(clinicalCase), ...nodes.map((id) => content?.tree.reviews?.get(id))];
  if (reviews.some((review) => review?.verdict === "rejected")) return "rejected";
  return content && isStale(clinicalCase, content) ? "stale" : "sound";
}

export function isStale(clinicalCase: Case, { tree, hash }: TreeContent): boolean {
  return (clinicalCase.treeHash ?? hash) !== hash && !agrees(clinicalCase, tree);
}

/** Whether the tree has this case's pathway word for word, and the case's facts, if they decide, take it. */
export function agrees(clinicalCase: Case, tree: Tree): boolean {
  const { facts, pathway, questions, outcome, acceptable = [], forbidden = [] } = clinicalCase;
  const walked = facts && walk(tree, facts);
  return (walked ? [walked] : pathwaysOf(tree)).filter(hasOutcome).some(({ turns, leaf }) => {
    const [steps, asked] = [
      turns.map(({ branch }) => branch.step),
      turns.map(({ question }) => question.ask),
    ];
    return isDeepStrictEqual(
      [outcome, pathway ?? steps, questions ?? asked, acceptable, forbidden],
      [leaf.outcome, steps, asked, leaf.acceptable, leaf.forbidden],
    );
  });
}

export function treesOf(
  { cases, folder }: Benchmark,
  read: (file: string) => TreeContent = readTreeContent,
): Map<string, TreeContent> {
  const paths = unique(cases.flatMap(({ tree }) => tree ?? []));
  return new Map(paths.map((path) => [path, read(join(folder, path))]));
}

/** The benchmark without its rejected and stale cases. It says how many those are. */
export function withoutUnfit(benchmark: Benchmark, onProgress?: OnProgress): FitBenchmark {
  const trees = treesOf(benchmark);
  const byStanding = groupBy(benchmark.cases, (one) => standingOf(one, trees.get(one.tree ?? "")));
  const unfit = {
    rejected: byStanding.get("rejected")?.length ?? 0,
    stale: byStanding.get("stale")?.length ?? 0,
  };
  const [cases, note] = [byStanding.get("sound"), unfitNote(unfit)];
  if (cases === undefined) {
    const fix = "Make the cases again, or look at them with `guidepath review`.";
    throw new InputError({ file: benchmark.file, problem: `No case can be used. ${note}`, fix });
  }
  if (note) onProgress?.({ kind: "warning", message: note });
  return { ...benchmark, cases, trees, unfit };
}

export function unfitNote({ rejected, stale }: Unfit): string | undefined {
  const counts = [
    rejected > 0 && `${rejected} rejected in review`,
    stale > 0 && `${stale} made stale by an edit to a tree`,
  ].filter(Boolean);
  return counts.length === 0 ? undefined : `Cases left out of the benchmark: ${counts.join(", ")}.`;
}
