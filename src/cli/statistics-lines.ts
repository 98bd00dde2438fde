import type { Counts, Statistics } from "../build/statistics.ts";
import { counted, table } from "./output.ts";

const HEADER = [
  "",
  "guidelines",
  "cases",
  "pairs",
  "steps: mean",
  "sd",
  "min",
  "p5",
  "p25",
  "median",
  "p75",
  "p95",
  "max",
];

export function statisticsLines(statistics: Statistics): string[] {
  const { splits, languages, citations } = statistics;
  const { nodes, nodesCited, recommendations, recommendationsCited } = citations;
  const rows = Object.entries({ all: statistics, ...splits }).map(([name, counts]) => [
    name,
    ...cellsOf(counts),
  ]);
  const inLanguages = Object.entries(languages).map(
    ([language, cases]) => `${language} ${cases.toLocaleString("en")}`,
  );
  const cited = [
    `${nodesCited} of ${counted(nodes, "node")} cite a sentence`,
    ...(recommendations > 0
      ? [`${recommendationsCited} of ${counted(recommendations, "recommendation")} are cited`]
      : []),
  ];
  return [
    ...table([HEADER.slice(0, rows[0]?.length), ...rows]),
    `Languages: ${inLanguages.join(", ")}.`,
    ...(nodes > 0 ? [`Citations: ${cited.join("; ")}.`] : []),
  ];
}

function cellsOf({ guidelines, cases, pairs, lengths }: Counts): string[] {
  const counts = [guidelines, cases, pairs].map((count) => count.toLocaleString("en"));
  if (lengths === undefined) return counts;
  const { mean, sd, ...percentiles } = lengths;
  return [...counts, mean.toFixed(2), sd.toFixed(2), ...Object.values(percentiles).map(String)];
}
