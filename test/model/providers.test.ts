import { describe, expect, test } from "vitest";
import { PROVIDERS } from "../support/providers.ts";
import { completion } from "../support/server.ts";
import { commandOn, errorOf, numbered, SOON, say } from "./support.ts";

const LONG_PROMPT = "Check the potassium before you start the drug, and again after a week. ".repeat(750);
const MARK = { type: "ephemeral" };

describe.each(PROVIDERS)("%s", (provider) => {
  test("a dialogue goes out whole, and its reply and tokens come back", async () => {
    const { ask, requests, usage } = await commandOn(provider, () => ({
      text: "转诊。",
      input: 90,
      cached: 64,
      output: 7,
    }));
    const messages = [
      { role: "system", content: "The guideline. The task." },
      { role: "user", content: "I have a cough." },
      { role: "assistant", content: "Any fever?" },
      { role: "user", content: "是" },
    ];
    expect(await ask({ messages, maxTokens: 50, sharedLength: 14 })).toEqual({
      text: "转诊。",
      isFinished: true,
      usage: { inputTokens: 90, outputTokens: 7 },
    });
    expect(requests).toMatchObject([
      { prompt: messages.map(({ content }) => content).join("\n"), limit: 50 },
    ]);
    expect(usage()).toMatchObject({
      calls: 1,
      inputTokens: 90,
      cachedTokens: 64,
      outputTokens: 7,
      isEstimate: false,
    });
  });

  test("reasoning, in a field or inline, reaches neither the caller nor a file", async () => {
    const { askAll, place } = await commandOn(provider, (prompt) =>
      prompt === "field"
        ? { text: "Answer: B", reasoning: "Perhaps A" }
        : "<think>Perhaps A</think>\nAnswer: B",
    );
    expect(await askAll(["field", "inline"])).toEqual(["Answer: B", "Answer: B"]);
    expect(place.read("replies.jsonl")).not.toContain("Perhaps");
  });

  test("a reply that ran out while reasoning is empty and cut off, and no error", async () => {
    const { ask } = await commandOn(provider, () => ({ reasoning: "Perhaps A, although", ending: "length" }));
    expect(await ask(say("Which?"))).toMatchObject({ text: "", isFinished: false });
  });

  test("a filtered reply loses its case, and its tokens still count", async () => {
    const { ask, usage } = await commandOn(provider, () => ({ text: "Give", ending: "filter", input: 30 }));
    expect(await errorOf(ask(say("Dose?")))).toMatch(/^CallError.*content filter/);
    expect(usage()).toMatchObject({ failures: 1, retries: 0, inputTokens: 30 });
  });

  test("a prompt that the server truncated in silence is an error, and one that it had cached is not", async () => {
    const { ask, place } = await commandOn(provider, (prompt) =>
      prompt.endsWith("cut")
        ? { text: "Fluent", input: 2048 }
        : { text: "Whole", input: 12_000, cached: 11_900 },
    );
    expect(await errorOf(ask(say(`${LONG_PROMPT}cut`)))).toMatch(/^CallError.*truncated.*read 2048 tokens/);
    expect((await ask(say(LONG_PROMPT))).text).toBe("Whole");
    expect(place.read("replies.jsonl")).not.toContain("Fluent");
  });

  test("a refused temperature is left out from then on, and reported", async () => {
    const { askAll, requests, usage } = await commandOn(
      provider,
      (_, { body }) =>
        (body.generationConfig ?? body).temperature === undefined
          ? "Yes"
          : { status: 400, message: "`temperature` is not supported for this model." },
      { concurrency: 1 },
    );
    expect(await askAll(numbered(3), { temperature: 0 })).toEqual(["Yes", "Yes", "Yes"]);
    expect(requests).toHaveLength(4);
    expect(usage().sentAs).toEqual({ temperature: null });
  });

  test("cases that always get a 500 are lost after four tries, and the rest are answered", async () => {
    const { askAll, requests, usage } = await commandOn(provider, (prompt) =>
      /[5-9]/.test(prompt) ? { status: 500, headers: SOON } : "Yes",
    );
    expect(await askAll(numbered(10))).toEqual([...Array(5).fill("Yes"), ...Array(5).fill("CallError")]);
    expect(requests).toHaveLength(5 + 5 * 4);
    expect(usage()).toMatchObject({ calls: 5, failures: 5, retries: 15 });
  });
});

