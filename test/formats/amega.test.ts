import { expect, test } from "vitest";
import { criteriaMet } from "../../src/judge/model/criteria.ts";
import { project } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";
import { csv, shown } from "./support.ts";

const CRITERIA = [
  ["case_id", "question_id", "section_id", "criteria_id", "criteria_str", "criteria_score_possible"],
  [1, 1, 1, 1, "sprain", 20],
  [1, 2, 1, 1, "rest", 10.5],
  [1, 2, 1, 2, "ice", 9.5],
  [1, 2, 2, 1, "review", 10],
  [1, 2, 2, 2, "opioids", -1],
  [2, 1, 1, 1, "migraine", 30],
];
const FILES = {
  "amega/data/cases.csv": csv([
    ["case_id", "case_branch", "case_title", "case_str", "case_score_possible"],
    [1, "Sport", "Sprain", "A runner turns\r\nan ankle.", 50],
    [2, "Neurology", "Migraine", "A teacher has headaches.", 30],
  ]),
  "amega/data/questions.csv": csv([
    ["case_id", "question_id", "question_str", "question_score_possible"],
    [1, 2, "Treatment of the sprain?", 30],
    [1, 1, "Diagnosis?", 20],
    [2, 1, "Cause?", 30],
  ]),
  "amega/data/sections.csv": csv([
    [
      "case_id",
      "question_id",
      "section_id",
      "section_title",
      "section_str",
      "section_reask_str",
      "section_score_possible",
      "",
    ],
    [1, 1, 1, "Diagnosis", "IDEAL", "FALSE", 20, ""],
    [1, 2, 1, "First aid", "IDEAL", "Any first aid?", 20, "stray"],
    [1, 2, 2, "Later", "IDEAL", "FALSE", 10, ""],
    [2, 1, 1, "Cause", "IDEAL", "FALSE", 30, ""],
  ]),
  "amega/data/criteria.csv": csv(CRITERIA),
};
const ANSWERS = {
  "Diagnosis?": "sprain",
  "Treatment of": "rest and opioids",
  "Any first aid?": "ice, then review",
  "Cause?": "stress",
};

async function setUp() {
  const model = await chatServer(
    (_, { body }) =>
      Object.entries(ANSWERS).find(([asked]) => body.messages.at(-1).content.includes(asked))[1],
  );
  const judge = await chatServer((prompt) => {
    const marks = [...prompt.matchAll(/^(C\d+): "(.*)"$/gm)].map(([, id, text]) => [
      id,
      shown(prompt, "Answer").includes(text),
    ]);
    return JSON.stringify({ verdicts: Object.fromEntries(marks.reverse()) });
  });
  return {
    ...project({ ...FILES, "model/config.json": "{}" }),
    model,
    judge,
    command: `eval amega --model ${model.model} --judge ${judge.named("j")}`,
  };
}

test("under GUIDER's protocol each question stands alone, and harm costs a point but not the maximum", async () => {
  const { json, command, model, judge } = await setUp();
  const [result] = (await json(command)).results;
  // 20 + 10.5 - 1 and 0, pooled over 50 + 30.
  expect(result.published).toMatchObject({
    criteriaScore: { value: expect.closeTo((50 * 29.5) / 80, 12), outOf: 50 },
  });
  expect([result.protocol, result.cases, Object.keys(result.metrics)]).toEqual([
    "guider",
    2,
    ["criteriaScore"],
  ]);
  expect(model.requests.map(({ body }) => [body.messages.length, body.temperature])).toEqual(
    Array(3).fill([1, 0]),
  );
  expect(judge.requests.map((request) => shown(promptOf(request), "Question")).sort()).toEqual([
    "Cause?",
    "Diagnosis?",
    "Treatment of the sprain?",
  ]);
  expect([...model.requests, ...judge.requests].map(promptOf).join()).not.toContain("IDEAL");
});

test("under its own, a case is one conversation, and a follow-up counts for its own section", async () => {
  const { json, command, model, judge } = await setUp();
  const [{ published }] = (await json(`${command} --protocol amega`)).results;
  // The follow-up adds "ice". Its "review" belongs to another section.
  expect(published.criteriaScore.value).toBeCloseTo((50 * 29.5) / 80, 12);
  expect(published.criteriaFinal.value).toBeCloseTo((50 * 39) / 80, 12);
  expect(model.requests.at(-1).body.messages.map(({ content }) => content.trim())).toEqual([
    "Case: A runner turns\nan ankle.\nDiagnosis?",
    "sprain",
    "Treatment of the sprain?",
    "rest and opioids",
    "Any first aid?",
  ]);
  expect(judge.requests).toHaveLength(4 * 11);
  expect(judge.requests.map(promptOf).join()).not.toContain("runner");
});

test("with no model as judge, nothing is asked; nor is AMEGA trained on", async () => {
  const { run, model } = await setUp();
  expect(await run(`eval amega --model ${model.model}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("needs a language model"),
  });
  expect(model.requests).toEqual([]);
  expect(await run("train amega --model model")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("test split"),
  });
});

test("a criterion with no section, or with another's ids, is named, and so is a wrong total", async () => {
  const criteria = [
    ...CRITERIA.slice(0, -1),
    [2, 1, 1, 1, "migraine", 20],
    [2, 2, 1, 1, "lost", 1],
    CRITERIA[1],
    [2, 1, 1, 2, "aura", "1,500"],
  ];
  const { stdout } = await project({ ...FILES, "amega/data/criteria.csv": csv(criteria) }).run(
    "check amega/data/criteria.csv",
  );
  expect(stdout.match(/^amega.*/gm)).toEqual([
    "amega/data/cases.csv:4: This case's criteria give 20 points, not 30.",
    "amega/data/criteria.csv:8: No row of sections.csv has its ids. Correct its ids.",
    "amega/data/criteria.csv:9: An earlier row has the same ids. Correct its ids.",
    expect.stringMatching(/criteria.csv:10: .*with no comma/),
  ]);
});

const verdicts = (...marks) => ({
  text: JSON.stringify({ verdicts: Object.fromEntries(marks.map((mark, index) => [`C${index + 1}`, mark])) }),
  isFinished: true,
});
const PAPER = { answer: "Rest." };

test("verdicts of the wrong length are dropped, and half of the rest is enough", async () => {
  const judge = async ({ repeat }) =>
    repeat < 6 ? verdicts(repeat < 3, repeat < 2) : repeat < 9 ? verdicts(true) : verdicts(true, true, true);
  expect(await criteriaMet(judge, PAPER, ["a", "b"], 11)).toEqual([true, false]);
});

test("if most are dropped, each half is marked apart", async () => {
  const judge = async ({ messages: [{ content }], repeat }) => {
    const marks = [...content.matchAll(/^C\d+: "(.)"/gm)].map(([, text]) => text !== "b");
    return marks.length > 2 && repeat < 6
      ? verdicts()
      : verdicts(...marks.map((mark) => mark && marks.length <= 2));
  };
  expect(await criteriaMet(judge, PAPER, ["a", "b", "c"], 11)).toEqual([true, false, true]);
});

test.each([1, 11])("a judge that never marks every criterion fails the case, with %i runs", async (runs) => {
  await expect(criteriaMet(async () => verdicts(), PAPER, ["a", "b"], runs)).rejects.toThrow(
    "no usable verdict",
  );
});
