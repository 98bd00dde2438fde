import { expect, test } from "vitest";
import { guessingOf } from "../../src/build/guessing.ts";
import { project } from "../support/project.ts";

/** Twenty cases, the last eight for testing. */
const casesOf = (make) =>
  Array.from({ length: 20 }, (_, index) => ({
    vignette: `Patient ${index}`,
    split: index < 12 ? "train" : "test",
    ...make(index),
  }));
const turned = (options, index) => (index % 2 ? options : options.toReversed());
const tag = (index) => String(index).padStart(2, "0");

test.each([
  [
    "commonestLetter",
    (index) => ({ options: [`a${tag(index)}`, `b${tag(index)}`], outcome: `b${tag(index)}` }),
  ],
  [
    "longestOption",
    (index) => ({ options: turned([`a${index}`, `long${index}`], index), outcome: `long${index}` }),
  ],
  [
    "optionWords",
    (index) => ({
      options: turned([`give ${tag(index)}`, `stop ${tag(index)}`], index),
      outcome: `give ${tag(index)}`,
    }),
  ],
])("%s finds its own giveaway, and no other guesser does", (name, make) => {
  const { [name]: found, ...others } = guessingOf(casesOf(make)).accuracy;
  expect(found).toBe(1);
  expect(new Set(Object.values(others))).toEqual(new Set([0.5]));
});

test("a set of options can give away what no one option does", () => {
  const sets = ["ab", "bc", "cd", "da"].map((set) => [...set]);
  const cases = casesOf((index) => ({
    options: turned(sets[index % 4], index),
    outcome: sets[index % 4][0],
  }));
  expect(guessingOf(cases).accuracy).toMatchObject({ commonestOption: 0.5, commonestOfSet: 1 });
});

test("`check` prints the guesses, which learn nothing from the test split", async () => {
  const cases = casesOf((index) => ({
    options: turned(["Wait", "Scan"], index),
    outcome: index < 12 && index > 4 ? "Wait" : "Scan",
  }));
  const { stdout } = await project({ "cases.jsonl": cases }).run("check cases.jsonl");
  expect(stdout).toMatch(/on 8 test cases.*\nany option +0\.500\n/);
  expect(stdout).toMatch(/the commonest option +0\.000\n/);
});
