import { existsSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { usageLines } from "../../src/cli/usage-lines.ts";
import { jsonLines, project } from "../support/project.ts";
import { PROVIDERS } from "../support/providers.ts";
import { completion } from "../support/server.ts";
import { errorOf, numbered, say, serve, setEnv, workspace } from "./support.ts";

const answered = ({ custom_id }, text, options) => ({
  id: "batch_req_1",
  custom_id,
  response: { status_code: 200, request_id: "req_1", body: completion(text, options).body },
  error: null,
});
const refused = ({ custom_id }, message) => ({
  custom_id,
  response: { status_code: 400, body: { error: { message, type: "invalid_request_error" } } },
  error: null,
});

/** A first round, whose requests are in out.jsonl. `next` runs another with these answers. */
async function firstRound(prompts, { provider = "url", more, ...settings } = {}) {
  const server = await serve(provider, () => "Live");
  const place = workspace();
  const batchOut = place.path("out.jsonl");
  const first = await place.command(server.model, { batchOut, ...settings });
  const results = await first.askAll(prompts, more);
  const report = first.calls.finish();
  const next = (answers, others) =>
    place.command(server.model, { batchIn: [place.write("in.jsonl", answers)], ...settings, ...others });
  return { server, place, batchOut, results, report, rows: place.rows("out.jsonl"), next };
}

test.each(PROVIDERS)(
  "%s: requests go out in OpenAI's format, once each, and answers come back in any order",
  async (provider) => {
    const more = { maxTokens: 9, temperature: 0, sharedLength: 4 };
    const prompts = ["Case 0", "Case 1", "Case 0"];
    const { server, batchOut, results, report, rows, next } = await firstRound(prompts, { provider, more });
    expect(results).toEqual(Array(3).fill("PendingError"));
    expect(rows).toEqual(
      numbered(2).map((prompt) => ({
        custom_id: expect.stringMatching(/^model-[\da-f]{16}$/),
        method: "POST",
        url: "/v1/chat/completions",
        body: { model: "m", ...say(prompt), max_tokens: 9, temperature: 0 },
      })),
    );
    expect(report).toMatchObject({
      models: [{ calls: 0, pending: 2 }],
      batchOut: [{ file: batchOut, requests: 2 }],
    });
    expect(statSync(batchOut).mode & 0o777).toBe(0o600);

    const second = await next([answered(rows[1], "<think>Hm</think>One"), answered(rows[0], "Zero")]);
    expect(await second.askAll(prompts, more)).toEqual(["Zero", "One", "Zero"]);
    expect(second.usage()).toMatchObject({ calls: 0, pending: 0, reused: { batch: 2 } });
    expect(server.requests).toEqual([]);
  },
);

test("OpenAI's own batch names the limit as all its models take it, and needs no key", async () => {
  setEnv({ OPENAI_BASE_URL: "", OPENAI_API_KEY: "" });
  const place = workspace();
  const { askAll, calls } = await place.command("openai:m", { batchOut: place.path("out.jsonl") });
  await askAll(["?"], { maxTokens: 9 });
  calls.finish();
  expect(place.rows("out.jsonl")[0].body).toEqual({ model: "m", ...say("?"), max_completion_tokens: 9 });
});

test("failed, missing, cut-off and unknown rows are reported, and the open requests go out again", async () => {
  const { place, batchOut, rows, next } = await firstRound(numbered(9));
  const answers = jsonLines([
    refused(rows[0], "Try later"),
    answered(rows[0], "Second try"),
    answered(rows[1], null, { finish: "length", message: { reasoning_content: "Perhaps" } }),
    {
      custom_id: rows[2].custom_id,
      response: null,
      error: { code: "batch_expired", message: "It expired." },
    },
    {
      custom_id: rows[3].custom_id,
      response: { status_code: 500, body: null },
      error: { error: { message: "Died" } },
    },
    { custom_id: rows[4].custom_id, response: { status_code: 200, body: { choices: [] } } },
    refused(rows[5], "This model's maximum context length is 4096 tokens."),
    answered({ custom_id: "model-0123456789abcdef" }, "Another run's"),
  ]);
  const second = await next(answers + JSON.stringify(answered(rows[6], "Torn")).slice(0, 90), { batchOut });
  const [pending, lost] = ["PendingError", "CallError"];
  expect(await second.askAll(numbered(9))).toEqual([
    "Second try",
    "",
    pending,
    pending,
    pending,
    lost,
    pending,
    pending,
    pending,
  ]);
  const report = second.calls.finish();
  expect(report.batchIn).toEqual({
    rows: 9,
    used: 2,
    cutOff: 1,
    failed: 5,
    firstFailure: "It expired.",
    unknown: 1,
  });
  expect(place.rows("out.jsonl")).toHaveLength(6);
  expect(place.rows("out.jsonl")).toEqual(
    expect.arrayContaining([2, 3, 4, 6, 7, 8].map((index) => rows[index])),
  );
  expect(usageLines(report).join("\n")).toMatch(
    /2 of 9 rows used, 1 of them cut off.*5 rows failed.*1 row matched no.*Wrote 6 requests/s,
  );
});

test("a parameter that a batch refused is left out of the next", async () => {
  const more = { temperature: 0 };
  const { place, batchOut, rows, next } = await firstRound(["?"], { more });
  const second = await next([refused(rows[0], "Unsupported value: 'temperature' does not support 0")], {
    batchOut,
  });
  await second.askAll(["?"], more);
  expect(second.usage().sentAs).toEqual({ temperature: null });
  expect(place.rows("out.jsonl")).toEqual([{ ...rows[0], body: { model: "m", ...say("?") } }]);
});

test("what a file lacks is not asked of the server, but another role is", async () => {
  const { server, rows, next } = await firstRound(["a", "b"]);
  const second = await next([answered(rows[0], "A")]);
  expect(await second.askAll(["a", "b"])).toEqual(["A", "PendingError"]);
  expect((await (await second.open(server.model, "judge")).ask(say("Rate it."))).text).toBe("Live");
  expect(usageLines(second.calls.finish()).at(-1)).toContain("No answer yet for 1 request");
});

test("answers stay with their run, and are never taken for the model's own by another", async () => {
  const { server, place, batchOut, rows, next } = await firstRound(["?"], { modelVersion: "v1" });
  const answers = [answered(rows[0], "Written by someone")];
  await (await next(answers)).askAll(["?"]);
  const third = await next(answers, { batchOut });
  expect(await third.askAll(["?"])).toEqual(["Written by someone"]);
  expect(third.calls.finish()).toMatchObject({ batchOut: [], batchIn: { used: 1, unknown: 0 } });
  expect(place.read("out.jsonl")).toBe("");
  const other = await place.command(server.model, { modelVersion: "v1", folder: project().folder });
  expect(await other.askAll(["?"])).toEqual(["Live"]);
});

test("each model has its own file, and one left from an earlier round goes", async () => {
  const { server, place, batchOut } = await firstRound([]);
  const both = await place.command(server.model, { batchOut });
  await both.askAll(["a"]);
  await errorOf((await both.open(`${server.model}2`, "judge")).ask(say("a")));
  const files = both.calls.finish().batchOut.map(({ file }) => file);
  expect(files).toEqual([batchOut, place.path("out.part2.jsonl")]);
  expect(files.map((file) => place.rows(file).map(({ body }) => body.model))).toEqual([["m"], ["m2"]]);

  const one = await place.command(server.model, { batchOut });
  await one.askAll(["b"]);
  one.calls.finish();
  expect(existsSync(files[1])).toBe(false);
});

test("a file holds at most 50,000 requests", async () => {
  const { report } = await firstRound(numbered(50_001));
  expect(report.batchOut.map(({ requests }) => requests)).toEqual([50_000, 1]);
});

test("a command that fails leaves the earlier file, and no half-written one", async () => {
  const { server, place, batchOut, rows } = await firstRound(["a"]);
  const failing = await place.command(server.model, { batchOut });
  await failing.askAll(["b"]);
  await failing.calls[Symbol.asyncDispose]();
  expect([readdirSync(place.folder), place.rows("out.jsonl")]).toEqual([["out.jsonl"], rows]);
});

test("the wrong file is refused, as input and as output", async () => {
  const { place, rows, next } = await firstRound(["?"]);
  const answers = [answered(rows[0], "Paid for")];
  expect(await errorOf(next(rows))).toMatch(/^InputError.*in.jsonl:1: This is a request/);
  expect(await errorOf(next([...answers, { vignette: "?" }]))).toMatch(
    /^InputError.*in.jsonl:2: This is not a batch's row/,
  );
  expect(await errorOf(next([answered({ custom_id: "request-1" }, "?")]))).toMatch(
    /^InputError.*No row here answers/,
  );
  expect(await errorOf(next(answers, { batchOut: place.path("in.jsonl") }))).toMatch(
    /^InputError.*would be overwritten/,
  );
});
