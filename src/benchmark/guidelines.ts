import { join } from "node:path";
import { excerptOf } from "../guideline/excerpt.ts";
import { checkGarbling } from "../guideline/garbled.ts";
import { readGuideline } from "../guideline/read.ts";
import { getOrSet, groupBy, unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { readTree } from "../tree/read.ts";
import type { Tree } from "../tree/tree.ts";
import type { Case } from "./case.ts";
import type { Benchmark } from "./read.ts";

/** What a prompt holds: the whole guideline, the sentences that its trees cite, or nothing. */
export const GUIDELINE_SETTINGS = ["full", "cited", "none"] as const;
export type GuidelineSetting = (typeof GUIDELINE_SETTINGS)[number];

/** The guideline text for each case's prompt. All of it is read now, so a fault shows before any model loads. */
export function guidelineTexts(
  benchmark: Benchmark,
  cases: readonly Case[],
  setting: GuidelineSetting,
): Map<Case, string> {
  const texts = new Map<Case, string>();
  if (setting === "none") return texts;
  const sourceOf = (one: Case): string | undefined =>
    one.guideline ?? (setting === "cited" ? one.tree : undefined);
  const bySource = groupBy(benchmark.cases, sourceOf);
  const read = new Map<string, string>();
  for (const clinicalCase of cases) {
    const source = sourceOf(clinicalCase);
    if (source === undefined) continue;
    const text = getOrSet(read, source, () =>
      setting === "full"
        ? readGuideline(join(benchmark.folder, source))
        : citedSentences(benchmark, clinicalCase, bySource.get(source) ?? []),
    );
    texts.set(clinicalCase, text);
  }
  if (texts.size === 0) {
    throw new InputError({
      file: benchmark.file,
      problem: `These cases name no guideline, so a prompt cannot hold the ${setting} one.`,
      fix: "Give them a `guideline`, or use --guideline none.",
    });
  }
  return texts;
}

/** The sentences that all of a guideline's trees cite, in the guideline's order: those of the case's own
 *  pathway alone would give its answer away. */
function citedSentences(benchmark: Benchmark, clinicalCase: Case, siblings: readonly Case[]): string {
  const trees = unique(siblings.flatMap(({ tree }) => tree ?? [])).map((tree) =>
    readTree(join(benchmark.folder, tree), { within: benchmark.folder }),
  );
  const { guideline = "" } = clinicalCase;
  const quotes = unique(benchmark.quotesOf?.(guideline) ?? trees.flatMap(({ tree }) => quotesIn(tree)));
  if (quotes.length === 0) {
    throw new InputError({
      ...benchmark.placeOf(clinicalCase),
      problem: "No tree of this case's guideline cites a sentence.",
      fix: "Give the case a `tree` whose nodes have `cite`, or use --guideline full.",
    });
  }
  // A quote is as sound as its guideline, if there is one.
  for (const { file, tree, guideline: source } of trees) {
    if (source === undefined) checkGarbling(file, quotesIn(tree).join("\n"));
  }
  const text = benchmark.quotesOf
    ? readGuideline(join(benchmark.folder, guideline))
    : trees[0]?.guideline?.text;
  return excerptOf(text ?? "", quotes);
}

function quotesIn({ nodes }: Tree): string[] {
  return [...nodes.values()].flatMap(({ cite }) => cite.map(({ quote }) => quote));
}
