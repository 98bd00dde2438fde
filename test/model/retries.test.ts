import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { completion } from "../support/server.ts";
import { commandOn, errorOf, numbered, SOON, say, workspace } from "./support.ts";

describe("rate limits", () => {
  const retryInfo = { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "1.5s" };

  // Each wait is longer than the first one that a refusal without any gets.
  test.each([
    ["Retry-After in seconds", "openai", () => ({ headers: { "retry-after": "2" } })],
    [
      "Retry-After as a date",
      "anthropic",
      (at) => ({ headers: { "retry-after": new Date(at + 1000).toUTCString() } }),
    ],
    ["retry-after-ms", "url", () => ({ headers: { "retry-after-ms": "1500" } })],
    [
      "Google's retryDelay",
      "google",
      () => ({ fields: { status: "RESOURCE_EXHAUSTED", details: [retryInfo] } }),
    ],
  ])("no retry is spent within %s, and the wait is announced", async (_, provider, refusal) => {
    let opensAt: number | undefined;
    const { ask, requests, progress } = await commandOn(provider, () => {
      opensAt ??= Date.now() + 1500;
      return Date.now() < opensAt ? { status: 429, ...refusal(opensAt) } : "Yes";
    });
    expect((await ask(say("?"))).text).toBe("Yes");
    expect(requests).toHaveLength(2);
    expect(progress).toEqual([
      { kind: "status", message: expect.stringMatching(/rate-limited.*waiting \d s/) },
    ]);
  });

  test("an unusable header leads to a back-off", async () => {
    let opensAt: number | undefined;
    const { ask, requests } = await commandOn("url", () => {
      opensAt ??= Date.now() + 900;
      return Date.now() < opensAt ? { status: 429, headers: { "retry-after": "-1" } } : "Yes";
    });
    await ask(say("?"));
    expect(requests).toHaveLength(2);
  });

  test("concurrency falls to what the server takes, loses no case, and recovers", async () => {
    let [inFlight, answered, mostLater] = [0, 0, 0];
    const { askAll, usage } = await commandOn(
      "anthropic",
      async () => {
        if (answered < 100 && inFlight >= 2) return { status: 529, headers: SOON };
        inFlight++;
        mostLater = Math.max(mostLater, inFlight);
        await sleep(10);
        inFlight--;
        answered++;
        return "Yes";
      },
      { concurrency: 32 },
    );
    expect(await askAll(numbered(200))).toEqual(Array(200).fill("Yes"));
    // With all 32 kept in flight, there would be thousands.
    expect(usage().retries).toBeLessThan(150);
    expect(mostLater).toBeGreaterThan(4);
  });

  test("a limit that never lifts stops the run", async () => {
    const { askAll, requests } = await commandOn("url", () => ({ status: 429, headers: SOON }));
    expect(await errorOf(askAll(numbered(500)))).toMatch(/^StoppedError.*8 tries.*429.*resume/);
    expect(requests.length).toBeLessThanOrEqual(8 * 8);
  });
});

