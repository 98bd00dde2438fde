import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate } from "../../src/index.ts";
import { textsIn, verdictOn } from "../judge/support/scripted.ts";
import { jsonLines, project } from "../support/project.ts";
import { chatServer, completion, promptOf } from "../support/server.ts";
import { numberedCases, numberIn, OUTCOME, PATHWAY, RIGHT, valuesOf } from "./support.ts";

const REWORDED = ["The top number is high", "She is not expecting"];
const PAPER_REPLY = `### Clinical Decision Process:\n1. ${REWORDED[0]}\n2. ${REWORDED[1]}\n### Clinical Decision Outcome:\nBegin dual therapy`;
const rate = (reference, predicted) => {
  if (reference === OUTCOME) return predicted === "Begin dual therapy" ? 4 : 1;
  return PATHWAY.indexOf(reference) === REWORDED.indexOf(predicted) ? 5 : 1;
};

async function setUp(answer, judgement = (prompt) => verdictOn(prompt, rate), cases = numberedCases(1)) {
  const work = project({ "cases.jsonl": cases });
  const [model, judge] = [await chatServer(answer), await chatServer(judgement)];
  return { work, model, judge, command: `eval cases.jsonl --model ${model.model} --judge ${judge.model}` };
}

test("a model judge makes two calls a case, and never sees hidden reasoning", async () => {
  const { work, judge, command } = await setUp(() => `<think>secret draft</think>${PAPER_REPLY}`);
  const { results, usage } = await work.json(command);
  expect(valuesOf(results[0])).toMatchObject({ accuracy: 1, outcomeScore: 0.75, pccDtw: 0, faithful: 1 });
  expect(judge.requests).toHaveLength(2);
  expect(judge.requests.map(promptOf).join()).not.toContain("secret");
  expect(usage.models.map(({ role, calls }) => [role, calls])).toEqual([
    ["judge", 2],
    ["model", 1],
  ]);
});

test.each([
  ["rates fewer steps than it was given", () => "R1: 5 5"],
  [
    "is cut off",
    (prompt) =>
      completion(
        verdictOn(prompt, () => 5),
        { finish: "length" },
      ),
  ],
])("a judge that %s gives an error, and no score", async (_, judgement) => {
  const { work, command } = await setUp(() => PAPER_REPLY, judgement);
  const { status, stdout } = await work.call(`${command} --json`);
  expect(status).toBe(3);
  expect(JSON.parse(stdout).results[0]).toMatchObject({ errors: 1, scored: 0 });
});

test("the paper's protocol has five runs, its headings, no options, and the conclusion as a reference step", async () => {
  const cases = numberedCases(2, () => ({ options: ["Order a scan", OUTCOME] }));
  const replies = [PAPER_REPLY, "### Clinical Decision Outcome:\nBegin dual therapy"];
  const { work, model, judge, command } = await setUp(
    (prompt) => replies[numberIn(prompt)],
    undefined,
    cases,
  );
  const { results } = await work.json(`${command} --protocol mega-cdp`);
  expect(promptOf(model.requests[0])).toContain("### Clinical Decision Process:");
  expect(promptOf(model.requests[0])).not.toContain("Order a scan");
  expect(judge.requests).toHaveLength(10);
  expect(judge.requests.map((request) => textsIn(promptOf(request), "R"))).toContainEqual([
    ...PATHWAY,
    OUTCOME,
  ]);
  // The second reply has no steps, so its outcome earns nothing either.
  expect(valuesOf(results[0])).toMatchObject({
    outcomeScore: 0.75 / 2,
    pccDtw: (1 / 3 + 1) / 2,
    successRate: 0.5,
  });
});

