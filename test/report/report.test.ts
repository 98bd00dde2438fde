import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { report } from "../../src/index.ts";
import { numberedCases, RIGHT } from "../evaluate/support.ts";
import { project } from "../support/project.ts";
import { chatServer, completion } from "../support/server.ts";
import { benchmarkOf, dataIn, evaluated } from "./support.ts";

const shown = (work, ...runs) =>
  dataIn(work.read(report({ runs: runs.map(work.path), out: work.path("r.html") }).file));

test("eval writes a report and prints its path, and the report holds no facts or meta", async () => {
  const work = project({
    "cases.jsonl": numberedCases(2, () => ({ facts: { ward: "Larkspur" }, meta: "Larkspur" })),
  });
  const server = await chatServer(() => RIGHT);
  const { stdout } = await work.run(`eval cases.jsonl --model ${server.model} --judge lexical --out run`);
  expect(stdout).toMatch(/^Report: run.report\.html$/m);
  const data = dataIn(work.read("run/report.html"));
  expect(data.cases.map(({ results }) => results[0].reply)).toEqual([RIGHT, RIGHT]);
  expect(JSON.stringify(data)).not.toContain("Larkspur");
});

test("a run is reported as it was, after its benchmark has gone, and agrees with its diagnosis", async () => {
  const work = benchmarkOf("sore-throat");
  const { results } = await evaluated(work);
  rmSync(work.path("bench"), { recursive: true });
  const { trees, cases } = shown(work, "run");
  expect(trees[0].nodes.find(({ id }) => id === "fever").cite[0].quote).toContain("below 38");
  const wrongTurns = cases.flatMap(({ nodes, results }) => nodes[results[1].leftAt] ?? []);
  expect(wrongTurns).toEqual(Array(10).fill("fever"));
  expect(results[1].diagnosis.failingNodes).toMatchObject([{ node: "fever", failed: 10 }]);
});

test("models of separate runs are compared as if they had run together", async () => {
  const work = benchmarkOf("sore-throat");
  const { differences } = await evaluated(work);
  await evaluated(work, { out: "a", only: ["careful"] });
  await evaluated(work, { out: "b", only: ["hasty"] });
  const { cases, trees, differences: across } = shown(work, "a", "b");
  expect([cases.length, trees.length]).toEqual([16, 1]);
  expect(across[0].metrics.faithful.value).toBe(-10 / 16);
  expect(across[0]).toMatchObject({ ...differences[0], metrics: {} });
});

test("cases that only share an id are not compared, and a model in two runs has two labels", async () => {
  const work = benchmarkOf("sore-throat");
  await evaluated(work, { out: "a", only: ["careful"] });
  work.write(
    "bench/cases.jsonl",
    work.cases().map((one) => ({ ...one, vignette: `Another. ${one.vignette}` })),
  );
  await evaluated(work, { out: "b", only: ["careful"] });
  const { cases, entries, differences } = shown(work, "a", "b");
  expect([cases.length, differences]).toEqual([32, []]);
  expect(entries.map(({ label }) => label)).toEqual([
    expect.stringMatching(/careful \(a\)/),
    expect.stringMatching(/careful \(b\)/),
  ]);
});

test("cases with no tree are drawn on one made of their pathways", async () => {
  const work = benchmarkOf("sore-throat");
  work.write(
    "bench/cases.jsonl",
    work.cases().map(({ tree, nodes, ...rest }) => rest),
  );
  await evaluated(work);
  const [{ nodes }] = shown(work, "run").trees;
  expect(nodes).toHaveLength(15);
  expect(nodes.filter(({ kind }) => kind === "question").map(({ branches }) => branches.length)).toEqual(
    Array(7).fill(2),
  );
});

test.each([
  ["report bench", /bench: This is not a run/],
  ["report nowhere", /no such folder/],
  ["report run --out run/results.jsonl", /exists, and is not a report/],
  ["report run --out mine.html", /exists, and is not a report/],
  ["report killed", /still going, or was interrupted/],
])("%s is refused", async (command, message) => {
  const work = benchmarkOf("sore-throat");
  await evaluated(work, { limit: 1 });
  work.write("mine.html", "<p>Mine</p>");
  work.write("killed/run.json", work.read("run/run.json"));
  expect(await work.call(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([work.rows("run/results.jsonl").length, work.read("mine.html")]).toEqual([2, "<p>Mine</p>"]);
});

test("the cost is that of all the run's commands, and not of the last alone", async () => {
  const work = project({ "cases.jsonl": numberedCases(3) });
  const server = await chatServer(() =>
    completion(RIGHT, { usage: { prompt_tokens: 100, completion_tokens: 10 } }),
  );
  const command = `eval cases.jsonl --model ${server.model} --model-version 1 --judge lexical --price 1000,0`;
  await work.json(`${command} --limit 2`);
  const [{ calls, cost }] = dataIn(work.read((await work.json(command)).report)).runs[0].spent;
  expect([calls, cost]).toEqual([3, expect.closeTo(0.3)]);
});
