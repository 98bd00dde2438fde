import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { usageLines } from "../../src/cli/usage-lines.ts";
import { estimateTokens } from "../../src/model/tokens.ts";
import { commandOn, errorOf, numbered, say, serve, setEnv, workspace } from "./support.ts";

const PAGE = "Refer the patient today. ".repeat(16);
const pages = (count) => numbered(count).map((name) => `${PAGE}${name}`);

describe("prices", () => {
  test("cached tokens and writes to the cache have their own", async () => {
    const usage = {
      input_tokens: 100,
      cache_read_input_tokens: 2000,
      cache_creation_input_tokens: 400,
      output_tokens: 50,
    };
    const body = {
      type: "message",
      content: [{ type: "text", text: "Yes" }],
      stop_reason: "end_turn",
      usage,
    };
    const command = await commandOn("anthropic", () => ({ body }), { price: ["3,15,0.3"] });
    await command.ask(say("?"));
    expect(command.usage().inputTokens).toBe(2500);
    expect(command.usage().cost).toBeCloseTo((100 * 3 + 2000 * 0.3 + 400 * 3.75 + 50 * 15) / 1e6, 12);
  });

  test("a model's own price beats its role's, which beats the one for all; a stray one is reported", async () => {
    const price = ["1,0", "judge=2,0", "big=$3/$0", "typo=9,9"];
    const { open, name, calls, progress } = await commandOn("url", () => ({ text: "Yes", input: 1e6 }), {
      price,
    });
    for (const [model, role] of [
      [name, "patient"],
      [`${name}2`, "judge"],
      [name.replace("#m", "#big"), "judge"],
    ]) {
      await (await open(model, role)).ask(say("?"));
    }
    expect(calls.finish().models.map(({ cost }) => cost)).toEqual([0, 1, 2, 3]);
    expect(progress).toEqual([{ kind: "warning", message: expect.stringContaining("names typo") }]);
  });

  test.each([
    [{ price: ["3"] }],
    [{ price: ["1,-2"] }],
    [{ price: ["m=1,2,x"] }],
    [{ maxCost: 1 }],
    [{ maxCost: 1, price: ["other=1,1"] }],
  ])("%j is refused before any call", async (settings) => {
    expect(await errorOf(commandOn("url", () => "Yes", settings))).toMatch(/^InputError.*--price/);
  });
});

describe("budgets", () => {
  const answer = () => ({ text: "Yes", input: 150, output: 50 });

  test.each([
    [{ maxTokensTotal: 2100 }, undefined, "--max-tokens-total 2100"],
    [{ maxTokensTotal: 2100 }, 4096, "--max-tokens-total 2100"],
    [{ maxTokensTotal: 2100 }, 100, "--max-tokens-total 2100"],
    [{ maxCost: 0.0037, price: ["1,4"] }, undefined, "--max-cost 0.0037"],
  ])(
    "%j is filled and not passed, with 32 in flight and replies limited to %s",
    async (settings, maxTokens, flag) => {
      const { askAll, requests, place } = await commandOn("url", answer, { ...settings, concurrency: 32 });
      expect(await errorOf(askAll(pages(100), { maxTokens }))).toMatch(new RegExp(`^StoppedError.*${flag}`));
      expect(requests).toHaveLength(10);
      expect(place.rows("replies.jsonl")).toHaveLength(10);
    },
  );

  test("all roles share one, saved replies are free, and the next command goes on", async () => {
    const { ask, open, place, name, requests } = await commandOn("url", answer, { maxTokensTotal: 450 });
    const [first, second, third] = pages(3);
    await ask(say(first));
    await (await open(`${name}2`, "judge")).ask(say(first));
    expect(await errorOf(ask(say(second)))).toMatch(/^StoppedError.*400 is used/);
    const again = await place.command(name, { maxTokensTotal: 450 });
    expect(await again.askAll([first, second, third])).toEqual(["Yes", "Yes", "Yes"]);
    expect(requests).toHaveLength(4);
  });

  test("one too small for a prompt sends nothing", async () => {
    const { askAll, requests } = await commandOn("url", answer, { maxTokensTotal: 20 });
    expect(await errorOf(askAll(pages(5)))).toMatch(/^StoppedError/);
    expect(requests).toEqual([]);
  });

  test("it holds for a model that gives no counts", async () => {
    const { askAll, usage } = await workspace().command(() => PAGE, { maxTokensTotal: 1000 });
    expect(await errorOf(askAll(pages(50)))).toMatch(/^StoppedError/);
    expect(usage().inputTokens + usage().outputTokens).toBeGreaterThan(800);
    expect(usage().inputTokens + usage().outputTokens).toBeLessThanOrEqual(1000);
  });
});

describe("a dry run", () => {
  test("it needs no key, sends and writes nothing, and goes on with the stand-in", async () => {
    const { model, requests } = await serve("openai", () => "Yes");
    setEnv({ OPENAI_API_KEY: "" });
    const place = workspace();
    const settings = {
      dryRun: true,
      modelVersion: "v1",
      maxTokensTotal: 1,
      batchOut: place.path("out.jsonl"),
    };
    const { askAll, usage } = await place.command(model, { ...settings, price: ["1000000,0"] });
    expect(await askAll(pages(2), { standIn: "Refer today" })).toEqual(["Refer today", "Refer today"]);
    expect(await askAll(["?"], { maxTokens: 30 })).toEqual(["PendingError"]);
    expect(usage()).toMatchObject({
      calls: 3,
      outputTokens: 2 + 2 + 30,
      isEstimate: true,
      cost: usage().inputTokens,
    });
    expect(usage().inputTokens).toBeGreaterThan(2 * 64);
    expect([requests, readdirSync(place.folder)]).toEqual([[], []]);
  });

  test("it counts only what is not saved, and leaves no stand-in behind", async () => {
    const { askAll, place, name } = await commandOn("url", () => "Real", { modelVersion: "v1" });
    await askAll(["a"]);
    const dry = await place.command(name, { modelVersion: "v1", dryRun: true });
    expect(await dry.askAll(["a", "b"], { standIn: "Guess" })).toEqual(["Real", "Guess"]);
    expect(dry.usage()).toMatchObject({ calls: 1, reused: { run: 1 } });
    expect(await (await place.command(name, { modelVersion: "v1" })).askAll(["b"])).toEqual(["Real"]);
  });
});

test("the least count of tokens is never above the likely one, and more text never lowers it", () => {
  const text = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(text, text, (start, end) => {
      const whole = estimateTokens(start + end);
      expect(whole.least).toBeLessThanOrEqual(whole.likely);
      expect(whole.least).toBeGreaterThanOrEqual(estimateTokens(start).least);
    }),
    { seed: 1 },
  );
});

test("the summary says what was used, reused and changed", async () => {
  const { askAll, place, name } = await commandOn("google", () => ({
    text: "Yes",
    input: 1200,
    cached: 1024,
    output: 10,
  }));
  await askAll(["a"]);
  const again = await place.command(name, { price: ["2,10,0.5"] });
  await again.askAll(["a", "b"]);
  await again.ask(say("c", { logprobs: true }));
  expect(usageLines(again.calls.finish())).toEqual([
    "                 calls   input tokens   cached   output tokens   cost",
    "model google:m   2       2,400          2,048    20              0.00193",
    "model google:m: 1 reply came from an earlier command of this run.",
    "model google:m does not take every setting: logprobs was left out.",
  ]);
});
