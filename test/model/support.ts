import { onTestFinished, vi } from "vitest";
import { Engine } from "../../src/engine/engine.ts";
import { Calls } from "../../src/model/calls.ts";
import { callSettingsSchema } from "../../src/model/settings.ts";
import { parseModelSpec } from "../../src/model/spec.ts";
import { forEachConcurrently } from "../../src/support/pool.ts";
import { project } from "../support/project.ts";
import { providerServer } from "../support/providers.ts";

/** A server's way to keep a test's waits short. */
export const SOON = { "retry-after-ms": "1" };

export const say = (content, more = {}) => ({ messages: [{ role: "user", content }], ...more });
export const numbered = (count) => Array.from({ length: count }, (_, index) => `Case ${index}`);

export function setEnv(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function serve(provider, answer) {
  const server = await providerServer(provider, answer);
  setEnv(server.env);
  return server;
}

/** A folder with a cache of its own. `command` stands for one command run in it, with one model open. */
export function workspace(files = {}) {
  const place = project(files);
  setEnv({ GUIDEPATH_CACHE: place.path("cache") });

  async function command(model, { round, folder = place.folder, ...settings } = {}) {
    const progress = [];
    const engine = new Engine();
    const calls = new Calls(callSettingsSchema.parse(settings), {
      engine,
      folder,
      round,
      onProgress: (event) => progress.push(event),
    });
    onTestFinished(async () => {
      await calls[Symbol.asyncDispose]();
      await engine[Symbol.asyncDispose]();
    });
    const open = (other, role) => calls.open(parseModelSpec(other), role);
    const opened = await open(model, "model");

    /** Asks as a command does: a lost or pending case gives its error's name, and any other error stops all. */
    async function askAll(prompts, more) {
      const results = [];
      await forEachConcurrently([...prompts.entries()], opened.concurrency, async ([index, prompt]) => {
        try {
          results[index] = (await opened.ask(say(prompt, more))).text;
        } catch (error) {
          if (!["CallError", "PendingError"].includes(error.name)) throw error;
          results[index] = error.name;
        }
      });
      return results;
    }
    return {
      calls,
      model: opened,
      ask: opened.ask,
      askAll,
      open,
      progress,
      usage: () => calls.finish().models[0],
    };
  }
  return { ...place, command };
}

/** One command against one new server. */
export async function commandOn(provider, answer, settings) {
  const server = await serve(provider, answer);
  const place = workspace();
  return { ...server, place, ...(await place.command(server.model, settings)), name: server.model };
}

export async function errorOf(promise) {
  const error = await promise.then(
    () => new Error("Nothing was thrown."),
    (thrown) => thrown,
  );
  return `${error.name}: ${error.message}`;
}
