import { expect, test } from "vitest";
import { stringify } from "yaml";
import { check } from "../../src/build/check.ts";
import { project } from "../support/project.ts";
import { question, treeOf } from "../tree/sample.ts";
import { madeFrom } from "./support.ts";

const VARIABLES = { cough: {}, fever: {}, pulse: { range: [40, 180] } };
const asking = (variable, [yes, no], more = { decision: "admission" }, variables = VARIABLES) =>
  treeOf(variables, { root: question(variable, { variable }, yes, no) }, more);

test("a case carries a rival's steps where they reach its outcome, and only there", () => {
  const { cases } = madeFrom([asking("cough", ["admit", "wait"]), asking("fever", ["admit", "discharge"])], {
    perPath: 3,
  });
  const kinds = new Set(
    cases.map(({ pathway, alternatives, tags }) => JSON.stringify([pathway, alternatives, tags])),
  );
  expect([...kinds].map((kind) => JSON.parse(kind))).toEqual([
    [["cough holds"], [["fever holds"]], ["alternatives"]],
    [["cough fails"], null, null],
    [["fever holds"], [["cough holds"]], ["alternatives"]],
    [["fever fails"], null, null],
  ]);
});

test("trees with no decision in common are no rivals, and a tree's tags go to its cases", () => {
  const { cases } = madeFrom(
    [asking("cough", ["admit", "wait"], { tags: "chest" }), asking("fever", ["admit", "wait"], {})],
    { perPath: 1, allFacts: true },
  );
  expect(cases.map(({ tags }) => tags)).toEqual([["chest"], ["chest"], undefined, undefined]);
});

test("rivals that mean different things by a variable fail `check`, and give no cases", async () => {
  const trees = [
    asking("cough", ["admit", "wait"]),
    asking("fever", ["admit", "wait"], undefined, { ...VARIABLES, pulse: { range: [40, 200] } }),
  ];
  const { folder } = project({ "a.yaml": stringify(trees[0]), "b.yaml": stringify(trees[1]) });
  expect((await check(folder)).problems).toMatchObject([
    { problem: expect.stringContaining('variable "pulse"') },
  ]);
  expect(() => madeFrom(trees)).toThrow('variable "pulse"');
});
