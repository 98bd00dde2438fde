import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { guessingOf } from "../../src/build/guessing.ts";
import { makeCases } from "../../src/build/make-cases.ts";
import { EXAMPLES, readJsonLines } from "../support/project.ts";
import { follow } from "../tree/oracle.ts";
import { numbersOf, sentencesOf, sharedBetweenSplits } from "./support.ts";

const STUDY = join(EXAMPLES, "study");
const NAMES = readdirSync(STUDY);
const read = (name) => readFileSync(join(STUDY, name), "utf8");
const TREES = Object.fromEntries(
  NAMES.filter((name) => name.endsWith(".yaml")).map((name) => [`trees/${name}`, parse(read(name))]),
);
const SETTINGS = { splitBy: "wording", allFacts: true, perPath: 12, testShare: 0.23, validationShare: 0.09 };

let [made, cases] = [];
beforeAll(() => {
  const out = mkdtempSync(join(tmpdir(), "guidepath "));
  made = makeCases({ trees: [STUDY], out, ...SETTINGS });
  cases = readJsonLines(join(out, "cases.jsonl"));
  rmSync(out, { recursive: true });
}, 120_000);

test("each file says at its top that it is not advice", () => {
  expect(NAMES.filter((name) => !read(name).slice(0, 200).includes("not medical advice"))).toEqual([]);
});

test("training shows all 150 pathways, and the test asks about them all", () => {
  expect(made).toMatchObject({ train: 1224, validation: 162, test: 414, shortages: [] });
  expect(made.overlap).toEqual({ pathways: 150, pathwaysSeen: 150, patientsSeen: 0 });
});

test("no sentence, whatever its number, and no value of a measurement is in two splits", () => {
  expect(sharedBetweenSplits(cases, sentencesOf)).toEqual([]);
  expect(sharedBetweenSplits(cases, numbersOf)).toEqual([]);
});

test("each case states every variable, and follows its own tree and that tree's rival", () => {
  for (const { tree, facts, nodes, pathway, outcome, alternatives, tags = [] } of cases) {
    const own = TREES[tree];
    expect(Object.keys(facts)).toEqual(Object.keys(own.variables));
    expect(follow(own, facts)).toEqual({ nodes, pathway, outcome });
    const rival =
      own.decision && Object.values(TREES).find((one) => one !== own && one.decision === own.decision);
    const other = rival && follow(rival, facts);
    expect([other?.outcome, alternatives]).toEqual(
      other ? [outcome, [other.pathway]] : [undefined, undefined],
    );
    expect(tags.includes("alternatives")).toBe(Boolean(rival));
    expect(tags.includes("answer-gap")).toBe(pathway.at(-1).includes(", so "));
  }
});

test("the options alone are worth little more than chance", () => {
  const { chance, ...guessers } = guessingOf(cases).accuracy;
  expect(chance).toBe(0.25);
  expect(Math.max(...Object.values(guessers))).toBeLessThan(0.3);
});
