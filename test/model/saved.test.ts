import { appendFileSync, existsSync, readdirSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { project } from "../support/project.ts";
import { commandOn, errorOf, numbered, say, serve, setEnv, workspace } from "./support.ts";

/** Never gives the same reply twice, so that a reused one shows. */
function counter() {
  let count = 0;
  return () => `Reply ${++count}`;
}

const elsewhere = () => ({ folder: project().folder });

describe("a run's own replies", () => {
  test("nothing is written before the first request, and then no prompt", async () => {
    const { ask, place, name } = await commandOn("url", counter());
    expect(readdirSync(place.folder)).toEqual([]);
    await ask(say("Mrs Secret, 58"));
    const usage = { inputTokens: 4, outputTokens: 5 };
    expect(place.rows("replies.jsonl")).toEqual([
      {
        key: expect.any(String),
        role: "model",
        model: name,
        round: 1,
        text: "Reply 1",
        isFinished: true,
        usage,
      },
    ]);
  });

  test("a resumed command asks only what is missing or was reworded, even after half a line", async () => {
    const { askAll, place, name } = await commandOn("url", counter(), { concurrency: 1 });
    await askAll(["a", "b", "c"]);
    appendFileSync(place.path("replies.jsonl"), '{"key":"12');
    const again = await place.command(name, { concurrency: 1 });
    expect(await again.askAll(["a", "B", "c", "d"])).toEqual(["Reply 1", "Reply 4", "Reply 3", "Reply 5"]);
    expect(again.usage()).toMatchObject({ calls: 2, reused: { run: 2, cache: 0, batch: 0 } });
    expect(place.rows("replies.jsonl")).toHaveLength(5);
  });

  test("identical requests are asked once, whatever their hints", async () => {
    const { ask, usage } = await commandOn("url", counter());
    const requests = [
      say("Same"),
      say("Same", { sharedLength: 2, standIn: "No" }),
      say("Same", { repeat: 0 }),
    ];
    expect((await Promise.all(requests.map(ask))).map(({ text }) => text)).toEqual(Array(3).fill("Reply 1"));
    expect(usage()).toMatchObject({ calls: 1, duplicates: 2, reused: { run: 0 } });
  });

  test("a failure is not remembered", async () => {
    let tries = 0;
    const { askAll } = await commandOn("url", () => (tries++ === 0 ? { status: 400 } : "Yes"));
    expect([await askAll(["?"]), await askAll(["?"])]).toEqual([["CallError"], ["Yes"]]);
  });

  test("saved replies need no key, and a missing one does", async () => {
    const { askAll, place, name } = await commandOn("anthropic", counter());
    await askAll(["a"]);
    setEnv({ ANTHROPIC_API_KEY: "" });
    const again = await place.command(name);
    expect(await again.askAll(["a"])).toEqual(["Reply 1"]);
    expect(await errorOf(again.askAll(["b"]))).toMatch(/^InputError.*needs ANTHROPIC_API_KEY/);
  });
});

describe("the cache", () => {
  test("each model, address, setting and repeat has its own entry, and the key is none of them", async () => {
    const answer = counter();
    const [one, two] = [await serve("url", answer), await serve("url", answer)];
    const place = workspace();
    const requests = [
      ...[{}, { temperature: 0 }, { maxTokens: 5 }, { topP: 0.5 }, { topK: 5 }, { logprobs: true }],
      ...[0, 1, 2, 3, 4].map((repeat) => ({ temperature: 0.8, repeat })),
      { messages: [{ role: "system", content: "?" }] },
    ].map((more) => say("?", more));
    async function replies(key) {
      setEnv({ BOT_KEY: key });
      const texts = [];
      for (const model of [one.model, `${one.model}2`, two.model]) {
        const { ask } = await place.command(model, {
          modelVersion: "v1",
          headerEnv: ["BOT_KEY"],
          ...elsewhere(),
        });
        for (const request of requests) texts.push((await ask(request)).text);
      }
      return texts;
    }
    const first = await replies("first-key");
    expect(new Set(first).size).toBe(36);
    expect(await replies("second-key")).toEqual(first);
  });

  test.each(["url", "ollama", "openai"])(
    "%s at a chosen address is reused by others only under a version",
    async (provider) => {
      const { model } = await serve(provider, counter());
      const place = workspace();
      const reply = async (settings) => (await (await place.command(model, settings)).askAll(["?"]))[0];
      expect([await reply(), await reply(), await reply({ round: 2 }), await reply(elsewhere())]).toEqual([
        "Reply 1",
        "Reply 1",
        "Reply 2",
        "Reply 3",
      ]);
      expect(existsSync(place.path("cache"))).toBe(false);
      expect([
        await reply({ modelVersion: "v1" }),
        await reply({ modelVersion: "v1", round: 3, ...elsewhere() }),
        await reply({ modelVersion: "v2" }),
        await reply({ modelVersion: "v1", cache: false, ...elsewhere() }),
      ]).toEqual(["Reply 4", "Reply 4", "Reply 5", "Reply 6"]);
    },
  );

  test("a hosted model at its provider's address is trusted, unless its name says that it moves", async () => {
    setEnv({ ANTHROPIC_BASE_URL: "" });
    const { model, open } = await workspace().command("anthropic:m", { dryRun: true });
    expect([model.canChange, (await open("anthropic:m-latest", "judge")).canChange]).toEqual([false, true]);
  });

  test("what came from it is kept with the run too, and all its files are private", async () => {
    const { askAll, place, name } = await commandOn("url", () => "N\u0000ul \ud83d", { modelVersion: "v1" });
    await askAll(numbered(3));
    const other = project();
    const second = await place.command(name, { modelVersion: "v1", folder: other.folder });
    expect(await second.askAll(numbered(3))).toEqual(Array(3).fill("N\u0000ul \ud83d"));
    expect(second.usage()).toMatchObject({ calls: 0, reused: { cache: 3 } });
    expect(other.rows("replies.jsonl")).toHaveLength(3);
    const modes = readdirSync(place.path("cache")).map(
      (file) => statSync(place.path(`cache/${file}`)).mode & 0o777,
    );
    expect(modes).toEqual([0o600, 0o600, 0o600]);
  });

  test("a damaged one costs a warning, and not the run", async () => {
    const { model } = await serve("url", () => "Yes");
    const place = workspace({ "cache/replies.sqlite": "Not a database. ".repeat(100) });
    const { askAll, progress } = await place.command(model, { modelVersion: "v1" });
    expect(await askAll(numbered(3))).toEqual(["Yes", "Yes", "Yes"]);
    expect(progress).toEqual([
      { kind: "warning", message: expect.stringContaining("without the reply cache") },
    ]);
  });
});

describe("a user's function", () => {
  test("it may give a string or a reply, and is known by its name", async () => {
    const chatbot = ({ messages }) =>
      messages[0].content === "plain" ? "<think>Hm</think>Refer" : { text: "Ref", isFinished: false };
    const { ask, usage } = await workspace().command(chatbot);
    expect(await ask(say("plain"))).toEqual({ text: "Refer", isFinished: true });
    expect(await ask(say("whole"))).toEqual({ text: "Ref", isFinished: false });
    expect(usage()).toMatchObject({ model: "chatbot", calls: 2, isEstimate: true });
  });

  test.each([
    ["throws", () => JSON.parse("{"), "JSON"],
    ["gives nothing", () => undefined, "must return a string"],
    ["hangs", () => new Promise(() => {}), "Timed out"],
  ])("one that %s loses its case", async (_, answer, reason) => {
    const { ask } = await workspace().command(answer, { timeout: 0.05 });
    expect(await errorOf(ask(say("?")))).toMatch(new RegExp(`^CallError.*${reason}`));
  });

  test("two of one name are refused, and so is a version for one without a name", async () => {
    const { open } = await workspace().command(() => "A");
    expect(await errorOf(open(() => "B", "judge"))).toMatch(/^InputError.*told apart/);
    expect(await errorOf(workspace().command(() => "A", { modelVersion: "v1" }))).toMatch(
      /^InputError.*no name/,
    );
  });
});
