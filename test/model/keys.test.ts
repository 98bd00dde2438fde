import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseModelSpec } from "../../src/model/spec.ts";
import { KEY } from "../support/providers.ts";
import { completion } from "../support/server.ts";
import { commandOn, errorOf, say, serve, setEnv, workspace } from "./support.ts";

const SECRET = "bot/7c1e9b40aa";

describe("--header-env", () => {
  test.each([
    ["BOT_KEY", SECRET, { authorization: `Bearer ${SECRET}` }],
    ["$BOT_KEY", `Basic ${SECRET}\n`, { authorization: `Basic ${SECRET}` }],
    ["X-Api-Key=BOT_KEY", SECRET, { "x-api-key": SECRET }],
    ["api-key: BOT_KEY", SECRET, { "api-key": SECRET }],
    ["Authorization: Token $BOT_KEY", SECRET, { authorization: `Token ${SECRET}` }],
  ])("%s", async (form, value, headers) => {
    setEnv({ BOT_KEY: value });
    const { ask, requests } = await commandOn("url", () => "Yes", { headerEnv: [form] });
    await ask(say("?"));
    expect(requests[0].headers).toMatchObject(headers);
  });

  test("a provider's key never goes to a URL, nor a URL's to a provider", async () => {
    setEnv({ BOT_KEY: SECRET });
    const provider = await serve("openai", () => "Yes");
    const { ask, open, requests } = await commandOn("url", () => "Yes", { headerEnv: ["X-Key=BOT_KEY"] });
    await ask(say("?"));
    await (await open(provider.model, "judge")).ask(say("?"));
    expect(JSON.stringify(requests)).not.toContain(KEY);
    expect(JSON.stringify(provider.requests)).not.toContain(SECRET);
  });

  test("with two servers it must say which, and then goes to that one alone", async () => {
    setEnv({ BOT_KEY: SECRET });
    const [bot, judge] = [await serve("url", () => "Yes"), await serve("url", () => "Yes")];
    const vague = await workspace().command(bot.model, { headerEnv: ["BOT_KEY"] });
    expect(await errorOf(vague.open(judge.model, "judge"))).toMatch(/^InputError.*BOT_KEY@127/);

    const { ask, open } = await workspace().command(bot.model, {
      headerEnv: [`BOT_KEY@${new URL(bot.origin).host}`],
    });
    await ask(say("?"));
    await (await open(judge.model, "judge")).ask(say("?"));
    expect([bot, judge].map(({ requests }) => requests[0].headers.authorization)).toEqual([
      `Bearer ${SECRET}`,
      undefined,
    ]);
  });

  test("one that matches no server is reported", async () => {
    const { calls, progress } = await commandOn("url", () => "Yes", { headerEnv: ["BOT_KEY@127.0.0.1"] });
    calls.finish();
    expect(progress).toEqual([{ kind: "warning", message: expect.stringContaining("BOT_KEY was not sent") }]);
  });

  test.each(["sk-live-123456", "Authorization=Bearer abc123XYZ", "X-Key=A1B2C3D4E5F6"])(
    "a key typed in place of its variable, %s, is refused at once and not repeated",
    async (form) => {
      const error = await errorOf(commandOn("url", () => "Yes", { headerEnv: [form] }));
      expect(error).toMatch(/^InputError.*never the key itself/);
      expect(error).not.toContain(form.slice(-6));
    },
  );

  test("a variable that is not set stops the first call", async () => {
    const { ask, requests } = await commandOn("url", () => "Yes", { headerEnv: ["ABSENT_KEY"] });
    expect(await errorOf(ask(say("?")))).toMatch(/^InputError.*ABSENT_KEY, which is not set/);
    expect(requests).toEqual([]);
  });
});

test.each(["anthropic", "url"])("%s: a redirect is not followed", async (provider) => {
  const other = await serve("url", () => "Yes");
  const location = `${other.origin}/v1/chat/completions`;
  const { ask } = await commandOn(provider, () => ({ status: 307, headers: { location } }));
  expect(await errorOf(ask(say("?")))).toMatch(/^StoppedError.*Redirects are not followed/);
  expect(other.requests).toEqual([]);
});

