import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

/** Someone who has never run the engine. */
function newUser(more = {}) {
  const user = project();
  const home = Object.fromEntries(
    ["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"].map((name) => [name, user.path("home")]),
  );
  return { ...user, options: { env: { ...home, GUIDEPATH_PYTHON: "", HF_TOKEN: "", ...more } } };
}

test("`doctor` names the keys that are set and never their values, and sets nothing up", async () => {
  const { json, write, path, options } = newUser({ OPENAI_API_KEY: "sk-very-secret", GEMINI_API_KEY: " " });
  write("cache/replies.sqlite", "12345");
  const checkup = await json("doctor", options);
  expect(checkup).toMatchObject({
    node: process.versions.node,
    python: { version: expect.stringMatching(/^3\.\d+\.\d+/) },
    engine: { state: "not set up" },
    keys: { OPENAI_API_KEY: true, GEMINI_API_KEY: false, ANTHROPIC_API_KEY: false, HF_TOKEN: false },
    cache: { path: expect.stringContaining(path("home")), bytes: 0 },
    replies: { path: path("cache/replies.sqlite"), bytes: 5 },
  });
  expect(JSON.stringify(checkup)).not.toContain("secret");
  expect(existsSync(path("home"))).toBe(false);
});

test("with no Python it says what to install, which is no failure", async () => {
  const { run, options } = newUser({ PATH: "", OPENAI_API_KEY: "sk-very-secret" });
  const { status, stdout } = await run("doctor", options);
  expect(stdout).toMatch(/^keys set +OPENAI_API_KEY$.*need Python 3\.11 or later/ms);
  expect([status, stdout.includes("secret")]).toEqual([0, false]);
});

test("an engine that cannot start fails the check, with the remedy", async () => {
  const { run, options } = newUser({ GUIDEPATH_PYTHON: "no-such-python" });
  const { status, stdout } = await run("doctor", options);
  expect(stdout).toMatch(/^engine +broken$.*Set GUIDEPATH_PYTHON/ms);
  expect(status).toBe(1);
});
