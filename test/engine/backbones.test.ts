import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { describeModel, loadModel } from "../../src/engine/open.ts";
import { Learner } from "../../src/train/learner.ts";
import { likelihoodTargets } from "../../src/train/losses.ts";
import { MODELS_FOLDER } from "./support/models.ts";
import { expectClose, randomTokens, sharedEngine, sharedFolder, sharedReference } from "./support/shared.ts";

const engine = sharedEngine();
const reference = await sharedReference();
const path = sharedFolder();

/** The window is 8 tokens. It ends inside a case's own tokens for some, and inside the shared ones for others. */
const TARGETS = [3, 20].flatMap((length) => {
  const prompt = [...randomTokens("guideline", 140), ...randomTokens(`case ${length}`, length)];
  return ["first", "second"].map((name) => ({ prompt, reply: randomTokens(name, 12) }));
});

// Llama and Gemma 2 are tested at greater length, in gradients.test.ts and sampling.test.ts.
describe.each([
  { name: "qwen3", sharesPrefixes: true },
  { name: "gemma3", sharesPrefixes: true },
  { name: "gemma3-vision", sharesPrefixes: true },
  { name: "gemma4", sharesPrefixes: true },
  { name: "gemma4-shared-cache", sharesPrefixes: false },
])("$name, on prompts longer than its window", ({ name, sharesPrefixes }) => {
  const [model, adapter] = [join(MODELS_FOLDER, name), path(name)];
  const targets = likelihoodTargets(TARGETS, 1);
  let learner: Learner;
  let stops: readonly number[];

  beforeAll(async () => {
    const known = await describeModel(engine, { source: model });
    const lora = { rank: 4, scale: 8, dropout: 0, seed: 0 };
    const loaded = await loadModel(engine, known, { kind: "causal", device: "cpu", lora });
    expect(loaded.sharesPrefixes).toBe(sharesPrefixes);
    learner = new Learner([{ engine, loaded }], known.tokenizer, { gradientCheckpointing: "on" });
    stops = known.tokenizer.stopTokens;
    // A new adapter changes nothing, which would hide its absence.
    await learner.accumulate([targets]);
    await learner.step(0.01, 1);
    await learner.save(adapter, { optimizer: false });
  });

  test.for(["held", "not held"])(
    "with prompts %s, log-probabilities, and the gradient under checkpointing, equal plain peft's",
    async (state, context) => {
      await learner.restore(adapter, { optimizer: false });
      if (state === "held") await learner.hold(TARGETS.map(({ prompt }) => prompt));
      const logprobs = await learner.accumulate([targets]);
      await learner.step(0, 1e9);
      await learner.save(path("stepped"), { optimizer: true });
      const request = { model, adapter, targets: TARGETS };
      const ours = targets.map((target) => logprobs.get(target).current);
      await expectClose(context, ours, await reference("logprobs", request), 1e-5);
      const gradient = await reference("saved_gradient", { folder: path("stepped") });
      await expectClose(context, gradient, await reference("sft_gradient", request), 1e-4);
    },
  );

  test("greedy replies equal transformers' own", async () => {
    const rows = TARGETS.slice(1, 3).flatMap(({ prompt }) =>
      [14, 5].map((maxTokens) => ({ prompt, maxTokens, seed: 0 })),
    );
    const sampled = await learner.sample(rows, { temperature: 0, topP: 1 });
    expect(sampled.map(({ tokens }) => tokens)).toEqual(
      await reference("generate", { model, adapter, rows, stops }),
    );
  });

  test("the adapter is on the text model's projections, and on nothing that sees", () => {
    const names = readFileSync(join(adapter, "adapter_model.safetensors"), "latin1").match(
      /base_model\.[\w.]+/g,
    );
    for (const projection of ["q", "k", "v", "o", "gate", "up", "down"])
      expect(names.join()).toContain(`.${projection}_proj.lora_A`);
    expect(names.join()).not.toMatch(/vision|lm_head/);
  });
});
