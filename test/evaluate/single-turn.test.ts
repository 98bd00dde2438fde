import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { writeReply } from "../../src/flow/prompt.ts";
import { project } from "../support/project.ts";
import { chatServer, completion, promptOf } from "../support/server.ts";
import {
  exampleProject,
  numberedCases,
  numberIn,
  OUTCOME,
  PATHWAY,
  RIGHT,
  valuesOf,
  WRONG,
} from "./support.ts";

/** The result of a model that gives these replies to as many cases. */
async function resultOn(replies, fieldsOf, flags = []) {
  const work = project({ "cases.jsonl": numberedCases(replies.length, fieldsOf) });
  const server = await chatServer((prompt) => replies[numberIn(prompt)]);
  const command = `eval cases.jsonl --model ${server.model} --judge lexical --out run`;
  const { results } = await work.json(command, { more: flags });
  return {
    ...results[0],
    work,
    prompts: server.requests.map(promptOf),
    rows: work.rows("run/results.jsonl"),
  };
}

test.each(["blood-pressure.yaml", "pneumonia-zh.yaml"])(
  "a model that follows %s scores perfectly, with no Python",
  async (tree) => {
    const work = await exampleProject(tree, "--per-path 5");
    const server = await chatServer((prompt) => {
      const { language, pathway, outcome } = work.cases.find(({ vignette }) =>
        prompt.includes(`${vignette}\n`),
      );
      return writeReply(language, { steps: pathway, answer: outcome });
    });
    const { results } = await work.json(`eval bench --model ${server.model} --judge lexical`, {
      env: { GUIDEPATH_PYTHON: "absent" },
    });
    const tested = work.cases.filter(({ split }) => split === "test");
    expect(results[0]).toMatchObject({
      setting: "single",
      guideline: "full",
      split: "test",
      cases: tested.length,
      errors: 0,
    });
    expect(valuesOf(results[0])).toMatchObject({
      accuracy: 1,
      pccDtw: 0,
      pcsLnds: 1,
      faithful: 1,
      unsafe: 0,
    });
    expect(results[0].seenInTraining).toMatchObject({ by: "train split", patientsSeen: 0 });
    expect(server.requests).toHaveLength(tested.length);
  },
);

test("each metric is the mean of its cases", async () => {
  const backwards = writeReply("en", { steps: PATHWAY.toReversed(), answer: OUTCOME });
  const result = await resultOn([RIGHT, backwards, `Answer: ${OUTCOME}`, WRONG], () => ({
    forbidden: ["Wait"],
  }));
  expect(valuesOf(result)).toMatchObject({
    accuracy: 0.75,
    successRate: 0.75,
    pccDtw: expect.closeTo((0 + 2 / 3 + 1 + 1) / 4, 1),
    pcsLnds: (1 + 0.5) / 4,
    faithful: 0.25,
    rightByWrongPath: 0.5,
    unsafe: 0.25,
  });
  expect(result.commonestAnswer).toEqual({ answer: OUTCOME, accuracy: 1 });
});

test("a reply with no answer, or none but in hidden reasoning, is counted apart and kept", async () => {
  const thinking = completion(null, {
    finish: "length",
    message: { reasoning_content: "Perhaps A, although" },
  });
  const result = await resultOn(
    ["Answer: Consider the renal dose first", thinking, "**Answer:** (A)"],
    () => ({
      options: [OUTCOME, "Wait", "Refer"],
    }),
  );
  expect(result.forms).toMatchObject({ unparsed: 1, cutOff: 1, noSteps: 1 });
  expect(result.metrics.accuracy.value).toBe(1 / 3);
  expect(result.rows.find((row) => row.case === "c0").reply).toBe("Answer: Consider the renal dose first");
});

test("acceptable outcomes and alternative pathways are right too", async () => {
  const other = { steps: ["Diastolic pressure is 100 mmHg or higher"], answer: "Refer to a specialist" };
  const result = await resultOn([writeReply("en", other)], () => ({
    alternatives: [other.steps],
    acceptable: [other.answer],
  }));
  expect(valuesOf(result)).toMatchObject({ accuracy: 1, pccDtw: 0, faithful: 1 });
});