describe("truncation", () => {
  test("Ollama's count of exactly its context betrays a small loss", async () => {
    const { ask } = await commandOn("ollama", () => ({ text: "Fluent", input: 4096 }));
    expect(await errorOf(ask(say(LONG_PROMPT.slice(0, 22_000))))).toContain("OLLAMA_CONTEXT_LENGTH");
  });

  test("padded tables, which take few tokens, raise no alarm", async () => {
    const { ask } = await commandOn("url", () => ({ text: "Fine", input: 2100 }));
    const row = `| dose ${" ".repeat(80)}| low |\n|${"-".repeat(86)}|-----|\n`;
    expect((await ask(say(row.repeat(200)))).text).toBe("Fine");
  });

  test("it is found in Chinese too", async () => {
    const { ask } = await commandOn("url", () => ({ text: "好", input: 2048 }));
    expect(await errorOf(ask(say("如果患者出现呼吸困难应立即转诊".repeat(800))))).toContain("truncated");
  });
});

describe("prompt caches", () => {
  test("Anthropic gets a mark after the shared text and on a dialogue's latest turn, and always a limit", async () => {
    const { ask, requests } = await commandOn("anthropic", () => "Yes");
    const opening = { role: "user", content: "Guideline. Patient." };
    const turns = [
      { role: "assistant", content: "Fever?" },
      { role: "user", content: "No" },
    ];
    await ask({ messages: [opening], sharedLength: 10 });
    await ask({ messages: [opening, ...turns], sharedLength: 10 });
    const parted = [
      { type: "text", text: "Guideline.", cache_control: MARK },
      { type: "text", text: " Patient." },
    ];
    expect(requests[0].body).toEqual({
      model: "m",
      max_tokens: 8192,
      messages: [{ role: "user", content: parted }],
    });
    expect(requests[1].body.messages.map(({ content }) => content)).toEqual([
      parted,
      [{ type: "text", text: "Fever?" }],
      [{ type: "text", text: "No", cache_control: MARK }],
    ]);
  });

  test.each([
    ["Guideline.\n", 10, ["Guideline.\n"]],
    ["\nPatient.", 1, ["\nPatient."]],
    ["a𠮷b", 2, ["a", "𠮷b"]],
  ])("%j parted at %i has no blank part and no half character", async (content, sharedLength, parts) => {
    const { ask, requests } = await commandOn("anthropic", () => "Yes");
    await ask(say(content, { sharedLength }));
    expect(requests[0].body.messages[0].content.map(({ text }) => text)).toEqual(parts);
  });

  test("OpenAI gets a mark until the model refuses it", async () => {
    const { askAll, requests, usage } = await commandOn(
      "openai",
      (_, { body }) =>
        Array.isArray(body.messages[0].content)
          ? { status: 400, message: "prompt_cache_breakpoint is not supported on this model" }
          : "Yes",
      { concurrency: 1 },
    );
    await askAll(numbered(2), { sharedLength: 4 });
    expect(requests.map(({ body }) => body.messages[0].content)).toEqual([
      [
        { type: "text", text: "Case", prompt_cache_breakpoint: { mode: "explicit" } },
        { type: "text", text: " 0" },
      ],
      "Case 0",
      "Case 1",
    ]);
    expect(usage().sentAs).toEqual({});
  });

  test("a URL gets plain messages, and nothing that was not asked for", async () => {
    const { ask, requests } = await commandOn("url", () => "Yes");
    await ask(
      say("Guideline. Patient.", { sharedLength: 10, standIn: "No", repeat: 2, topP: 0.9, topK: 20 }),
    );
    expect(requests[0].body).toEqual({ model: "m", ...say("Guideline. Patient."), top_p: 0.9, top_k: 20 });
  });
});

