import { expect, test } from "vitest";
import { describeModel, loadModel } from "../../src/engine/open.ts";
import { Learner } from "../../src/train/learner.ts";
import { likelihoodTargets, rolloutTargets } from "../../src/train/losses.ts";
import { TINY_LLAMA } from "./support/models.ts";
import { expectClose, randomTokens, sharedEngine, sharedFolder, sharedReference } from "./support/shared.ts";

const engine = sharedEngine();
const reference = await sharedReference();
const path = sharedFolder();

const [model, adapter, frozen] = [TINY_LLAMA, path("adapter"), path("frozen")];
await reference("make_adapter", { model, folder: adapter, seed: 1, options: {} });
await reference("make_adapter", { model, folder: frozen, seed: 2, options: {} });
const { tokenizer } = await describeModel(engine, { source: model });
const lora = { rank: 4, scale: 8, dropout: 0.3, seed: 0 };
const loaded = await loadModel(engine, { source: model }, { kind: "causal", device: "cpu", lora });

test.for([
  ["all", 10_000],
  ["one", 650],
  ["none", 1],
])(
  "with %s of two long prompts held, samples and the gradient are those of separate rows",
  async ([, samplingTokens], context) => {
    const prompts = ["first", "second"].map((one) => [
      ...randomTokens("guideline", 300),
      ...randomTokens(one, 280),
    ]);
    const learner = new Learner([{ engine, loaded }], tokenizer, { samplingTokens });
    await learner.restore(frozen, { optimizer: false });
    await learner.freeze();
    await learner.restore(adapter, { optimizer: false });
    await learner.hold(prompts);
    const rows = prompts.flatMap((prompt) => [3, 6].map((maxTokens) => ({ prompt, maxTokens, seed: 0 })));
    const replies = (await learner.sample(rows, { temperature: 0, topP: 1 })).map(({ tokens }) => tokens);
    expect(replies).toEqual(
      await reference("generate", { model, adapter, rows, stops: tokenizer.stopTokens }),
    );

    const rollouts = rows.map(({ prompt }, row) => ({
      prompt,
      reply: replies[row],
      temperature: 0.8,
      advantage: row - 1.2,
    }));
    const controller = [{ prompt: [...prompts[1].slice(0, -20), 77, 78], reply: randomTokens("flow", 5) }];
    const targets = [...rolloutTargets(rollouts, 0.3), ...likelihoodTargets(controller, 0.6)];
    await learner.accumulate([targets.slice(0, 2), targets.slice(2)]);
    await learner.step(0, 1e9);
    await learner.save(path("stepped"), { optimizer: true });
    const gradient = await reference("saved_gradient", { folder: path("stepped") });
    const request = { model, adapter, frozen, rollouts, controller, alpha: 0.6, beta: 0.3 };
    await expectClose(context, gradient, await reference("guider_gradient", request), 1e-4);
  },
);
