import type { Guessing } from "../build/guessing.ts";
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

const GUESSERS: Record<keyof Guessing["accuracy"], string> = {
  chance: "any option",
  commonestLetter: "the commonest letter",
  longestOption: "the longest option",
  commonestOption: "the commonest option",
  commonestOfSet: "the commonest for this set of options",
  optionWords: "the option with the best words",
};

export function statisticsLines(statistics: Statistics): string[] {
  const { splits, languages, citations, guessing } = statistics;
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
    ...(guessing ? guessingLines(guessing) : []),
  ];
}

function guessingLines({ cases, accuracy }: Guessing): string[] {
  const rows = Object.entries(GUESSERS).map(([name, guess]) => [
    guess,
    accuracy[name as keyof typeof GUESSERS].toFixed(3),
  ]);
  return [
    "",
    ...table([[`Guessing from the options alone, on ${counted(cases, "test case")}`, "accuracy"], ...rows]),
  ];
}

function cellsOf({ guidelines, cases, pairs, lengths }: Counts): string[] {
  const counts = [guidelines, cases, pairs].map((count) => count.toLocaleString("en"));
  if (lengths === undefined) return counts;
  const { mean, sd, ...percentiles } = lengths;
  return [...counts, mean.toFixed(2), sd.toFixed(2), ...Object.values(percentiles).map(String)];
}
