import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.ts";
import { describeModel, loadModel } from "../../src/engine/open.ts";
import { enginePython } from "../../src/engine/set-up.ts";
import { InputError, StoppedError } from "../../src/index.ts";
import { Learner } from "../../src/train/learner.ts";
import { isRunning } from "../support/faults.ts";
import { project, ROOT } from "../support/project.ts";
import { TINY_LLAMA } from "./support/models.ts";
import { sharedEngine } from "./support/shared.ts";

// The engine itself must be the process that is killed or orphaned.
process.env.GUIDEPATH_PYTHON = inject("pythons").cold;

const CAUSAL = { kind: "causal", device: "cpu" };
const LORA = { rank: 4, scale: 8, dropout: 0, seed: 0 };

function edit(file, changes) {
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...changes }));
}

async function expectBadInput(promise, message) {
  await expect(promise).rejects.toThrow(message);
  await expect(promise).rejects.toBeInstanceOf(InputError);
}

describe("an engine that lives on", () => {
  const engine = sharedEngine();

  async function savedLearner() {
    const folder = project().path("adapter");
    const learner = new Learner([
      { engine, loaded: await loadModel(engine, { source: TINY_LLAMA }, { ...CAUSAL, lora: LORA }) },
    ]);
    await learner.save(folder, { optimizer: false });
    return { learner, folder };
  }

  test("an exception fails its own call, and the next is answered", async () => {
    const [failed, next] = [
      engine.call("release", { handle: 99 }),
      engine.call("describe", { source: TINY_LLAMA }),
    ];
    await expect(failed).rejects.toThrow("The engine's `release` failed: 99 (KeyError).");
    expect(await next).toMatchObject({ contextTokens: 4096 });
  });

  test("a folder that is not a model's is named, in whole sentences", async () => {
    const { folder } = project({ "config.json": '{"model_type": "nonsense"}' });
    await expectBadInput(
      describeModel(engine, { source: folder }),
      /cannot be opened: .*[^.]\. Check its name/,
    );
  });

  test("a model that lacks some weights is refused, not filled with random ones", async () => {
    const source = project().path("model");
    cpSync(TINY_LLAMA, source, { recursive: true });
    edit(join(source, "config.json"), { num_hidden_layers: 3 });
    await expectBadInput(loadModel(engine, { source }, CAUSAL), /lacks 9 weights, such as model\.layers\.2/);
  });

  test("an adapter that lacks some weights is refused", async () => {
    const { folder } = await savedLearner();
    edit(join(folder, "adapter_config.json"), { target_modules: ["lm_head", "q_proj"] });
    await expectBadInput(
      loadModel(engine, { source: TINY_LLAMA }, { ...CAUSAL, adapter: folder }),
      /differ in 26 weights/,
    );
  });

  test("a damaged checkpoint is named, with the way on", async () => {
    const { learner, folder } = await savedLearner();
    truncateSync(join(folder, "adapter_model.safetensors"), 100);
    await expectBadInput(
      learner.restore(folder, { optimizer: true }),
      /adapter: These weights cannot be read.*delete it/,
    );
  });
});

describe.skipIf(process.platform === "win32")("an engine in the middle of a verb", () => {
  /** The real Python, behind a script that notes its process id. */
  async function watchedPython() {
    const { write, read, path } = project();
    const script = `#!/bin/sh\necho $$ > "${path("pid")}"\nexec "${await enginePython(() => {})}" "$@"\n`;
    chmodSync(write("python", script), 0o755);
    return { python: path("python"), pid: () => Number(read("pid")) };
  }

  const ENDLESS = {
    segments: [{ tokens: [5], parent: null }],
    rows: [{ end: 0, seed: 0, limit: 1e9 }],
    temperature: 0,
    topP: 1,
    stops: [],
  };

  test("if it dies, the call in progress and every later one fail with the cause", async () => {
    const { python, pid } = await watchedPython();
    vi.stubEnv("GUIDEPATH_PYTHON", python);
    onTestFinished(() => void vi.unstubAllEnvs());
    const engine = new Engine();
    const { model } = await loadModel(engine, { source: TINY_LLAMA }, CAUSAL);
    const calls = Promise.allSettled([
      engine.call("sample", { model, ...ENDLESS }),
      engine.call("freeze", { model }),
    ]);
    await new Promise(setImmediate);
    process.kill(pid(), "SIGKILL");
    for (const { reason } of await calls) expect(reason).toBeInstanceOf(StoppedError);
    await expect(engine.call("freeze", { model })).rejects.toThrow(/stopped \(SIGKILL\).*memory/s);
    await engine[Symbol.asyncDispose]();
  });

  test("if its parent is killed, it exits", async () => {
    const { python, pid } = await watchedPython();
    const script = `
      const { Engine } = await import(${JSON.stringify(pathToFileURL(join(ROOT, "dist/engine/engine.js")))});
      const engine = new Engine();
      const { model } = await engine.call("load", ${JSON.stringify({ source: TINY_LLAMA, ...CAUSAL })});
      engine.call("sample", { model, ...${JSON.stringify(ENDLESS)} });
      setTimeout(() => process.kill(process.pid, "SIGKILL"), 500);`;
    const env = { ...process.env, GUIDEPATH_PYTHON: python };
    const parent = spawn(process.execPath, ["--input-type=module", "--eval", script], {
      env,
      stdio: "ignore",
    });
    expect(await once(parent, "close")).toEqual([null, "SIGKILL"]);
    const orphan = pid();
    onTestFinished(() => void (isRunning(orphan) && process.kill(orphan, "SIGKILL")));
    await expect.poll(() => isRunning(orphan), { timeout: 60_000 }).toBe(false);
  });
});
