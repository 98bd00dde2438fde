import { expect, test } from "vitest";
import { readMix } from "../../src/benchmark/mix.ts";
import { check } from "../../src/build/check.ts";
import { heldOut } from "../../src/train/validation.ts";
import { project } from "../support/project.ts";
import { question, SAMPLE, treeOf } from "../tree/sample.ts";
import { madeFrom, numbersOf, sentencesOf, sharedBetweenSplits } from "./support.ts";

const THREE_WAYS = { splitBy: "wording", testShare: 0.25, validationShare: 0.1 };
const PULSE = { range: [40, 180], say: ["Pulse {value}", "Heart rate {value}", "{value} beats a minute"] };
const above = (variable, value) => question(variable, { variable, op: ">=", value }, "high", "low");
const inSplit = (cases, split) => cases.filter((one) => one.split === split);

test.each([0, 1, 2])("with seed %d, trees that share a variable deal it alike", async (seed) => {
  const other = { ...PULSE, say: [...PULSE.say.slice(1), "The monitor reads {value}", "A rate of {value}"] };
  const { made, cases, out } = madeFrom(
    [
      treeOf({ pulse: PULSE, cough: {} }, { root: above("pulse", 100) }),
      treeOf({ pulse: other, rash: {} }, { root: above("pulse", 120) }),
    ],
    { ...THREE_WAYS, seed, allFacts: true },
  );
  expect(made).toMatchObject({ train: 104, test: 40, validation: 16 });
  expect(sharedBetweenSplits(cases, sentencesOf)).toEqual([]);
  expect(sharedBetweenSplits(cases, numbersOf)).toEqual([]);
  expect(inSplit(cases, "train").map(({ facts }) => facts.pulse)).toEqual(
    expect.arrayContaining([99, 100, 101, 119, 120, 121]),
  );
  expect(await check(out)).toMatchObject({ ok: true });
});

test("a variable with one phrase is named, and held-out cases put it in stock phrases", async () => {
  const { run, rows } = project(SAMPLE);
  const { stdout } = await run("cases bp.yaml --out out --split-by wording --per-path 10");
  expect(stdout).toContain('Raised blood pressure: "sbp" has too few phrases');
  const cases = rows("out/cases.jsonl");
  expect(cases.filter(({ vignette }) => vignette.includes("The cuff reads"))).toEqual(
    inSplit(cases, "train"),
  );
  expect(sharedBetweenSplits(cases, sentencesOf)).toEqual([]);
});

test("a variable with too few values is named, and it alone is shared", () => {
  const tree = treeOf({ pulse: PULSE, falls: { range: [0, 3] } }, { root: above("falls", 2) });
  const { made, cases } = madeFrom([tree], { ...THREE_WAYS, allFacts: true });
  expect(made.shortages).toEqual([{ tree: "Sample", variable: "falls", lacks: "values" }]);
  expect(new Set(sharedBetweenSplits(cases, numbersOf).map((one) => one.split(" ")[0]))).toEqual(
    new Set(["falls"]),
  );
});

test("new words for an old patient are no test case", () => {
  const tree = treeOf({ cough: {} }, { root: question("cough", { variable: "cough" }, "high", "low") });
  expect(() => madeFrom([tree], { splitBy: "wording" })).toThrow("No case is left for the test split");
});

test("shares that leave nothing to train on are refused", () => {
  const tree = treeOf({ pulse: PULSE }, { root: above("pulse", 100) });
  expect(() => madeFrom([tree], { testShare: 0.7, validationShare: 0.3 })).toThrow("no case to train on");
});

test.each(["patient", "wording"])(
  "split by %s, the validation split is what training holds out",
  async (splitBy) => {
    const tree = treeOf({ pulse: PULSE }, { root: above("pulse", 100) });
    const { cases, out } = madeFrom([tree], { ...THREE_WAYS, splitBy, perPath: 20, testShare: 0.2 });
    const ids = (some) => [...some].map(({ id }) => id).sort();
    const mix = await readMix(out, "none");
    expect(ids(heldOut(mix.cases))).toEqual(ids(inSplit(cases, "validation")));
    expect([heldOut(mix.cases).size, heldOut(mix.cases, 3).size, inSplit(cases, "test").length]).toEqual([
      4, 3, 8,
    ]);
  },
);
