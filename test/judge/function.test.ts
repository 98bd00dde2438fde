import { expect, test } from "vitest";
import { functionJudge } from "../../src/judge/function.ts";
import { CallError } from "../../src/model/model.ts";
import { InputError } from "../../src/support/errors.ts";

const SUBJECT = { kind: "steps", language: "en" };
const compare = (given) => functionJudge(given).compare(["a"], ["a", "b"], SUBJECT);

test("a function is a judge under its own name", async () => {
  const exact = (reference, predicted) => reference.map((one) => predicted.map((other) => +(one === other)));
  expect(functionJudge(exact)).toMatchObject({ name: "exact", gamma: 0.5, beta: 0.2 });
  expect(await compare(exact)).toEqual([[1, 0]]);
});

test("an object keeps its thresholds and its own state", async () => {
  class Mine {
    name = "mine";
    gamma = 0.9;
    outcomeGamma = 0.8;
    beta = 0;
    #scores = [[0.25, 1 + 1e-9]];
    async compare() {
      return this.#scores;
    }
  }
  expect(functionJudge(new Mine())).toMatchObject({ name: "mine", gamma: 0.9, outcomeGamma: 0.8, beta: 0 });
  expect(await compare(new Mine())).toEqual([[0.25, 1]]);
});

test("a function cannot reorder the case's steps", async () => {
  const steps = ["b", "a"];
  await functionJudge((reference) => reference.sort().map(() => [0])).compare(steps, ["a"], SUBJECT);
  expect(steps).toEqual(["b", "a"]);
});

test.each([
  [undefined, "row for each reference text"],
  [[[1], [0]], "row for each reference text (1), and returned 2"],
  [[[1]], "score for each predicted text (2), and returned 1"],
  [[[1, 5]], "returned 5"],
  [[[1, -0.2]], "returned -0.2"],
  [[[1, Number.NaN]], "returned NaN"],
  [[[1, "1"]], "type string"],
  [[Array(2)], "type undefined"],
])("a result of %j is an error, never a score", async (result, problem) => {
  const error = await compare(async () => result).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CallError);
  expect(error.message).toContain(problem);
});

test("what a function throws fails that call alone", async () => {
  const cause = new TypeError("no such model");
  const failing = () => {
    throw cause;
  };
  await expect(compare(failing)).rejects.toMatchObject({ name: "CallError", cause });
});

test.each([{ gamma: 4 }, { gamma: undefined }, { compare: "lexical" }])("%o is refused at once", (fault) => {
  const judge = { name: "mine", gamma: 0.5, beta: 0.2, compare: async () => [], ...fault };
  expect(() => functionJudge(judge)).toThrow(InputError);
});