test.each([
  ["google", KEY],
  ["url", SECRET],
])("%s: a key that the server echoes reaches no error and no file", async (provider, key) => {
  setEnv({ BOT_KEY: key });
  const echoes = {
    reply: `Your key is ${key}`,
    error: { status: 400, message: `Bad request from ${key} or ${encodeURIComponent(key)}` },
    "at the cut": { status: 400, message: `${"x".repeat(392)}${key}` },
  };
  const { ask, place } = await commandOn(provider, (prompt) => echoes[prompt], { headerEnv: ["BOT_KEY"] });
  expect((await ask(say("reply"))).text).toBe("Your key is [key]");
  expect(await errorOf(ask(say("error")))).toContain("from [key] or [key]");
  expect(await errorOf(ask(say("at the cut")))).toContain("x[key]");
  expect(place.read("replies.jsonl")).not.toContain(key);
});

test("the password in a basic credential is struck out too", async () => {
  setEnv({ BOT_KEY: `Basic ${btoa(`me:${SECRET}`)}` });
  const refusal = () => ({ status: 401, message: `Wrong password ${SECRET} for me` });
  const { ask } = await commandOn("url", refusal, { headerEnv: ["BOT_KEY"] });
  expect(await errorOf(ask(say("?")))).toContain("Wrong password [key] for me");
});

// Only Linux answers at every loopback address, and the first is never sent through a proxy.
test.runIf(process.platform === "linux")("HTTP_PROXY is obeyed, except for this machine", async () => {
  const listen = async (server, host) => {
    await once(server.listen(0, host), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    return `${host}:${server.address().port}`;
  };
  const far = await listen(
    createServer((_, response) => response.end(JSON.stringify(completion("Far").body))),
    "127.0.0.2",
  );
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    const onward = connect(Number(far.split(":")[1]), "127.0.0.2", () =>
      socket.write("HTTP/1.1 200 OK\r\n\r\n"),
    );
    for (const end of [socket, onward]) end.on("error", () => {});
    socket.pipe(onward).pipe(socket);
  });
  setEnv({ http_proxy: `http://${await listen(proxy, "127.0.0.1")}`, no_proxy: "", NO_PROXY: "" });
  const { ask, open } = await commandOn("url", () => "Near");
  const replies = [await ask(say("?")), await (await open(`http://${far}/v1#m`, "judge")).ask(say("?"))];
  expect(replies.map(({ text }) => text)).toEqual(["Near", "Far"]);
  expect(tunnels).toEqual([far]);
});

describe("model strings", () => {
  test.each([
    ["ollama:qwen3:8b", { OLLAMA_HOST: "" }, "http://127.0.0.1:11434/v1", "qwen3:8b"],
    ["ollama:hf.co/a/b:Q4", { OLLAMA_HOST: "0.0.0.0" }, "http://0.0.0.0:11434/v1", "hf.co/a/b:Q4"],
    ["ollama:m", { OLLAMA_HOST: ":9000" }, "http://127.0.0.1:9000/v1", "m"],
    ["ollama:m", { OLLAMA_HOST: "[::1]" }, "http://[::1]:11434/v1", "m"],
    ["ollama:m", { OLLAMA_HOST: "https://localhost/" }, "https://localhost/v1", "m"],
    ["anthropic:m", { ANTHROPIC_BASE_URL: "http://localhost/v1/" }, "http://localhost/v1", "m"],
    [
      "openai:ft:m:org::1",
      { OPENAI_BASE_URL: "http://localhost/api" },
      "http://localhost/api",
      "ft:m:org::1",
    ],
    ["http://localhost:8000/v1/chat/completions#org/m#2", {}, "http://localhost:8000/v1", "org/m#2"],
  ])("%s under %j", (name, env, baseUrl, model) => {
    setEnv(env);
    expect(parseModelSpec(name)).toMatchObject({ kind: "remote", name, baseUrl, model });
  });

  test.each(["openai:", "gpt-4o", "constructor:m", "google:m?x"])(
    "%s is refused with the forms to use",
    (name) => {
      expect(() => parseModelSpec(name)).toThrow(/openai:NAME/);
    },
  );

  test.each([
    "http://me:hunter2@localhost/v1#m",
    "http://localhost/v1?key=hunter2#m",
    "http://localhost/hunter2",
    "openai:m",
  ])("%s is refused without repeating its secret", (name) => {
    setEnv({ OPENAI_BASE_URL: "http://localhost/v1?key=hunter2" });
    expect(() => parseModelSpec(name)).toThrow(/^(?!.*hunter2).*URL/);
  });
});
