import { join } from "node:path";
import { expect, test } from "vitest";
import { report } from "../../src/index.ts";
import { project, ROOT, readJsonLines } from "../support/project.ts";
import { dataIn } from "./support.ts";

// Never make this run again: it stands for those that users have kept.
const RUN = join(ROOT, "test/stored/evaluated");

test("a run stored in format 1 opens whole", () => {
  const work = project();
  const { cases, trees, entries } = dataIn(work.read(report({ runs: [RUN], out: work.path("r.html") }).file));
  expect(entries).toMatchObject([{ scored: 3, judge: "lexical" }]);
  expect(cases.map(({ id, results }) => [id, results[0].reply]).sort()).toEqual(
    readJsonLines(join(RUN, "results.jsonl"))
      .map((row) => [row.case, row.reply])
      .sort(),
  );
  for (const { tree, nodes } of cases)
    expect(trees[tree].nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(nodes));
});
