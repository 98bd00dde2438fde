import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { openSentenceEncoder } from "../../src/engine/encoder.ts";
import { Engine } from "../../src/engine/engine.ts";
import { openBertScoreJudge } from "../../src/judge/bertscore.ts";
import type { Judge } from "../../src/judge/judge.ts";
import { LOCAL_ENCODER, localJudge } from "../../src/judge/local.ts";
import { mean } from "../../src/support/collections.ts";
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

describe("local, with its real encoder", () => {
  let judge: Judge;
  beforeAll(async () => {
    judge = localJudge(await openSentenceEncoder(engine, LOCAL_ENCODER, { device: "cpu" }));
  });

  // Only shares are asserted, so that a failure shows no held-out row.
  test.each([
    ["en", 0.65],
    ["zh", 0.57],
  ])("in %s, accepts %d of held-out paraphrases and few near copies", async (language, floor) => {
    async function shareAccepted(side) {
      const triples = golden("contrasts.jsonl", language);
      const scores = await Promise.all(triples.map((one) => score(judge, one.step, one[side], language)));
      return mean(scores.map((value) => Number(value >= judge.gamma)));
    }
    expect(await shareAccepted("same")).toBeGreaterThanOrEqual(floor);
    expect(await shareAccepted("different")).toBeLessThanOrEqual(0.05);
  });

  test.each([
    ["fever", "no fever"],
    ["eGFR < 30", "eGFR > 60"],
  ])("tells %j from %j", async (first, second) => {
    expect(await score(judge, first, second)).toBeLessThan(judge.gamma);
    expect(await score(judge, second, first)).toBeLessThan(judge.gamma);
  });
});
