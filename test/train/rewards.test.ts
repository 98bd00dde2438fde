import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { clinicalMatcher, guiderRewards, InputError } from "../../src/index.ts";
import { sum } from "../../src/support/collections.ts";
import { advantagesOf } from "../../src/train/rewards.ts";
import { wordsOf } from "../../src/train/words.ts";
import { ROOT, readJsonLines } from "../support/project.ts";

function expectWithin(actual, expected, tolerance = 1e-9) {
  expect(actual).toHaveLength(expected.length);
  for (const [index, value] of expected.entries())
    expect(Math.abs(actual[index] - value)).toBeLessThan(tolerance);
}

test.each(readJsonLines(join(ROOT, "test/golden/rewards.jsonl")))("the reference values of $name", (row) => {
  const ours = guiderRewards(row);
  for (const field of ["coverage", "weights", "process", "rewards", "advantages"])
    expectWithin(ours[field], row[field]);
});

test.each([[[1, 1, 1]], [[0.7, 0.7, 0.7]], [[0.1 + 0.2, 0.3]], [[0, 0]]])(
  "equal rewards %j give advantages of exactly 0",
  (rewards) => {
    expect(advantagesOf(rewards)).toEqual(rewards.map(() => 0));
  },
);

test("a group of one is refused", () => {
  const group = { reference: [], proposals: [], rollouts: [{ flow: [], correct: true }] };
  expect(() => guiderRewards(group)).toThrow(InputError);
});

test("words are the paper's in English, keep their accents, and exist in Chinese", () => {
  expect([...wordsOf(["The patient has eGFR < 30, HbA1c 7.5"])]).toEqual(["egfr", "hba1c"]);
  expect([...wordsOf(["Ménière", "Me\u0301nie\u0300re"])]).toEqual(["ménière"]);
  expect([...wordsOf(["收缩压160mmHg，咳"])]).toEqual(["160mmhg", "收缩", "缩压", "咳"]);
});

test("a Chinese flow earns a process reward", () => {
  const flow = ["收缩压升高", "未怀孕"];
  const rollouts = [flow, ["皮疹瘙痒"]].map((flow) => ({ flow, correct: true }));
  expect(guiderRewards({ reference: flow, proposals: [flow], rollouts }).rewards).toEqual([1.2, 1]);
});

test("the second argument changes only the settings that it gives", () => {
  const rollouts = [true, false].map((correct) => ({ flow: ["fever"], correct }));
  const group = { reference: ["fever", "cough"], proposals: [["fever"], ["rash"]], rollouts };
  const { rewards } = guiderRewards(group, {
    processWeight: 1,
    coverageWeight: 2,
    coverageTemperature: undefined,
  });
  expectWithin(rewards, [1 + 1 / (1 + Math.exp(-5)), 0]);
});

test("the second argument can choose the clinical matcher, which sees a sign", () => {
  const rollouts = ["eGFR < 30", "eGFR > 60"].map((step) => ({ flow: [step], correct: true }));
  const group = { reference: ["eGFR < 30"], proposals: [["eGFR < 30"]], rollouts };
  expectWithin(guiderRewards(group, { matcher: clinicalMatcher }).rewards, [1.2, 1]);
});

const word = fc.constantFrom("fever", "cough", "rash", "eGFR", "no", "the", "160", "发热", "咳嗽", "");
const steps = fc.array(
  fc.array(word, { maxLength: 4 }).map((words) => words.join(" ")),
  { maxLength: 5 },
);
const groups = fc.record({
  reference: steps,
  proposals: fc.array(steps, { maxLength: 5 }),
  rollouts: fc.array(fc.record({ flow: steps, correct: fc.boolean() }), { minLength: 2, maxLength: 6 }),
});
const forEveryGroup = (check) => fc.assert(fc.property(groups, check), { seed: 1, numRuns: 300 });

test("a wrong answer earns 0 whatever its flow, and a right one from 1 to 1.2", () => {
  forEveryGroup((group) => {
    for (const [k, reward] of guiderRewards(group).rewards.entries()) {
      if (group.rollouts[k].correct) expect(Math.abs(reward - 1.1)).toBeLessThan(0.1 + 1e-12);
      else expect(reward).toBe(0);
    }
  });
});

test("weights sum to 1, advantages sum to 0, and both keep the order of what they come from", () => {
  const order = (values) => values.map((a) => values.map((b) => a - b > 1e-9));
  forEveryGroup((group) => {
    const { coverage, weights, rewards, advantages } = guiderRewards(group);
    expectWithin([sum(weights), sum(advantages)], [Math.min(1, group.proposals.length), 0]);
    expect(order(weights)).toEqual(order(coverage));
    expect(order(advantages)).toEqual(order(rewards));
  });
});

test("the order of rollouts and of proposals does not matter", () => {
  forEveryGroup((group) => {
    const reversed = {
      ...group,
      proposals: group.proposals.toReversed(),
      rollouts: group.rollouts.toReversed(),
    };
    expectWithin(guiderRewards(reversed).advantages.toReversed(), guiderRewards(group).advantages);
  });
});
