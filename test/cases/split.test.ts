import fc from "fast-check";
import { expect, test } from "vitest";
import { splitCases } from "../../src/benchmark/split.ts";
import { EXAMPLES, project } from "../support/project.ts";

const KEYS = {
  patient: ({ facts }) => JSON.stringify(Object.entries(facts).sort()),
  pathway: ({ pathway }) => pathway.join(),
  guideline: ({ guideline }) => guideline,
};

function onBothSides(cases, keyOf) {
  const trained = new Set(cases.filter(({ split }) => split === "train").map(keyOf));
  return cases.filter((one) => one.split === "test" && trained.has(keyOf(one)));
}

test.each(Object.keys(KEYS))(
  "--split-by %s keeps each one, and each set of facts, on one side",
  async (unit) => {
    const { json, rows } = project();
    const { test: held, overlap } = await json(`cases --out out --split-by ${unit}`, { more: [EXAMPLES] });
    const cases = rows("out/cases.jsonl");
    expect(cases.filter(({ split }) => split === "test")).toHaveLength(held);
    expect(held / cases.length).toBeGreaterThan(0.1);
    expect(held / cases.length).toBeLessThan(1 / 3);
    expect(onBothSides(cases, KEYS[unit])).toEqual([]);
    expect(onBothSides(cases, KEYS.patient)).toEqual([]);
    expect(overlap.pathwaysSeen).toBe(unit === "patient" ? overlap.pathways : 0);
  },
);

test("however facts repeat across pathways and guidelines, the split is seeded, two-sided and free of leaks", () => {
  const one = fc.record({ patient: fc.nat(20), pathway: fc.nat(8), guideline: fc.nat(5) });
  const settings = fc.record({
    splitBy: fc.constantFrom(...Object.keys(KEYS)),
    testShare: fc.constantFrom(0.01, 0.2, 0.5, 0.99),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(fc.array(one, { minLength: 1, maxLength: 30 }), settings, (drawn, chosen) => {
      // One case apart from all the rest, so that two sides are always possible.
      const cases = [...drawn, { patient: -1, pathway: -1, guideline: -1 }].map(
        ({ patient, pathway, guideline }) => ({
          facts: { patient },
          pathway: [`step ${pathway}`],
          outcome: "Wait",
          guideline: `${guideline}.md`,
        }),
      );
      const split = splitCases(cases, chosen);
      expect(splitCases(cases, chosen)).toEqual(split);
      expect(new Set(split.map((one) => one.split))).toEqual(new Set(["train", "test"]));
      expect([...onBothSides(split, KEYS.patient), ...onBothSides(split, KEYS[chosen.splitBy])]).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [0, "train"],
  [1, "test"],
])("a test share of %d puts every case in %s", (testShare, side) => {
  const cases = ["a", "b", "c"].map((vignette) => ({ vignette, outcome: "Wait" }));
  expect(splitCases(cases, { splitBy: "patient", testShare, seed: 0 }).map(({ split }) => split)).toEqual([
    side,
    side,
    side,
  ]);
});
