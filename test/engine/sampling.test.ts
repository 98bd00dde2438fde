import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { loadModel } from "../../src/engine/open.ts";
import { Sampler } from "../../src/engine/sampler.ts";
import { Tokenizer } from "../../src/engine/tokenizer.ts";
import type { Description, LoadedModel } from "../../src/engine/verbs.ts";
import { controllerPrompt, policyPrompt } from "../../src/flow/prompt.ts";
import { mean, unique } from "../../src/support/collections.ts";
import { Learner } from "../../src/train/learner.ts";
import { likelihoodTargets } from "../../src/train/losses.ts";
import { TINY_LLAMA, TINY_UNSHARED } from "./support/models.ts";
import { randomTokens, sharedEngine, sharedFolder, sharedReference } from "./support/shared.ts";

const engine = sharedEngine();
const reference = await sharedReference();
const path = sharedFolder();

const GREEDY = { temperature: 0, topP: 1 };
/** Long enough to be kept, and to be computed in more than one pass. */
const GUIDELINE = randomTokens("guideline", 600);

/** Prompts that branch at several depths. Two are the same, and one is the start of another. */
function rowsAfter(opening, name) {
  const story = randomTokens(name, 20);
  const endings = [
    story,
    story,
    story.slice(0, 11),
    [...story.slice(0, 5), 9, 9],
    randomTokens(`${name}!`, 31),
    [7],
  ];
  const limits = [12, 3, 70, 1, 9, 14];
  return endings.map((ending, row) => ({
    prompt: [...opening, ...ending],
    maxTokens: limits[row],
    seed: row,
  }));
}

function watchVerbs() {
  const call = vi.spyOn(engine, "call");
  onTestFinished(() => call.mockRestore());
  return () => call.mock.calls.map(([verb]) => verb);
}

const tokensOf = async (sampler, rows, decoding = GREEDY) =>
  (await sampler.sample(rows, decoding)).map(({ tokens }) => tokens);

