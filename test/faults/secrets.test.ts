import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { build, convert, evaluate, report, train } from "../../src/index.ts";
import { withoutCredentials } from "../../src/support/errors.ts";
import { ASPIRIN, scripted, workshop } from "../build/support.ts";
import { numberedCases, numberIn, RIGHT } from "../evaluate/support.ts";
import { verdictOn } from "../judge/support/scripted.ts";
import { setEnv } from "../model/support.ts";
import { dataIn, evaluated } from "../report/support.ts";
import { exposedUnder, filesUnder, IS_POSIX } from "../support/faults.ts";
import { project } from "../support/project.ts";
import { chatServer, completion } from "../support/server.ts";

const KEY = "hunter2-5f3a9c1e";

test("keys that servers echo in every way reach no file and no output", async () => {
  const server = await chatServer((prompt, { headers, body }) => {
    const echo = JSON.stringify(headers);
    if (body.model === "judge") return `<think>${echo}</think>${verdictOn(prompt, () => 3)}`;
    const fault = { headers: { "retry-after-ms": "1" } };
    return [
      `${echo}\n${RIGHT} for ${headers.authorization}`,
      { status: 400, body: { error: { message: echo, param: echo } } },
      { ...fault, status: 500, body: echo },
      completion("", { finish: headers.authorization }),
      completion(RIGHT, { message: { reasoning_content: echo } }),
    ][numberIn(prompt)];
  });
  const work = project({ "cases.jsonl": numberedCases(5) });
  const env = { BOT_KEY: KEY, OPENAI_API_KEY: `sk-${KEY}`, OPENAI_BASE_URL: `${server.origin}/v1` };
  const models = `--model ${server.model} openai:m --judge ${server.named("judge")} --header-env BOT_KEY`;
  const { stdout, stderr } = await work.run(`eval cases.jsonl ${models} --model-version 1 --out run --json`, {
    env,
  });
  expect(JSON.parse(stdout).results).toMatchObject(Array(2).fill({ scored: 2, errors: 3 }));
  const written = {
    ...filesUnder(work.folder),
    stdout,
    stderr,
    report: JSON.stringify(dataIn(work.read("run/report.html"))),
  };
  const holding = (text) => Object.keys(written).filter((name) => written[name].includes(text));
  expect(holding("[key]")).toEqual(expect.arrayContaining(["report", expect.stringMatching(/sqlite/)]));
  expect(holding("hunter2")).toEqual([]);
});

test.each([
  `http://me:${KEY}@localhost/v1#m`,
  `http://localhost/v1?key=${KEY}#m`,
  `http://localhost/v1#m?key=${KEY}`,
  `htps://me:${KEY}@localhost/v1#m`,
  `openai:http://me:${KEY}@localhost/v1`,
  `localhost/v1?key=${KEY}#m`,
])("%s is refused in every role, and not repeated", async (url) => {
  const { path, folder } = project({ "cases.jsonl": numberedCases(1), "g.md": "Treat a fever." });
  const [benchmark, out, model] = [path("cases.jsonl"), path("out"), () => RIGHT];
  for (const start of [
    () => evaluate({ benchmark, out, models: [url], judge: "lexical" }),
    () => evaluate({ benchmark, out, models: [model], judge: url }),
    () => evaluate({ benchmark, out, models: [model], judge: "lexical", setting: "multi", patient: url }),
    () => build({ files: [path("g.md")], out, model, checker: url }),
    () => train({ benchmark, out, model: "hf:a/b", controller: url }),
  ])
    await expect(start()).rejects.toThrow(/^(?!.*hunter2).*cannot hold credentials/s);
  expect(Object.keys(filesUnder(folder))).toEqual(["cases.jsonl", "g.md"]);
});

// Only Linux answers at every loopback address, and the first is never sent through a proxy.
test.runIf(process.platform === "linux").each([
  ["that refuses it", KEY, 3, /Stopped|407/],
  ["whose address it spoils", `${KEY}/#`, 2, /not a valid URL.*percent-encoded/],
])("the password of a proxy %s is neither shown nor saved", async (_, password, status, message) => {
  const proxy = createServer().on("connect", ({ headers }, socket) =>
    socket.end(`HTTP/1.1 407 ${atob(headers["proxy-authorization"].slice(6))}\r\n\r\n`),
  );
  await once(proxy.listen(0, "127.0.0.2"), "listening");
  onTestFinished(() => void proxy.close());
  const address = `127.0.0.2:${proxy.address().port}`;
  const work = project({ "cases.jsonl": numberedCases(1) });
  const env = { http_proxy: `http://me:${password}@${address}`, no_proxy: "", NO_PROXY: "" };
  const ending = await work.run(`eval cases.jsonl --model http://${address}/v1#m --judge lexical`, { env });
  expect([ending.status, ending.stdout + ending.stderr]).toEqual([status, expect.stringMatching(message)]);
  expect(JSON.stringify([ending, filesUnder(work.folder)])).not.toContain("hunter2");
});

test("a URL in another program's words loses its credentials", () => {
  expect(
    withoutCredentials(`No route to 'https://me:p@ss@mirror/a' or (http://hub/b?token=${KEY}). Why?`),
  ).toBe("No route to 'https://[key]@mirror/a' or (http://hub/b?[key]). Why?");
});

test.runIf(IS_POSIX)("whatever the umask, only the owner can open what is written", async () => {
  const work = workshop();
  const out = (name) => work.path(`out/${name}`);
  setEnv({ GUIDEPATH_CACHE: out("cache/deep") });
  const umask = process.umask(0);
  onTestFinished(() => void process.umask(umask));

  await work.build(scripted([ASPIRIN]), { out: out("bench") });
  const cases = () => work.rows("out/bench/cases.jsonl");
  let whileOpen = [];
  function watcher() {
    whileOpen = [Object.keys(filesUnder(out("cache"))).length, exposedUnder(out(""))];
    return RIGHT;
  }
  const options = { benchmark: out("bench"), split: "all", cache: true, modelVersion: "1" };
  await evaluated({ ...work, cases }, { ...options, out: out("runs/a"), models: [watcher] });
  const batch = { out: out("runs/b"), models: ["openai:m"], batchOut: out("batch/requests.jsonl") };
  await evaluated({ ...work, cases }, { ...options, ...batch });
  report({ runs: [out("runs/a")], out: out("reports/a.html") });
  await convert({ input: out("runs/a"), to: "xlsx", out: out("tables/a.xlsx") });
  // The cache, and SQLite's two files beside it.
  expect([whileOpen, exposedUnder(out(""))]).toEqual([[3, []], []]);
});