test("under --reply free, the judge finds the flow in plain prose", async () => {
  const { work, model, command } = await setUp(
    () => `Thanks for asking. ${REWORDED[0]}. ${REWORDED[1]}. Begin dual therapy.`,
    (prompt) =>
      prompt.includes("Thanks")
        ? JSON.stringify({ steps: REWORDED, answer: "Begin dual therapy" })
        : verdictOn(prompt, rate),
  );
  const { results } = await work.json(`${command} --reply free`);
  expect(promptOf(model.requests[0])).not.toContain("Decision flow");
  expect(valuesOf(results[0])).toMatchObject({ accuracy: 1, pccDtw: 0, successRate: 1 });
});

test("a dry run counts the judge's calls too, and sends and writes nothing", async () => {
  const { work, model, judge, command } = await setUp(() => RIGHT, undefined, numberedCases(6));
  const { usage } = await work.json(`${command} --dry-run --judge-runs 2`);
  expect(usage.models.map(({ role, calls }) => [role, calls])).toEqual([
    ["judge", 24],
    ["model", 6],
  ]);
  expect([...model.requests, ...judge.requests]).toEqual([]);
  expect(existsSync(work.path("runs"))).toBe(false);
});

test("a model and its judge can both be answered through batch files, with no key", async () => {
  const work = project({ "cases.jsonl": numberedCases(3) });
  const command = "eval cases.jsonl --model openai:big --judge openai:big --out run";
  const answerBatch = (answer) =>
    work.write(
      "answers.jsonl",
      jsonLines(
        work.rows("batch.jsonl").map(({ custom_id, body }) => ({
          custom_id,
          response: { status_code: 200, ...completion(answer(promptOf({ body }))) },
        })),
      ),
    );
  expect((await work.run(`${command} --batch-out batch.jsonl`)).status).toBe(3);
  answerBatch(() => PAPER_REPLY);
  expect((await work.run(`${command} --batch-in answers.jsonl --batch-out batch.jsonl`)).status).toBe(3);
  answerBatch((prompt) => verdictOn(prompt, rate));
  const { results } = await work.json(`${command} --batch-in answers.jsonl`);
  expect(results[0]).toMatchObject({ scored: 3, metrics: { faithful: { value: 1 } } });
});

test("a budget stops the run cleanly, and the same command goes on from there", async () => {
  const usage = { prompt_tokens: 100, completion_tokens: 20 };
  const { work, model } = await setUp(() => completion(RIGHT, { usage }), undefined, numberedCases(10));
  const command = `eval cases.jsonl --model ${model.model} --judge lexical --concurrency 1`;
  const { status, stdout, stderr } = await work.run(`${command} --max-tokens-total 700 --json`);
  const { results, usage: used } = JSON.parse(stdout);
  expect(status).toBe(3);
  expect(stderr).toContain("--max-tokens-total");
  expect(results[0]).toMatchObject({
    scored: model.requests.length,
    pending: 10 - model.requests.length,
    errors: 0,
  });
  expect(used.models[0].inputTokens + used.models[0].outputTokens).toBe(120 * model.requests.length);
  expect(120 * model.requests.length).toBeLessThanOrEqual(700);
  expect((await work.json(command)).isComplete).toBe(true);
  expect(model.requests).toHaveLength(10);
});

test("a library user's functions can be the model and the judge", async () => {
  const work = project({ "cases.jsonl": numberedCases(3) });
  function chatbot({ messages }) {
    if (numberIn(messages[0].content) === 2) throw new Error("Retrieval is down");
    return PAPER_REPLY;
  }
  const judge = async (reference, predicted) =>
    reference.map((a) => predicted.map((b) => (rate(a, b) - 1) / 4));
  const { results } = await evaluate({
    benchmark: work.path("cases.jsonl"),
    models: [chatbot],
    judge,
    out: work.path("run"),
    cache: false,
  });
  expect(results[0]).toMatchObject({
    model: "chatbot",
    scored: 2,
    errors: 1,
    firstError: expect.stringContaining("Retrieval is down"),
  });
  expect(valuesOf(results[0])).toMatchObject({ faithful: 1, outcomeScore: 0.75 });
});