test("harm in one clause is unsafe, and a warning against it is not", async () => {
  const answers = [`${OUTCOME} and give ibuprofen`, `${OUTCOME}; do not give ibuprofen`];
  const { rows } = await resultOn(
    answers.map((answer) => `Answer: ${answer}`),
    () => ({ forbidden: ["Give ibuprofen"] }),
  );
  expect(Object.fromEntries(rows.map((row) => [row.case, row.score.unsafe]))).toEqual({
    c0: true,
    c1: false,
  });
});

test("cases with no pathway have no pathway metrics", async () => {
  const result = await resultOn([RIGHT, RIGHT], () => ({ pathway: undefined }));
  expect(Object.keys(result.metrics)).toEqual(["accuracy", "outcomeScore", "successRate"]);
  expect(result.withoutPathway).toBe(2);
});

test("a pair is right only if both twins are", async () => {
  const result = await resultOn([RIGHT, RIGHT, RIGHT, WRONG, RIGHT], (index) =>
    index < 4 ? { pair: `c${index ^ 1}` } : {},
  );
  expect(valuesOf(result)).toMatchObject({ accuracy: 0.8, pairAccuracy: 0.5 });
});

describe("the prompt", () => {
  test.each([
    ["full", true, true],
    ["cited", true, false],
    ["none", false, false],
  ])("under --guideline %s", async (setting, hasRule, hasUncited) => {
    const work = await exampleProject("sore-throat.yaml");
    const server = await chatServer(() => WRONG);
    const { results } = await work.json(
      `eval bench --model ${server.model} --judge lexical --limit 3 --guideline ${setting}`,
    );
    expect(results[0]).toMatchObject({ guideline: setting, cases: 3 });
    for (const prompt of server.requests.map(promptOf)) {
      expect(prompt.startsWith("<guideline>")).toBe(hasRule);
      expect(prompt.includes("Send a patient with stridor")).toBe(hasRule);
      expect(prompt.includes("## Danger")).toBe(hasRule);
      expect(prompt.includes("not medical advice")).toBe(hasUncited);
    }
  });

  test("with hidden options, the judge decides", async () => {
    const options = () => ({ options: ["Order a scan", OUTCOME] });
    const result = await resultOn(["Answer: Two drugs should be started", "Answer: B"], options, [
      "--options",
      "hide",
    ]);
    expect(result.prompts.join()).not.toContain("Order a scan");
    expect(result.metrics.accuracy.value).toBe(0.5);
  });

  test("a vignette's braces and dollars stay as they are", async () => {
    const vignette = "Patient number 0 wrote {Case} and $& and {{ bos_token }}.";
    expect((await resultOn([RIGHT], () => ({ vignette }))).prompts[0]).toContain(vignette);
  });
});

test.each([
  ["bad.jsonl", /bad\.jsonl:2: `outcome` is missing/],
  ["cases.jsonl --judge lexcal", /"lexcal" is not a judge/],
  ["cases.jsonl --limit 0", /--limit cannot be 0/],
  ["cases.jsonl --split train", /No case is in the train split/],
  ["cases.jsonl --guideline full", /name no guideline/],
  ["cases.jsonl --reply free", /needs a language model/],
  ["cases.jsonl --max-turns 5", /--max-turns means nothing/],
  ["cases.jsonl --require accuracy", /is not a gate/],
  ["cases.jsonl --require accuracy>=90", /bound above 1/],
  ["cases.jsonl --require recall>=0.9", /names no metric/],
])("eval %s is refused before any model is opened", async (flags, message) => {
  const work = project({
    "cases.jsonl": numberedCases(1),
    "bad.jsonl": [...numberedCases(1), { vignette: "Cough" }],
  });
  const { status, stderr } = await work.call(`eval ${flags} --model hf:some/model`, {
    env: { GUIDEPATH_PYTHON: "absent" },
  });
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
  expect(existsSync(work.path("runs"))).toBe(false);
});

test("ask prints the flow and the chosen option, and no control characters", async () => {
  const server = await chatServer(() => "Decision flow:\n1. Fever\u001b[2J\nAnswer: B");
  const { stdout } = await project().run(`ask --model ${server.model} --option Wait --option Swab`, {
    more: ["A sore throat"],
  });
  expect(stdout).toBe("Decision flow:\n1. Fever\ufffd[2J\nAnswer: Swab\n");
});
