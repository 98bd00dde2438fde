import { expect, test } from "vitest";
import { biossesLabels, heldOutLabels } from "../../bench/judge-sets.js";
import { audit } from "../../src/index.ts";
import { project } from "../support/project.ts";

// Only totals are asserted, so that a failure shows no held-out row.
test("the key-free judges keep the figures that the docs report", { timeout: 900_000 }, async () => {
  const work = project({ "labels.jsonl": [...heldOutLabels(), ...biossesLabels()] });
  const { judges } = await audit({ inputs: [work.path("labels.jsonl")], judges: ["lexical", "local"] });
  const [[lexical], [all, english, chinese]] = judges.map(({ pairs }) => pairs);
  expect(lexical.graded.spearman).toBeGreaterThan(0.7);
  expect(all.graded.spearman).toBeGreaterThanOrEqual(0.8);
  expect(english.matching.recall).toBeGreaterThanOrEqual(0.85);
  expect(chinese.matching.recall).toBeGreaterThanOrEqual(0.8);
  for (const { matching } of [english, chinese]) expect(matching.falseAcceptance).toBeLessThanOrEqual(0.1);
});