describe("what waiting cannot cure", () => {
  const daily = { violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel-FreeTier" }] };

  test.each([
    ["openai", { status: 401, message: "Incorrect API key provided" }, "Check the key"],
    ["openai", { status: 404, message: "The model `m` does not exist" }, "model's name"],
    [
      "openai",
      { status: 429, message: "You exceeded your quota", fields: { code: "insufficient_quota" } },
      "quota again",
    ],
    ["anthropic", { status: 400, message: "Your credit balance is too low" }, "quota again"],
    ["anthropic", { status: 403, message: "Your key may not use this resource" }, "may not use"],
    ["google", { status: 400, message: "API key not valid. Please pass a valid API key." }, "Check the key"],
    ["google", { status: 429, fields: { details: [daily] } }, "quota again"],
    ["ollama", { status: 404, body: { error: "model 'm' not found" } }, "'m' not found"],
    ["url", { status: 429, headers: { "retry-after": "7200" } }, "120 minutes"],
  ])("%s: %j stops the run at once", async (provider, refusal, reason) => {
    const { ask, requests } = await commandOn(provider, () => refusal, { concurrency: 1 });
    const errors = await Promise.all(numbered(5).map((prompt) => errorOf(ask(say(prompt)))));
    expect(errors).toEqual(Array(5).fill(expect.stringMatching(new RegExp(`^StoppedError.*${reason}`))));
    expect(requests).toHaveLength(1);
  });

  test.each([
    [
      "openai",
      { status: 400, message: "This model's maximum context length is 8192 tokens. Reduce max_tokens." },
    ],
    ["openai", { status: 429, message: "Request too large for m on tokens per min (TPM): Limit 30000" }],
    ["openai", { status: 400, fields: { code: "content_filter" } }],
    ["anthropic", { status: 400, message: "prompt is too long: 210000 tokens > 200000 maximum" }],
    [
      "google",
      {
        status: 400,
        message: "The input token count (2000000) exceeds the maximum number of tokens allowed",
      },
    ],
    [
      "url",
      { status: 400, body: { object: "error", message: "the request exceeds the available context size" } },
    ],
  ])("%s: %j loses each case without a retry, however many", async (provider, refusal) => {
    const { askAll, requests } = await commandOn(provider, () => refusal);
    expect(await askAll(numbered(25), { maxTokens: 9, sharedLength: 4 })).toEqual(
      Array(25).fill("CallError"),
    );
    expect(requests).toHaveLength(25);
  });

  test("a reply in flight at a stop is still saved, and a request that waits to be tried again is not sent", async () => {
    let release = () => {};
    const { ask, calls, place, requests } = await commandOn("url", async (prompt) => {
      if (prompt === "waits") return { status: 500, headers: { "retry-after": "600" } };
      if (prompt === "stops") return { status: 401 };
      await new Promise<void>((resolve) => {
        release = resolve;
      });
      return "Paid for";
    });
    const [slow, waits] = [ask(say("slow")), errorOf(ask(say("waits")))];
    await expect.poll(() => requests).toHaveLength(2);
    await errorOf(ask(say("stops")));
    expect(await waits).toMatch(/^StoppedError.*401/);
    const closing = calls[Symbol.asyncDispose]();
    release();
    await closing;
    expect(place.rows("replies.jsonl")).toMatchObject([{ text: "Paid for" }]);
    expect((await slow).text).toBe("Paid for");
    expect(requests).toHaveLength(3);
  });

  test("a web page at the address stops the run", async () => {
    const { ask } = await commandOn("url", (_, __, response) => void response.end("<html>Sign in</html>"));
    expect(await errorOf(ask(say("?")))).toMatch(/^StoppedError.*not a chat reply.*Sign in/);
  });
});

describe("outages", () => {
  /** A server that goes away after this many replies. */
  async function mortalServer(replies) {
    let left = replies;
    const server = createServer((request, response) => {
      if (left-- <= 0) return void server.close().closeAllConnections();
      request.resume().on("end", () => response.end(JSON.stringify(completion("Yes").body)));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const model = `http://127.0.0.1:${server.address().port}/v1#m`;
    if (replies === 0) await once(server.close(), "close");
    return model;
  }

  test("nothing listening at the first call stops the run without a retry", async () => {
    const { askAll, usage } = await workspace().command(await mortalServer(0));
    expect(await errorOf(askAll(numbered(50)))).toMatch(/^StoppedError.*Cannot connect.*ECONNREFUSED/);
    expect(usage().retries).toBe(0);
  });

  test("a connection lost halfway stops the run, and spares the remaining cases", async () => {
    const place = workspace();
    const { askAll, usage } = await place.command(await mortalServer(20), { concurrency: 1 });
    expect(await errorOf(askAll(numbered(1000)))).toMatch(/^StoppedError.*Cannot connect.*resume/);
    expect(usage()).toMatchObject({ calls: 20, failures: 0 });
    expect(place.rows("replies.jsonl")).toHaveLength(20);
  });

  test("a server that fails everything stops the run", async () => {
    const { askAll, usage } = await commandOn("url", () => ({ status: 502, headers: SOON }));
    expect(await errorOf(askAll(numbered(1000)))).toMatch(/^StoppedError.*20 requests in a row.*502/);
    expect(usage().failures).toBeLessThan(50);
  });

  test("a long run of bad cases does not bar the way to the rest", async () => {
    const { askAll } = await commandOn("url", (prompt) =>
      prompt.startsWith("Case") ? { status: 500, headers: SOON } : "Yes",
    );
    expect((await askAll([...numbered(60), "The last"])).at(-1)).toBe("Yes");
  });

  test.each([
    [
      "a connection broken within the reply",
      (response) => void response.write('{"choi', () => response.destroy()),
    ],
    ["an error under status 200", () => ({ body: { error: { message: "Upstream failed" } } })],
    ["an aborted generation", () => completion("Give 2", { finish: "abort" })],
  ])("%s is tried again", async (_, fail) => {
    let tries = 0;
    const { ask } = await commandOn("url", (_, __, response) =>
      tries++ === 0 ? fail(response) : "Give 25 mg",
    );
    expect((await ask(say("?"))).text).toBe("Give 25 mg");
  });
});

describe("limits on one reply", () => {
  test("the timeout covers a reply that trickles for ever, and is called a timeout", async () => {
    const trickle = (_, __, response) => {
      const timer = setInterval(() => response.write(" "), 20);
      response.on("close", () => clearInterval(timer));
    };
    const { ask, usage } = await commandOn("url", trickle, { timeout: 0.3 });
    expect(await errorOf(ask(say("?")))).toMatch(/^CallError.*Timed out after 0.3 s; --timeout/);
    expect(usage().retries).toBe(1);
  });

  test("an endless reply is dropped", async () => {
    const { ask, requests } = await commandOn("url", (_, __, response) => {
      const pour = () => response.write(Buffer.alloc(2 ** 20, " "));
      response.on("drain", pour);
      pour();
    });
    expect(await errorOf(ask(say("?")))).toMatch(/^CallError.*larger than 32 MB/);
    expect(requests).toHaveLength(1);
  });
});
