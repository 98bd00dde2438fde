import { expect, test, vi } from "vitest";
import { type Embed, localJudge } from "../../src/judge/local.ts";

/** An encoder under which `anchors` are one vector, and every other text has the given cosine with it. */
function encoder(cosine: number, ...anchors: string[]): Embed {
  const other = Float32Array.of(cosine, Math.sqrt(1 - cosine ** 2));
  return async (texts) => texts.map((text) => (anchors.includes(text) ? Float32Array.of(1, 0) : other));
}

async function score(embed: Embed, reference: string, predicted: string): Promise<number | undefined> {
  return (await localJudge(embed).compare([reference], [predicted]))[0]?.[0];
}

test("a paraphrase with no shared word matches when the encoder knows it", async () => {
  expect(await score(encoder(0.85, "Dyspnoea"), "Dyspnoea", "Gets winded")).toBeGreaterThan(0.7);
});

test("texts that are as alike as any two clinical statements score about 0", async () => {
  expect(await score(encoder(0.3, "Dyspnoea"), "Dyspnoea", "Itchy rash")).toBeCloseTo(0);
});

test.each([
  ["fever", "no fever"],
  ["eGFR < 30", "eGFR > 60"],
  ["Review in 4 weeks", "Review in 4 months"],
  ["Pain in the left arm", "The right arm hurts"],
  ["Give amoxicillin", "Azithromycin should be prescribed"],
  ["Type 2 diabetes", "Type 1 diabetes"],
  ["血钠降低", "血钾降低"],
])("%j is not %j, even if the encoder sees no difference", async (reference, predicted) => {
  expect(await score(encoder(1), reference, predicted)).toBeLessThan(0.35);
});

test("half of a step is not the step", async () => {
  expect(await score(encoder(1), "Fever and cough", "Fever")).toBeLessThan(0.5);
});

test("a near copy is judged by the words that differ", async () => {
  const [reference, predicted] = ["The patient has dyspnoea", "The patient has vertigo"];
  expect(await score(encoder(0.7, "dyspnoea"), reference, predicted)).toBeLessThan(0.35);
  expect(await score(encoder(0.95, "dyspnoea"), reference, predicted)).toBeGreaterThan(0.5);
});

test("a denial matches a plain text that is nearer to it than to its opposite", async () => {
  const [denial, opposite] = ["The skin is not broken", "The skin is broken"];
  expect(await score(encoder(0.8, opposite), denial, "The skin is intact")).toBeGreaterThan(0.5);
  expect(await score(encoder(0.8, denial), denial, "The skin is torn")).toBeLessThan(0.2);
});

test("compare embeds once, and never a blank or repeated text", async () => {
  const embed = vi.fn(encoder(0, "Fever"));
  expect(await localJudge(embed).compare(["Fever", ""], ["Fever", " "])).toEqual([
    [1, 0],
    [0, 0],
  ]);
  expect(embed.mock.calls).toEqual([[["Fever"]]]);
});

test("an encoder's failure is an error, not a score", async () => {
  await expect(score(() => Promise.reject(new Error("engine down")), "a", "b")).rejects.toThrow(
    "engine down",
  );
});
