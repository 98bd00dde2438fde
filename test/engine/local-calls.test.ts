import { cpSync, utimesSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Engine } from "../../src/engine/engine.ts";
import { errorOf, say, workspace } from "../model/support.ts";
import { project } from "../support/project.ts";
import { TINY_LLAMA } from "./support/models.ts";

test("a local model's samples differ by repeat, and are cached until its files change", async () => {
  const place = workspace();
  cpSync(TINY_LLAMA, place.path("llama"), { recursive: true });
  async function sample(settings) {
    const { ask, usage } = await place.command(place.path("llama"), {
      folder: project().folder,
      ...settings,
    });
    const requests = [0, 1, 2].map((repeat) =>
      say("A cough.", { temperature: 1, maxTokens: 6, repeat, standIn: "" }),
    );
    return { texts: (await Promise.all(requests.map(ask))).map(({ text }) => text), usage: usage() };
  }
  const first = await sample({ batchOut: place.path("unused.jsonl") });
  expect(new Set(first.texts).size).toBe(3);
  expect(await sample()).toMatchObject({ texts: first.texts, usage: { calls: 0, reused: { cache: 3 } } });

  utimesSync(place.path("llama/model.safetensors"), 1, 1);
  expect((await sample({ dryRun: true })).usage).toMatchObject({
    calls: 3,
    inputTokens: first.usage.inputTokens,
  });
});

test("two roles share one set of weights, which goes with the last; a prompt too long loses its case", async () => {
  const call = vi.spyOn(Engine.prototype, "call");
  const count = (verb) => call.mock.calls.filter(([name]) => name === verb).length;
  const { model, open } = await workspace().command(TINY_LLAMA);
  const patient = await open(TINY_LLAMA, "patient");
  expect(await errorOf(model.ask(say("word ".repeat(5000))))).toMatch(/^CallError.*takes 4096/);
  expect(count("load")).toBe(0);

  await model.ask(say("Fever?", { maxTokens: 2 }));
  await model[Symbol.asyncDispose]();
  await patient.ask(say("Cough?", { maxTokens: 2 }));
  expect([count("load"), count("release")]).toEqual([1, 0]);
  await patient[Symbol.asyncDispose]();
  expect(count("release")).toBe(1);
});
