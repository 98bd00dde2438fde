import { expect, test, vi } from "vitest";
import { localJudge } from "../../src/judge/local.ts";
import { inUnitsOf } from "../../src/judge/restate.ts";

const ENTAILED = { entailment: 0.98, contradiction: 0.001 };
const NEUTRAL = { entailment: 0.002, contradiction: 0.01 };
const CONTRADICTED = { entailment: 0.002, contradiction: 0.99 };

/** A judge whose models give every predicted text this cosine with the reference, and this inference. */
function judging(cosine, inference) {
  const infer = vi.fn(async () => inference);
  const { gamma } = localJudge({});
  async function compare(reference, predicted, kind = "steps") {
    const embed = async (text) => (text === reference ? [1, 0] : [cosine, Math.sqrt(1 - cosine ** 2)]);
    return (await localJudge({ embed, infer }).compare([reference], predicted, { kind, language: "en" }))[0];
  }
  return {
    infer,
    gamma,
    compare,
    score: async (reference, predicted) => (await compare(reference, [predicted]))[0],
  };
}

test("a paraphrase with no shared word matches when it entails the step", async () => {
  const { score, infer } = judging(0.6, ENTAILED);
  expect(await score("Dyspnoea", "Gets winded")).toBeGreaterThan(0.9);
  expect(infer.mock.calls).toEqual([["Gets winded", "Dyspnoea"]]);
});

test("a related text earns a little, and a contradicting one nearly nothing", async () => {
  const related = judging(0.8, NEUTRAL);
  expect(await related.score("Dyspnoea", "Wheeze")).toSatisfy(
    (score) => score > 0.15 && score < related.gamma,
  );
  expect(await judging(0.8, CONTRADICTED).score("Dyspnoea", "Breathes easily")).toBeLessThan(0.05);
});

test.each([
  ["eGFR < 30", "eGFR > 60"],
  ["Review in 4 weeks", "Review in 4 months"],
  ["Pain in the left arm", "The right arm hurts"],
  ["Switch from oral to intravenous", "Switch from intravenous to oral"],
  ["血钠降低", "血钾降低"],
])("%j is not %j, even if the models see no difference", async (reference, predicted) => {
  expect(await judging(1, ENTAILED).score(reference, predicted)).toBeLessThan(0.05);
});

test("the entailment model may overrule the check of negation", async () => {
  const texts = ["The patient has no appetite", "Appetite has been lost"];
  expect(await judging(0.8, ENTAILED).score(...texts)).toBeGreaterThan(0.5);
  expect(await judging(0.8, CONTRADICTED).score(...texts)).toBeLessThan(0.05);
});

test("a step that lists everything matches nothing", async () => {
  const { score, gamma } = judging(0.6, ENTAILED);
  const everything = `Fever, cough, rash, headache, chest pain, ankle swelling, blurred vision, vomiting, diarrhoea,
    wheeze, jaundice, confusion, tremor, weight loss, night sweats, back pain, itching, dizziness and thirst`;
  expect(await score("Fever", everything)).toBeLessThan(gamma);
});

test("identical, blank and unrelated texts cost no inference", async () => {
  const { compare, infer } = judging(0.1, ENTAILED);
  expect(await compare("Fever", ["fever.", " ", "Order a scan"])).toEqual([1, 0, expect.closeTo(0)]);
  expect(infer).not.toHaveBeenCalled();
});

test("a runaway flow is read only so far, and an outcome's clauses in full", async () => {
  const many = Array.from({ length: 100 }, (_, index) => `Wheeze ${"z".repeat(index + 4)}`);
  for (const [kind, calls] of [
    ["steps", 32],
    ["outcomes", 100],
  ]) {
    const { compare, infer } = judging(0.5, NEUTRAL);
    await compare("Dyspnoea", many, kind);
    expect(infer).toHaveBeenCalledTimes(calls);
  }
});

test.each([
  ["Review in 2 days", "Look again after forty-eight hours", "look again after 2 days"],
  ["Give 0.5 mg over 1 hour", "Run 500 mcg in 60 minutes", "run 0.5 mg in 1 hour"],
  ["补液1000毫升", "输液一升", "输液1000毫升"],
  ["Review in 2 days", "Look again after 24 hours", "Look again after 24 hours"],
  ["Give 1 g", "Give 1000 mL", "Give 1000 mL"],
])("against %j, the entailment model reads %j as %j", (reference, text, restated) => {
  expect(inUnitsOf(reference, text)).toBe(restated);
});

test("a model's failure is an error, not a score", async () => {
  const { score, infer } = judging(0.8, ENTAILED);
  infer.mockRejectedValue(new Error("engine down"));
  await expect(score("Dyspnoea", "Gets winded")).rejects.toThrow("engine down");
});