describe("parameters", () => {
  const unsupported = (param) => ({
    status: 400,
    message: `Unsupported parameter: '${param}' is not supported with this model. Use 'max_completion_tokens' instead.`,
    fields: { param, code: "unsupported_parameter" },
  });

  test("each refusal changes the request, and a replayed run still says what was sent", async () => {
    const { askAll, requests, place, name } = await commandOn("openai", (_, { body }) => {
      const param = ["max_tokens", "temperature"].find((one) => one in body);
      if (param) return unsupported(param);
      return body.logprobs
        ? { status: 403, message: "You are not allowed to request logprobs from this model" }
        : "Yes";
    });
    const settings = { maxTokens: 9, temperature: 0, logprobs: true };
    expect(await askAll(numbered(8), settings)).toEqual(Array(8).fill("Yes"));
    expect(new Set(requests.map(({ body }) => JSON.stringify(body))).size).toBe(requests.length);
    expect(Object.keys(requests.at(-1).body)).toEqual(["model", "messages", "max_completion_tokens"]);

    const again = await place.command(name);
    await again.askAll(numbered(8), settings);
    expect(again.usage()).toMatchObject({
      calls: 0,
      sentAs: { max_tokens: "max_completion_tokens", temperature: null, logprobs: null },
    });
  });

  test("a FastAPI server's list of faults is understood", async () => {
    const detail = [
      { loc: ["body", "top_k"], msg: "Extra inputs are not permitted", input: { temperature: 1 } },
    ];
    const { ask } = await commandOn("url", (_, { body }) =>
      body.top_k ? { status: 422, body: { detail } } : "Yes",
    );
    expect((await ask(say("?", { topK: 5, temperature: 1 }))).sentAs).toEqual({ top_k: null });
  });

  test("a limit is never dropped: refused under both names, it stops the run", async () => {
    const { ask, requests } = await commandOn("url", (_, { body }) =>
      unsupported("max_tokens" in body ? "max_tokens" : "max_completion_tokens"),
    );
    expect(await errorOf(ask(say("?", { maxTokens: 9 })))).toMatch(
      /^StoppedError.*setting for max_completion_tokens/,
    );
    expect(requests).toHaveLength(2);
  });

  test("a value out of range stops the run and names the setting", async () => {
    const { ask, requests } = await commandOn("openai", () => ({
      status: 400,
      message:
        "Invalid 'temperature': decimal above maximum value. Expected a value <= 2, but got 7 instead.",
    }));
    expect(await errorOf(ask(say("?", { temperature: 7 })))).toMatch(
      /^StoppedError.*setting for temperature/,
    );
    expect(requests).toHaveLength(1);
  });

  test("what Anthropic's client changes by itself is reported too", async () => {
    const { ask } = await commandOn("anthropic", () => "Yes");
    expect((await ask(say("?", { temperature: 1.5, logprobs: true }))).sentAs).toEqual({
      temperature: "1",
      logprobs: null,
    });
  });
});

describe("log-probabilities", () => {
  const chances = (...tokens) => ({
    logprobs: {
      content: tokens.map((token) => ({
        token,
        logprob: -0.1,
        bytes: null,
        top_logprobs: [
          { token, logprob: -0.1, bytes: null },
          { token: "5", logprob: -2.4, bytes: null },
          { token: "?", logprob: -30, bytes: null },
        ],
      })),
    },
  });

  test("they come back without the very unlikely tokens", async () => {
    const { ask, requests } = await commandOn("url", () => completion("4", { choice: chances("4") }));
    const top = [
      { token: "4", logprob: -0.1 },
      { token: "5", logprob: -2.4 },
    ];
    expect((await ask(say("Rate it.", { logprobs: true }))).logprobs).toEqual([{ token: "4", top }]);
    expect(requests[0].body).toMatchObject({ logprobs: true, top_logprobs: 5 });
  });

  test.each([
    ["inline", "<think>2 1</think>\n2 1", undefined],
    ["in a field", "2 1", { reasoning_content: "2 1" }],
  ])("those of reasoning %s are left out", async (_, content, message) => {
    const choice = chances("<think>", "2", " 1", "</think>", "\n2", " 1", "<|im_end|>");
    const { ask } = await commandOn("url", () => completion(content, { message, choice }));
    const { logprobs } = await ask(say("Rate it.", { logprobs: true }));
    expect(logprobs.map(({ token }) => token)).toEqual(["\n2", " 1"]);
  });
});

test("a prompt that Google blocks loses only its case", async () => {
  const { ask } = await commandOn("google", () => ({ body: { promptFeedback: { blockReason: "SAFETY" } } }));
  expect(await errorOf(ask(say("?")))).toMatch(/^CallError.*content filter/);
});
