import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

const CASES = 100_000;
const HEAP_MEGABYTES = 400;
const THOUGHTS = "The history was read with care. ".repeat(150);

test("100,000 cases finish, and resume, in a heap that could not hold their replies", async () => {
  const cases = Array.from({ length: CASES }, (_, index) => ({
    id: `case-${index}`,
    guideline: `guidelines/${index % 20}.md`,
    vignette: `Patient ${index} has a fever.`,
    pathway: ["The patient has a fever", "There is no rash"],
    outcome: index % 4 ? "Give fluids" : "Refer today",
  }));
  const work = project({ "cases.jsonl": cases });
  for (let index = 0; index < 20; index++) work.write(`guidelines/${index}.md`, "Treat fever. ".repeat(400));
  const server = await chatServer(() => {
    server.requests.length = 0;
    return `${THOUGHTS}\nDecision flow:\n1. The patient has a fever\n2. There is no rash\nAnswer: Give fluids`;
  });
  const command = `eval . --model ${server.model} --model-version 1 --no-cache --judge lexical --concurrency 32 --out run`;
  const options = { env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}` } };

  const first = await work.json(command, options);
  expect(first.results).toMatchObject([{ scored: CASES, metrics: { accuracy: { value: 0.75 } } }]);
  expect(statSync(work.path("run/replies.jsonl")).size / 2 ** 20).toBeGreaterThan(HEAP_MEGABYTES);

  // A new judge's setting reads every saved result and every saved reply.
  const second = await work.json(`${command} --gamma 0.6`, options);
  expect(second.results[0].metrics).toEqual(first.results[0].metrics);
  expect(second.usage.models).toMatchObject([{ calls: 0, reused: { run: CASES } }]);
}, 1_200_000);
