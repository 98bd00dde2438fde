import type { Case } from "../benchmark/case.ts";
import { groupBy, mean, sum, unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { TreeFile } from "../tree/read.ts";
import { type Guessing, guessingOf } from "./guessing.ts";
import { coverageOf } from "./text/coverage.ts";

const PERCENTILES = { min: 0, p5: 5, p25: 25, median: 50, p75: 75, p95: 95, max: 100 } as const;

/** Steps in a pathway, over the cases that have one. `sd` is that of the cases themselves, not of a sample. */
type Lengths = Record<"mean" | "sd" | keyof typeof PERCENTILES, number>;

export interface Counts {
  guidelines: number;
  cases: number;
  pairs: number;
  lengths?: Lengths;
}

export interface Statistics extends Counts {
  /** Cases in each language. */
  languages: Record<string, number>;
  splits: Record<string, Counts>;
  guessing?: Guessing;
  /** Of the trees' questions and outcomes, and of the recommendations in those trees' guidelines. */
  citations: { nodes: number; nodesCited: number; recommendations: number; recommendationsCited: number };
}

export function statisticsOf(cases: readonly Case[], treeFiles: readonly TreeFile[]): Statistics {
  const nodes = treeFiles
    .flatMap(({ tree }) => [...tree.nodes.values()])
    .filter(({ kind }) => kind !== "notCovered");
  const coverages = [...groupBy(treeFiles, ({ guideline }) => guideline?.file).values()].flatMap((group) => {
    const text = group[0]?.guideline?.text;
    return text === undefined
      ? []
      : [
          coverageOf(
            text,
            group.map(({ tree }) => tree),
          ),
        ];
  });
  const recommendations = sum(coverages.map((coverage) => coverage.recommendations));
  const tally = <Value>(
    keyOf: (one: Case) => string | undefined,
    measure: (group: Case[]) => Value,
  ): Record<string, Value> =>
    Object.fromEntries(
      [...groupBy(cases, keyOf)].flatMap(([key, group]) => (key ? [[key, measure(group)]] : [])).sort(),
    );
  return {
    ...countsOf(cases),
    languages: tally(
      ({ language }) => language,
      ({ length }) => length,
    ),
    splits: tally(({ split }) => split, countsOf),
    guessing: guessingOf(cases),
    citations: {
      nodes: nodes.length,
      nodesCited: nodes.filter(({ cite }) => cite.length > 0).length,
      recommendations,
      recommendationsCited: recommendations - sum(coverages.map(({ uncited }) => uncited.length)),
    },
  };
}

export function pairsIn(cases: readonly Case[]): number {
  const ids = new Set(cases.map(({ id }) => id));
  return unique(cases.flatMap(({ id, pair = "" }) => (ids.has(pair) ? [id, pair].sort().join("\n") : [])))
    .length;
}

function countsOf(cases: readonly Case[]): Counts {
  const lengths = cases.flatMap(({ pathway }) => pathway?.length || []).sort((a, b) => a - b);
  return {
    guidelines: unique(cases.flatMap(({ guideline }) => guideline ?? [])).length,
    cases: cases.length,
    pairs: pairsIn(cases),
    lengths: lengths.length > 0 ? distributionOf(lengths) : undefined,
  };
}

/** Percentiles are by nearest rank, so each is a length that some case has. */
function distributionOf(sorted: readonly number[]): Lengths {
  const average = mean(sorted);
  const percentiles = Object.entries(PERCENTILES).map(([name, percent]) => [
    name,
    present(sorted[Math.max(0, Math.ceil((percent * sorted.length) / 100) - 1)]),
  ]);
  const sd = Math.sqrt(mean(sorted.map((length) => (length - average) ** 2)));
  return { mean: average, sd, ...Object.fromEntries(percentiles) };
}
