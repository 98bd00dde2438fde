import { expect, test } from "vitest";
import { writeReply } from "../../src/flow/prompt.ts";
import { project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";
import { exampleProject, numberedCases, numberIn, RIGHT, WRONG } from "./support.ts";

test("a model that always skips one question is shown to fail at that node", async () => {
  const work = await exampleProject("sore-throat.yaml");
  const server = await chatServer((prompt) => {
    const { pathway, nodes, outcome } = work.cases.find(({ vignette }) => prompt.includes(`${vignette}\n`));
    return writeReply("en", {
      steps: pathway.filter((_, index) => nodes[index] !== "viral"),
      answer: outcome,
    });
  });
  const { stdout } = await work.run(`eval bench --model ${server.model} --judge lexical --out run`);
  const [{ diagnosis, metrics }] = JSON.parse(work.read("run/summary.json")).results;
  expect(diagnosis.failingNodes).toEqual([
    { source: "trees/sore-throat.yaml", node: "viral", step: "Is there a cough?", reached: 8, failed: 8 },
  ]);
  expect(stdout).toMatch(/8 of 8 +Is there a cough\?/);
  // It is the last step of one pathway, and in the middle of three.
  expect(diagnosis.deviations).toEqual({ omission: 2 / 16, skipping: 6 / 16, reversal: 0, redundancy: 0 });
  expect(metrics.rightByWrongPath.value).toBe(0.5);
  const faithful = diagnosis.byPathwayLength.map(({ name, metrics }) => `${name}: ${metrics.faithful.value}`);
  expect(faithful).toEqual(["1: 1", "2: 1", "3: 1", "4: 1", "5: 0", "6: 0", "7: 0"]);
  const departures = work.rows("run/results.jsonl").flatMap(({ score }) => score.pathway.departure ?? []);
  expect(departures).toEqual(Array(8).fill(4));
});

test("results are given by guideline, by language, by tag and on thresholds", async () => {
  const fieldsOf = (index) => ({
    guideline: index < 2 ? "a.md" : "b.md",
    language: index === 0 ? "zh" : "en",
    tags: [[], ["threshold", "rare"], ["late"], ["threshold", "late", "rare"]][index],
  });
  const work = project({ "cases.jsonl": numberedCases(4, fieldsOf), "a.md": "Treat.", "b.md": "Wait." });
  const server = await chatServer((prompt) => (numberIn(prompt) === 3 ? WRONG : RIGHT));
  const [{ diagnosis }] = (await work.json(`eval cases.jsonl --model ${server.model} --judge lexical`))
    .results;
  const accuracy = (slices) =>
    Object.fromEntries(slices.map(({ name, metrics }) => [name, metrics.accuracy.value]));
  expect(accuracy(diagnosis.byGuideline)).toEqual({ "a.md": 1, "b.md": 0.5 });
  expect(accuracy(diagnosis.byLanguage)).toEqual({ en: 2 / 3, zh: 1 });
  expect(accuracy(diagnosis.byThreshold)).toEqual({ threshold: 0.5, other: 1 });
  expect(accuracy(diagnosis.byTag)).toEqual({ late: 0.5, rare: 0.5 });
});

test("two models are compared case by case, on the cases that both answered", async () => {
  const work = project({ "cases.jsonl": numberedCases(41) });
  const server = await chatServer((prompt, { body: { model } }) => {
    const number = numberIn(prompt);
    if (model === "new" && number === 40)
      return { status: 500, headers: { "retry-after-ms": "1" }, body: {} };
    return number < (model === "new" ? 26 : 20) || number === 40 ? RIGHT : WRONG;
  });
  const { stdout } = await work.run(
    `eval cases.jsonl --model ${server.named("old")} --model ${server.named("new")} --judge lexical --json`,
  );
  const { results, differences } = JSON.parse(stdout);
  expect(differences).toMatchObject([
    {
      model: server.named("new"),
      baseline: server.named("old"),
      cases: 40,
      metrics: { accuracy: { value: 0.15 } },
    },
  ]);
  // Their own intervals overlap, but the new one is never worse on a case.
  expect(results[1].metrics.accuracy.interval[0]).toBeLessThan(results[0].metrics.accuracy.interval[1]);
  expect(differences[0].metrics.accuracy.interval[0]).toBeGreaterThan(0);
});

test.each([
  [["accuracy>=0.9", "pccDtw <= 10%"], 0],
  [["accuracy>=0.9", "accuracy>0.9"], 1],
  [["accuracy.low>=0.9"], 1],
  [["unsafe<=0.5"], 1],
])("nine right of ten, under the gates %j, exits with %i", async (gates, expected) => {
  const work = project({ "cases.jsonl": numberedCases(10) });
  const server = await chatServer((prompt) => (numberIn(prompt) === 0 ? WRONG : RIGHT));
  const more = gates.flatMap((gate) => ["--require", gate]);
  const { status, stdout } = await work.call(`eval cases.jsonl --model ${server.model} --judge lexical`, {
    more,
  });
  expect(status).toBe(expected);
  expect(stdout.match(/^FAILED/gm) ?? []).toHaveLength(expected);
});