describe.each([
  { name: "llama", model: TINY_LLAMA },
  { name: "gemma2", model: TINY_UNSHARED },
])("$name", ({ name, model }) => {
  const adapter = path(name);
  const rows = rowsAfter(randomTokens("opening", 15), "story");
  const open = (request) =>
    loadModel(engine, { source: model }, { kind: "causal", device: "cpu", ...request });
  let description: Description;
  let tokenizer: Tokenizer;
  let base: LoadedModel;

  beforeAll(async () => {
    const making = reference("make_adapter", { model, folder: adapter, seed: 1, options: {} });
    description = await engine.call("describe", { source: model });
    tokenizer = new Tokenizer(description);
    base = await open();
    await making;
  });

  const generate = (request) =>
    reference("generate", { model, rows, stops: tokenizer.stopTokens, ...request });

  test.for([
    ["share an opening", rows],
    ["share nothing", rowsAfter([], "story")],
    ["are alone", rows.slice(0, 1)],
  ])("greedy replies equal transformers' own when rows %s", async ([, rows]) => {
    expect(await tokensOf(new Sampler(engine, base, tokenizer), rows)).toEqual(await generate({ rows }));
  });

  test("a row ends at any of the model's stop tokens, keeps it and counts as finished; the rest go on", async () => {
    const unstopped = await generate();
    const stops = [unstopped[0][1], unstopped[4][5]];
    const sampler = new Sampler(engine, base, new Tokenizer({ ...description, stopTokens: [stops] }));
    const sampled = await sampler.sample(rows, GREEDY);
    expect(sampled.map(({ tokens }) => tokens)).toEqual(await generate({ stops }));
    expect(sampled[0]).toMatchObject({ tokens: unstopped[0].slice(0, 2), isFinished: true });
    expect(sampled[4]).toMatchObject({ tokens: unstopped[4].slice(0, 6), isFinished: true });
    expect(sampled[5]).toMatchObject({ tokens: unstopped[5], isFinished: false });
  });

  test("a guideline is computed once for many batches, and replies stay the same", async () => {
    const [sampler, verbs] = [new Sampler(engine, base, tokenizer), watchVerbs()];
    const batches = [
      rowsAfter(GUIDELINE, "first"),
      rowsAfter(GUIDELINE, "second"),
      rowsAfter(GUIDELINE.slice(0, 200), "part of it"),
      rowsAfter(randomTokens("another guideline", 140), "first"),
    ].map((batch) => batch.slice(3));
    // All at once, as callers with different temperatures would ask.
    const replies = await Promise.all(batches.map((batch) => tokensOf(sampler, batch)));
    expect(replies.flat()).toEqual(await generate({ rows: batches.flat() }));
    expect(verbs().join(" ")).toBe(
      base.sharesPrefixes
        ? "prefill sample sample sample release prefill sample"
        : "sample sample sample sample",
    );
  });

  test("with an adapter, replies equal peft's, merged or not, however often it samples", async () => {
    const sampler = new Sampler(engine, await open({ adapter }), tokenizer);
    const rows = rowsAfter(GUIDELINE.slice(0, 140), "story");
    const replies = await tokensOf(sampler, rows);
    expect(replies).toEqual(await generate({ rows, adapter, merge: false }));
    expect(replies).toEqual(await generate({ rows, adapter, merge: true }));
    expect(replies).not.toEqual(await generate({ rows }));
    expect(await tokensOf(sampler, rows)).toEqual(replies);
  });

  // Rounding can swap two tokens that are nearly as likely as each other, so these cannot be equal.
  test("in bfloat16, each token is close to the adapter's likeliest, and far from the base's", async () => {
    const sampler = new Sampler(engine, await open({ adapter, precision: "bfloat16" }), tokenizer);
    const targets = (await tokensOf(sampler, rows)).map((reply, row) => ({
      prompt: rows[row].prompt,
      reply,
    }));
    const shortfall = async (adapter) =>
      mean((await reference("shortfalls", { model, adapter, targets })).flat());
    expect(await shortfall(adapter)).toBeLessThan(0.05);
    expect(await shortfall(null)).toBeGreaterThan(0.5);
  });

  test("after an update, samples come from the new weights and not from a kept prefix", async () => {
    const learner = new Learner(
      [{ engine, loaded: await open({ lora: { rank: 4, scale: 8, dropout: 0, seed: 0 } }) }],
      tokenizer,
    );
    const rows = rowsAfter(GUIDELINE.slice(0, 140), "story").slice(3);
    const before = await tokensOf(learner, rows);
    await learner.accumulate([likelihoodTargets([{ prompt: rows[0].prompt, reply: [5, 6] }], 1)]);
    await learner.step(0.2, 1);
    await learner.save(path("updated"), { optimizer: false });
    const after = await tokensOf(learner, rows);
    expect(after).toEqual(await generate({ rows, adapter: path("updated") }));
    expect(after).not.toEqual(before);
  });

  test.for([1, 0.9])("at top-p %d, a seed gives one sample whatever else is in the batch", async (topP) => {
    const sampler = new Sampler(engine, base, tokenizer);
    const decoding = { temperature: 0.3, topP };
    const short = rows.map((row) => ({ ...row, maxTokens: Math.min(row.maxTokens, 8) }));
    const together = await tokensOf(sampler, short, decoding);
    expect((await tokensOf(sampler, short.toReversed(), decoding)).toReversed()).toEqual(together);
    for (const [index, row] of short.entries())
      expect(await tokensOf(sampler, [row], decoding)).toEqual([together[index]]);
    expect(together[0].slice(0, 3)).not.toEqual(together[1]);
  });
});

