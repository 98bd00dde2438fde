import fc from "fast-check";
import { expect, test } from "vitest";
import { numberIn } from "../evaluate/support.ts";
import { project } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";
import { benchmarkOf, csv, faultsOf, MEDGUIDE, parquet, shown } from "./support.ts";

const reply = (letter) => `Decision flow:\n1. Small mass\nAnswer: ${letter}`;

/** Grades by `gradeOf`, and rates every pair of steps or outcomes 1. */
function judgeServer(gradeOf) {
  return chatServer((prompt) => {
    if (prompt.startsWith("Grade")) return gradeOf(prompt);
    const ratings = prompt.match(/^P\d+:/gm).map(() => 1);
    return prompt
      .match(/^R\d+:(?= ")/gm)
      .map((row) => `${row} ${ratings.join(" ")}`)
      .join("\n");
  });
}

test("MedGUIDE's weighted accuracy needs no judge, and the run says first what does", async () => {
  const model = await chatServer((prompt) => reply("BAB"[numberIn(prompt)]));
  const { run } = project({ "m.parquet": parquet(MEDGUIDE) });
  const { stdout, stderr } = await run(
    `eval m.parquet --model ${model.model} --judge lexical --split all --json`,
  );
  const [{ metrics, published }] = JSON.parse(stdout).results;
  // Right on 2 options, wrong on 4, right on 8: (1/2 + 7/8) / (1/2 + 3/4 + 7/8).
  expect(metrics.weightedAccuracy.value).toBeCloseTo(1.375 / 2.125, 12);
  expect(published).toEqual({
    weightedAccuracy: { value: expect.closeTo(64.71, 2), interval: [0, 100], outOf: 100 },
  });
  expect(stderr).toMatch(/^.*judged adherence needs a language model/);
  expect(model.requests.map(promptOf).join()).not.toContain("RENDERED");
});

test("MedGUIDE's adherence is 20 times the mean grade, and a reply with no flow gets 0 unasked", async () => {
  const model = await chatServer((prompt) => [reply("B"), reply("Z"), "Answer: B"][numberIn(prompt)]);
  const judge = await judgeServer(
    (prompt) => `<think>{"score": 0}</think>{"score": ${[5, 3][numberIn(prompt)]}}`,
  );
  const { run } = project({ "m.parquet": parquet(MEDGUIDE) });
  const { stdout } = await run(
    `eval m.parquet --model ${model.model} --judge ${judge.named("j")} --split all`,
  );
  expect(stdout).toMatch(
    /weightedAccuracy ↑ +0\.647 .*\n +out of 100 +64\.71 .*\nadherence ↑ +0\.533 .*\n +out of 100 +53\.33 /,
  );
  const graded = judge.requests.map(promptOf).filter((prompt) => prompt.startsWith("Grade"));
  expect(graded.map((prompt) => shown(prompt, "Reference")).sort()).toEqual([
    MEDGUIDE[0].path,
    MEDGUIDE[1].path,
  ]);
});

test("MedGUIDE's split never has a path, or its steps, on both sides", async () => {
  const row = fc.record({ tree: fc.nat(2), stage: fc.nat(5), answer: fc.constantFrom("A", "B") });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 30, maxLength: 60 }), async (drawn) => {
      const rows = drawn.map(({ tree, stage, answer }, index) => ({
        disease: `tree_${tree}`,
        profile: `Patient ${index}`,
        options: ["Watch", "Resect"],
        answer,
        path: [`Stage ${stage}`, answer === "A" ? "Watch" : "Resect"],
      }));
      const { cases } = await benchmarkOf("m.jsonl", rows);
      const [train, test] = ["train", "test"].map((side) =>
        cases.filter(({ split }) => split === side).map(({ pathway }) => pathway[0]),
      );
      expect([train.length > 0, test.length > 0, test.filter((steps) => train.includes(steps))]).toEqual([
        true,
        true,
        [],
      ]);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a run records the split, and `convert` draws another that keeps MedGUIDE's scores", async () => {
  const rows = Array.from({ length: 40 }, (_, index) => ({
    ...MEDGUIDE[0],
    disease: `d${index % 5}`,
    profile: `Patient ${index}`,
    path: [`Stage ${index % 20}`, "Plan 2"],
  }));
  const model = await chatServer(() => reply("B"));
  const work = project({ "m/data/train-00000-of-00001.parquet": parquet(rows) });
  const { results } = await work.json(`eval m --model ${model.model} --judge lexical --out run`);
  expect(results).toMatchObject([{ split: "test", cases: 8, seenInTraining: { pathwaysSeen: 0 } }]);
  expect(JSON.parse(work.read("run/run.json")).origin).toEqual({
    format: "MedGUIDE",
    split: { splitBy: "pathway", testShare: 0.2, seed: 0 },
    leftOut: [],
  });

  await work.json("convert m --to cases --out by-disease --split-by guideline --seed 3");
  const tested = work.rows("by-disease/cases.jsonl").filter(({ split }) => split === "test");
  expect([tested.length, new Set(tested.map(({ cluster }) => cluster)).size]).toEqual([8, 1]);
  expect(JSON.parse(work.read("by-disease/benchmark.json")).settings.split).toMatchObject({
    splitBy: "guideline",
    seed: 3,
  });
  const again = await work.json(`eval by-disease --model ${model.model} --judge lexical`);
  expect(again.results[0].published.weightedAccuracy.value).toBe(100);
});

test("a MedGUIDE row whose letter and text disagree is named", async () => {
  expect(await faultsOf("m.parquet", parquet([MEDGUIDE[0], { ...MEDGUIDE[1], answer: "C" }]))).toEqual([
    '2: The answer "C" with "Plan 2" names no one option.',
  ]);
});

const REAL = [
  ["Question", "Recommendation", "Plausible", "Answered", "Generator"],
  [" Patient number 0? ", "Review in a week.", "Completely", "Completely", "LLM"],
  ["Patient number 1?", "Review in a week.", "Completely", "Completely", "Human"],
  ["Patient number 2?", "Refer today.", "Completely", "Partially", "LLM"],
  ["Patient number 3?", "Give ice.", "Completely", "Completely", "LLM"],
];

test("RealMedQA is filtered as its authors do, and graded beside its commonest answer", async () => {
  const model = await chatServer((prompt) => `Answer: Advice ${numberIn(prompt)}`);
  const judge = await judgeServer((prompt) => {
    const [reference, output] = [shown(prompt, "Reference"), shown(prompt, "Output")];
    const score = output.startsWith("Answer") ? [4, 2, 5, 3][numberIn(prompt)] : output === reference ? 5 : 1;
    return JSON.stringify({ score, connects_evidence: true });
  });
  const { run, json } = project({ "r.csv": csv(REAL) });
  const command = `eval r.csv --model ${model.model} --judge ${judge.named("j")} --model-version 1`;
  const { stdout, stderr } = await run(`${command} --json`);
  expect(stderr).toContain("r.csv:4: Left out: `Plausible` and `Answered` are not both");
  expect(JSON.parse(stdout).results[0].published).toMatchObject({
    judgedScore: { value: expect.closeTo((4 + 2 + 3) / 3, 12), outOf: 5 },
    commonestScore: { value: expect.closeTo((5 + 5 + 1) / 3, 12), answer: "Review in a week." },
  });

  const asked = judge.requests.length + model.requests.length;
  expect((await run(`${command} --require judgedScore>=0.7`)).status).toBe(1);
  expect(judge.requests.length + model.requests.length).toBe(asked);
  expect(await json("convert r.csv --to jsonl --out all.jsonl --all-rows")).toMatchObject({ cases: 4 });
});

test("RealMedQA's intervals resample recommendations", async () => {
  const rows = Array.from({ length: 40 }, (_, index) => [
    `Patient ${index}?`,
    `Advice ${index % 20}`,
    "Completely",
    "Completely",
    "LLM",
  ]);
  const model = await chatServer(() => "Answer: Rest");
  const { results } = await project({ "r.csv": csv([REAL[0], ...rows]) }).json(
    `eval r.csv --model ${model.model} --judge lexical`,
  );
  expect(results[0].resampled).toBe("cluster");
});

test("CancerGUIDE's two files may share ids, and a grade that cannot be read is an error, not a 0", async () => {
  const note = (index, label) => ({ patient_id: "9001", patient_note: `Patient number ${index}`, label });
  const model = await chatServer(() => "Answer: Operate");
  const judge = await judgeServer((prompt) => (numberIn(prompt) === 0 ? '{"score": 4}' : '{"score": 4.5}'));
  const { run, rows } = project({
    "cg/synthetic_structured.json": JSON.stringify([note(0, "Surgery")]),
    "cg/synthetic_unstructured.json": JSON.stringify([note(1, "Observation")]),
  });
  const { status, stdout } = await run(
    `eval cg --model ${model.model} --judge ${judge.named("j")} --out run --json`,
  );
  expect([status, JSON.parse(stdout).results[0]]).toMatchObject([
    3,
    { cases: 2, errors: 1, published: { judgedScore: { value: 4 } } },
  ]);
  expect(
    rows("run/results.jsonl")
      .map((row) => row.case)
      .sort(),
  ).toEqual(["synthetic_structured-9001", "synthetic_unstructured-9001"]);
});
