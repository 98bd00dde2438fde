import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { KEY, providerServer } from "../support/providers.ts";
import { SOON } from "./support.ts";

const RIGHT = "1. There is a fever\nAnswer: A";

function benchmark(count) {
  const cases = Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    guideline: "fever.md",
    vignette: `Patient ${index} has a fever.`,
    pathway: ["There is a fever"],
    options: ["Refer", "Wait"],
    outcome: "Refer",
  }));
  return project({ "cases.jsonl": cases, "fever.md": "# Fever\n\nRefer every patient who has a fever.\n" });
}

async function hosted(answer) {
  const servers = await Promise.all(
    ["openai", "anthropic", "google"].map((provider) =>
      providerServer(provider, (prompt) => answer(prompt, provider)),
    ),
  );
  return {
    servers,
    command: `eval cases.jsonl --judge lexical --out run --json --model ${servers.map(({ model }) => model).join(" ")}`,
    env: Object.assign({}, ...servers.map(({ env }) => env)),
  };
}

test("three hosted models, with an outage halfway, are each paid once for each reply", async () => {
  const paid = [];
  let isMended = false;
  const { servers, command, env } = await hosted((prompt, provider) => {
    if (paid.length >= 70 && !isMended)
      return { status: 502, message: `No upstream for ${KEY}`, headers: SOON };
    paid.push(provider + prompt);
    return RIGHT;
  });
  const place = benchmark(60);
  const broken = await place.run(command, { env });
  expect(broken).toMatchObject({ status: 3, stderr: expect.stringContaining("20 requests in a row failed") });
  const files = readdirSync(place.folder, { recursive: true }).filter((name) =>
    statSync(place.path(name)).isFile(),
  );
  expect([broken.stdout, broken.stderr, ...files.map(place.read)].join()).not.toContain(KEY);

  isMended = true;
  const resumed = await place.run(command, { env });
  expect(JSON.parse(resumed.stdout).results).toMatchObject(
    Array(3).fill({ cases: 60, errors: 0, metrics: { accuracy: { value: 1 } } }),
  );
  expect([resumed.status, paid.length, new Set(paid).size]).toEqual([0, 180, 180]);

  const marked = new Set(
    servers[1].requests.flatMap(({ body }) =>
      body.messages[0].content.filter((part) => part.cache_control).map(({ text }) => text),
    ),
  );
  expect([...marked]).toEqual([expect.stringContaining("Refer every patient")]);
});

test("unfinished reasoning is counted as cut off, and lost cases stand beside the score", async () => {
  const { command, env } = await hosted((prompt) => {
    if (/Patient [5-9]/.test(prompt)) return { status: 500, headers: SOON };
    return prompt.includes("Patient 4") ? { reasoning: RIGHT, ending: "length" } : RIGHT;
  });
  const { status, stdout } = await benchmark(10).run(command, { env });
  expect(status).toBe(3);
  expect(JSON.parse(stdout).results).toMatchObject(
    Array(3).fill({
      cases: 10,
      scored: 5,
      errors: 5,
      forms: { cutOff: 1 },
      metrics: { accuracy: { value: 0.8 } },
    }),
  );
});

test("a missing key is bad input, and a wrong one stops the run", async () => {
  const { model, env, requests } = await providerServer("anthropic", () => RIGHT);
  const run = (key) =>
    benchmark(50).run(`eval cases.jsonl --judge lexical --concurrency 2 --model ${model}`, {
      env: { ...env, ANTHROPIC_API_KEY: key },
    });
  expect(await run("")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("needs ANTHROPIC_API_KEY"),
  });
  expect(await run("wrong")).toMatchObject({ status: 3, stderr: expect.stringContaining("Check the key") });
  expect(requests.length).toBeLessThanOrEqual(2);
});