describe("on one model", () => {
  const model = TINY_LLAMA;
  let tokenizer: Tokenizer;
  let sampler: Sampler;

  beforeAll(async () => {
    tokenizer = new Tokenizer(await engine.call("describe", { source: model }));
    sampler = new Sampler(
      engine,
      await loadModel(engine, { source: model }, { kind: "causal", device: "cpu" }),
      tokenizer,
    );
  });

  test.for([1, 0.6])("at top-p %d, tokens are drawn as often as the temperature says", async (topP) => {
    const [prompt, temperature, draws] = [randomTokens("story", 5), 0.25, 512];
    const { tokens, chances } = await reference("likeliest", { model, prompt, temperature, count: 20 });
    const massOf = (count) => chances.slice(0, count).reduce((total, chance) => total + chance, 0);
    const nucleus = tokens.filter((_, place) => massOf(place) < topP);
    const rows = Array.from({ length: draws }, (_, seed) => ({ prompt, maxTokens: 1, seed }));
    const drawn = (await tokensOf(sampler, rows, { temperature, topP })).flat();

    if (topP < 1) expect(unique(drawn).sort()).toEqual(nucleus.toSorted());
    for (const [place, token] of nucleus.slice(0, 3).entries()) {
      const chance = chances[place] / (topP < 1 ? massOf(nucleus.length) : 1);
      const deviation = Math.sqrt((chance * (1 - chance)) / draws);
      expect(Math.abs(mean(drawn.map((one) => Number(one === token))) - chance)).toBeLessThan(4 * deviation);
    }
  });

  test.for([{ lora_bias: true }, { use_dora: true }])(
    "an adapter made elsewhere with %j samples as in peft",
    async (options) => {
      const [adapter, rows] = [path("foreign"), rowsAfter([], "story").slice(4)];
      await reference("make_adapter", { model, folder: adapter, seed: 1, options });
      const loaded = await loadModel(engine, { source: model }, { kind: "causal", device: "cpu", adapter });
      const expected = await reference("generate", { model, adapter, rows, stops: tokenizer.stopTokens });
      expect(await tokensOf(new Sampler(engine, loaded, tokenizer), rows)).toEqual(expected);
    },
  );

  test("a reply stops where the model's context ends", async () => {
    const prompt = randomTokens("long", tokenizer.contextTokens - 3);
    const [{ tokens, isFinished }] = await sampler.sample([{ prompt, maxTokens: 50, seed: 0 }], GREEDY);
    expect([tokens.length, isFinished]).toEqual([3, false]);
  });

  const user = (content) => ({ role: "user", content });

  test("a prompt's token ids are those of the model's own chat template", async () => {
    const english = {
      vignette: "Pressure 172/96 mmHg;  eGFR ≥ 30, 38.6 °C.\n\nDidn't take café 10⁹ 💊",
      language: "en",
    };
    const chinese = {
      vignette: "男，58岁，血压172/96 mmHg，无发热。",
      language: "zh",
      options: ["住院", "门诊随访"],
    };
    const chats = [
      [user(policyPrompt(english, "# Title\n\n- Treat at once."))],
      [user(policyPrompt(chinese))],
      [user(controllerPrompt(chinese))],
      [
        { role: "system", content: "Be brief." },
        user("Hello"),
        { role: "assistant", content: " Yes? " },
        user("\nWell…"),
      ],
      ...fc
        .sample(fc.string({ unit: "grapheme", minLength: 1 }), { seed: 1, numRuns: 100 })
        .map((text) => [user(text)]),
      ...fc
        .sample(fc.string({ minLength: 1, size: "medium" }), { seed: 1, numRuns: 100 })
        .map((text) => [user(text)]),
    ];
    const expected = await reference("chat_tokens", { model, chats, opens: true });
    expect(chats.map((chat) => tokenizer.prompt(chat))).toEqual(expected);
  });

  test.for(["Decision flow:\n1. No fever\nAnswer: B", "决策流程：\n1. 无发热\n答案：B"])(
    "a prompt and its target are the template's whole chat, up to the end of the turn: %j",
    async (content) => {
      const chats = [[user("Fever?"), { role: "assistant", content }]];
      const [whole] = await reference("chat_tokens", { model, chats, opens: false });
      // This template puts a line break after the end of a turn, where the model has already stopped.
      expect([...tokenizer.prompt([user("Fever?")]), ...tokenizer.reply(content)]).toEqual(
        whole.slice(0, -1),
      );
      expect(tokenizer.decode(tokenizer.reply(content))).toEqual({ text: content, isFinished: true });
    },
  );
});
