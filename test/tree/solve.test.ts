import fc from "fast-check";
import { expect, test } from "vitest";
import { ruleCases } from "../../src/build/rule-cases.ts";
import { Random } from "../../src/support/random.ts";
import { checkPathways } from "../../src/tree/check-pathways.ts";
import { parseTree } from "../../src/tree/parse.ts";
import { demandsOf, pathwaysOf } from "../../src/tree/pathways.ts";
import { solve } from "../../src/tree/solve.ts";
import { follow } from "./oracle.ts";
import { question, treeOf } from "./sample.ts";

const VALUES = {
  dose: [0, 0.1, 0.2, 0.3, 0.4],
  side: ["left", "right", "both"],
  cough: [true, false],
  score: [1, 2, 3],
};

/** Every patient there is, with every choice of unknown facts. */
const PATIENTS = Object.entries(VALUES).reduce(
  (patients, [name, values]) =>
    patients.flatMap((facts) => [...values, null].map((value) => ({ ...facts, [name]: value }))),
  [{}],
);

const compare = (name, ops) =>
  fc.record({
    variable: fc.constant(name),
    op: fc.constantFrom(...ops),
    value: fc.constantFrom(...VALUES[name]),
  });
const ORDER = ["<", "<=", ">", ">=", "=="];
const dose = compare("dose", ORDER);
const side = fc
  .subarray(VALUES.side, { minLength: 1, maxLength: 2 })
  .map((value) => ({ variable: "side", op: "in", value }));
const cough = fc.oneof(fc.constant({ variable: "cough" }), compare("cough", ["=="]));
const comparison = fc.oneof(dose, side, cough, compare("score", ORDER));

function group(part) {
  return fc
    .array(part, { minLength: 2, maxLength: 3 })
    .chain((of) => fc.constantFrom({ all: of }, { any: of }, { atLeast: 2, of }));
}
const anyTest = fc.oneof(comparison, group(fc.oneof(comparison, group(comparison))));
const maybe = (test) => fc.option(test, { nil: undefined, freq: 2 });

/** Up to three questions, each leading to later ones or to outcomes, so that nodes are often shared. */
const trees = fc
  .record({
    coughWhen: maybe(fc.oneof(dose, group(fc.oneof(dose, side)))),
    scoreWhen: maybe(fc.oneof(side, cough)),
    questions: fc.array(
      fc.record({
        test: anyTest,
        jumps: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 3 }),
      }),
      { minLength: 1, maxLength: 3 },
    ),
  })
  .map(({ coughWhen, scoreWhen, questions }) => {
    const variables = {
      dose: { range: [0, 0.4], step: 0.1 },
      side: { values: VALUES.side },
      cough: { when: coughWhen },
      score: { range: [1, 3], when: scoreWhen },
    };
    const nodes = questions.map(({ test, jumps }, index) => {
      const [yes, no, unknown] = jumps.map((jump) => `n${index + jump}`);
      const ifUnknown = unknown && { step: `n${index} is open`, next: unknown };
      return [`n${index}`, question(`n${index}`, test, yes, no, { ifUnknown })];
    });
    return treeOf(variables, Object.fromEntries(nodes));
  });

test("the solver and `check` find a pathway possible exactly when trying every patient does", () => {
  const seen = { possible: 0, impossible: 0 };
  fc.assert(
    fc.property(trees, (raw) => {
      const { tree, problems } = parseTree(raw);
      expect(problems).toEqual([]);
      const taken = new Set(PATIENTS.map((facts) => follow(raw, facts)?.pathway.join()));
      const pathways = pathwaysOf(tree);
      for (const { turns } of pathways) {
        const steps = turns.map(({ branch }) => branch.step).join();
        const facts = solve(demandsOf(turns), tree.variables, new Random(steps));
        expect(facts && follow(raw, facts)?.pathway.join()).toBe(taken.has(steps) ? steps : undefined);
        seen[facts ? "possible" : "impossible"]++;
      }
      taken.delete(undefined);
      expect(checkPathways(tree).length === 0).toBe(taken.size === pathways.length);
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(Math.min(seen.possible, seen.impossible)).toBeGreaterThan(100);
});

test("every case's facts are real values that lead down its pathway", () => {
  fc.assert(
    fc.property(trees, fc.nat(), (raw, seed) => {
      const { tree } = parseTree(raw);
      fc.pre(checkPathways(tree).length === 0);
      const cases = ruleCases(tree, "tree", { perPath: 4, choices: 4, seed });
      expect(cases).toHaveLength(4 * pathwaysOf(tree).length);
      for (const { facts, nodes, pathway, outcome } of cases) {
        expect(follow(raw, facts)).toEqual({ nodes, pathway, outcome });
        for (const [name, value] of Object.entries(facts)) expect([...VALUES[name], null]).toContain(value);
      }
    }),
    { seed: 2, numRuns: 150 },
  );
});
