import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { readDesign } from "../../src/workflow/experiment/file.ts";
import { readResults } from "../../src/workflow/experiment/results.ts";
import { tableOf } from "../../src/workflow/experiment/table.ts";
import { markdownOf } from "../../src/workflow/experiment/table-text.ts";
import { ROOT } from "../support/project.ts";

const RESULTS = readResults(join(ROOT, "experiments/study.jsonl"));
const PAGE = readFileSync(join(ROOT, "docs/study.md"), "utf8").replace(/ +/g, " ");

/** Found by their rows, since their keys hold only for the version that made them. */
function cellsOf({ rows, tests: [test] }) {
  return rows.flatMap((row) =>
    RESULTS.filter(
      ({ benchmark, strategy, settings }) =>
        benchmark === test.name && strategy === row.strategy && isDeepStrictEqual(settings, row.settings),
    ).map(({ key, seed }) => ({ row, test, key, seed })),
  );
}

test("the study's page gives the figures of every stored cell", () => {
  const designs = ["study.yaml", "study-rates.yaml"].map((name) =>
    readDesign(join(ROOT, "experiments", name)),
  );
  const results = new Map(RESULTS.map((result) => [result.key, result]));
  const figures = designs
    .flatMap((design) => markdownOf(tableOf(design, cellsOf(design), results)).split("\n"))
    .map((line) => line.replace(/ \(\d of \d seeds\)/g, ""))
    .flatMap((line) => /(?:\| [+-]?\d\.\d{3}\b[^|]*){3}\|$/.exec(line)?.[0] ?? []);
  expect(designs.flatMap(cellsOf)).toHaveLength(RESULTS.length);
  expect(figures.length).toBeGreaterThan(designs[0].rows.length);
  expect(figures.filter((line) => !PAGE.includes(line))).toEqual([]);
});
