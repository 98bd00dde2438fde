import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.ts";
import { openBertScoreJudge } from "../../src/judge/bertscore.ts";
import type { Judge } from "../../src/judge/judge.ts";
import { openLocalJudge } from "../../src/judge/readers.ts";
import { ROOT, readJsonLines } from "../support/project.ts";

const engine = new Engine();
afterAll(() => engine[Symbol.asyncDispose]());

const golden = (name, language) =>
  readJsonLines(join(ROOT, "test/golden", name)).filter((row) => row.language === language);

async function score(judge, reference, predicted, language = "en") {
  return (await judge.compare([reference], [predicted], { kind: "steps", language }))[0][0];
}

describe("bertscore", () => {
  const ROBERTA = { device: "cpu", encoder: "FacebookAI/roberta-base", layer: 10, baseline: 0.814463 };
  const pairs = golden("bertscore.jsonl", "en");
  let judge: Judge;
  beforeAll(async () => {
    judge = await openBertScoreJudge(engine, ROBERTA);
    await score(judge, "Download", "Load");
  });

  // Clipping would hide a difference below the baseline, so the raw scale is held too.
  test.each(["rescaled", "raw"])("is within 1e-3 of the bert-score package's %s F1", async (scale) => {
    const scaled = scale === "raw" ? await openBertScoreJudge(engine, { ...ROBERTA, baseline: 0 }) : judge;
    const scores = await Promise.all(pairs.map((pair) => score(scaled, pair.reference, pair.predicted)));
    const expected = pairs.map((pair) => Math.max(0, pair[scale][ROBERTA.encoder]));
    expect(scores).toHaveLength(50);
    expect(pairs.filter((_, index) => !(Math.abs(scores[index] - expected[index]) < 1e-3))).toEqual([]);
  });

  test("gives a row for each reference text, however many are predicted", async () => {
    const some = pairs.slice(0, 20);
    const scores = await judge.compare(
      some.slice(0, 18).map((pair) => pair.reference),
      some.map((pair) => pair.predicted),
      { kind: "steps", language: "en" },
    );
    expect(scores.map((row) => row.length)).toEqual(Array(18).fill(20));
    for (const [index, row] of scores.entries()) {
      expect(row[index]).toBeCloseTo(Math.max(0, some[index].rescaled[ROBERTA.encoder]), 3);
    }
  });

  test("embeds cases that come together in one batch, and their shared reference once", async () => {
    const call = vi.spyOn(engine, "call");
    await Promise.all(["Wheeze", "Stridor", "Croup"].map((text) => score(judge, "Noisy breathing", text)));
    expect(call.mock.calls.map(([verb, { rows }]) => [verb, rows.length])).toEqual([["embed", 4]]);
    call.mockRestore();
  });

  test("opens only the encoder of a language that comes up", async () => {
    const call = vi.fn(() => Promise.reject(new Error("offline")));
    const byLanguage = await openBertScoreJudge({ call }, { device: "cpu" });
    expect(call).not.toHaveBeenCalled();
    await expect(score(byLanguage, "发热", "高热", "zh")).rejects.toThrow("offline");
    expect(call.mock.calls).toEqual([["describe", { source: "google-bert/bert-base-chinese" }]]);
  });

  test("refuses another encoder without its baseline, or a layer that it lacks", async () => {
    await expect(openBertScoreJudge(engine, { ...ROBERTA, baseline: undefined })).rejects.toThrow(
      "`baseline` is missing",
    );
    const tooDeep = await openBertScoreJudge(engine, { ...ROBERTA, layer: 17 });
    await expect(score(tooDeep, "a", "b")).rejects.toThrow("has no layer 17");
  });
});

describe("local, with its real models", () => {
  let judge: Judge;
  beforeAll(async () => {
    judge = await openLocalJudge(engine, { device: "cpu" });
  });

  test.each([
    ["fever", "The patient is febrile", "no fever"],
    ["eGFR < 30", "An eGFR of 22", "eGFR > 60"],
    ["The skin is not broken", "The skin is intact", "The skin is torn"],
    ["Review the wound in 2 days", "Have another look at the wound after 48 hours", "Dress the wound"],
    ["患者不能平卧", "病人躺不平", "患者不能行走"],
  ])("%j matches %j, and not %j", async (step, same, different) => {
    expect(await score(judge, step, same)).toBeGreaterThan(judge.gamma);
    expect(await score(judge, step, different)).toBeLessThan(judge.gamma);
  });

  test("a text longer than the entailment model's context is scored", async () => {
    const long = "患者发热，伴有咳嗽。".repeat(150);
    expect(await score(judge, long, `${long}无皮疹`)).toSatisfy((value) => value >= 0 && value <= 1);
  });
});
