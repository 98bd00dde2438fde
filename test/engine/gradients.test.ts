import { beforeAll, describe, expect, test, vi } from "vitest";
import { describeModel, loadModel } from "../../src/engine/open.ts";
import { pack, unpack } from "../../src/engine/packing.ts";
import type { Tokenizer } from "../../src/engine/tokenizer.ts";
import type { LoadedModel } from "../../src/engine/verbs.ts";
import { chunks } from "../../src/support/collections.ts";
import { Checkpoints } from "../../src/train/checkpoints.ts";
import { type Example, exampleOf } from "../../src/train/examples.ts";
import { Learner } from "../../src/train/learner.ts";
import { TrainingLog } from "../../src/train/log.ts";
import { runStage } from "../../src/train/loop.ts";
import { likelihoodTargets, rolloutTargets } from "../../src/train/losses.ts";
import { guiderRewards } from "../../src/train/rewards.ts";
import { trainSettingsSchema } from "../../src/train/settings.ts";
import { sftStage } from "../../src/train/sft-stage.ts";
import { secondStage } from "../train/support/update.ts";
import { TINY_LLAMA, TINY_UNSHARED } from "./support/models.ts";
import {
  expectClose,
  randomTokens,
  relativeError,
  sharedEngine,
  sharedFolder,
  sharedReference,
} from "./support/shared.ts";

const engine = sharedEngine();
const reference = await sharedReference();
const path = sharedFolder();

// No weight is 1 and none is small, so that a term that is lost or misplaced shows in the gradient.
const settings = trainSettingsSchema.parse({
  rollouts: 3,
  proposals: 1,
  temperature: 0.8,
  klWeight: 0.3,
  controllerWeight: 0.6,
  warmStart: "flow",
  match: "words",
  sftLearningRate: 0.01,
  clip: 0.5,
});
const options = ["Treat", "Wait"];
const CASES = [
  { vignette: "Fever for two days.", pathway: ["Fever is present", "Cough is absent"], outcome: "Treat" },
  { vignette: "Fever for a week, and a cough.", pathway: ["Cough is present"], outcome: "Wait" },
  { vignette: "Well today.", outcome: "Treat" },
].map((one, index) => ({ ...one, id: `case-${index}`, options, language: "en" }));
const REPLIES = [
  { text: "Decision flow:\n1. Fever is present\nAnswer: A", flow: ["Fever is present"], answer: "Treat" },
  {
    text: "Decision flow:\n1. Cough is present\n2. Rash\nAnswer: B",
    flow: ["Cough is present", "Rash"],
    answer: "Wait",
  },
  { text: "Answer: A", flow: [], answer: "Treat" },
];
const PROPOSAL = "Fever and cough";

/** Two cases that share an opening. Some replies share a start, two are the same, and one is a lone token. */
const TARGETS = ["first", "second"].flatMap((name) => {
  const prompt = [...randomTokens("guideline", 30), ...randomTokens(name, 9)];
  return [
    { prompt, reply: randomTokens("reply", 12), temperature: 1 },
    { prompt, reply: randomTokens("reply", 12), temperature: 0.5 },
    { prompt, reply: [...randomTokens("reply", 4), ...randomTokens(name, 3)], temperature: 0.5 },
    { prompt, reply: [2], temperature: 1 },
    { prompt: [...prompt.slice(0, -3), 77], reply: randomTokens("flow", 5), temperature: 1 },
  ];
});

describe.each([
  { name: "llama", model: TINY_LLAMA, sharesPrefixes: true },
  { name: "gemma2", model: TINY_UNSHARED, sharesPrefixes: false },
])("$name", ({ name, model, sharesPrefixes }) => {
  const [adapter, frozen] = [path(name, "adapter"), path(name, "frozen")];
  let tokenizer: Tokenizer;
  let loaded: LoadedModel;
  let examples: Example[];

  beforeAll(async () => {
    const describing = describeModel(engine, { source: model });
    await reference("make_adapter", { model, folder: adapter, seed: 1, options: {} });
    await reference("make_adapter", { model, folder: frozen, seed: 2, options: {} });
    ({ tokenizer } = await describing);
    loaded = await open("float32");
    examples = CASES.map((one) => exampleOf(one, undefined, tokenizer, settings));
  });

  function open(precision) {
    const lora = { rank: 4, scale: 8, dropout: 0.3, seed: 0 };
    return loadModel(engine, { source: model }, { kind: "causal", device: "cpu", precision, lora });
  }

  /** A learner that has moved on from the adapter that it froze. */
  async function learnerWith(microBatchTokens) {
    const learner = new Learner([{ engine, loaded }], tokenizer, { microBatchTokens });
    await learner.restore(frozen, { optimizer: false });
    await learner.freeze();
    await learner.restore(adapter, { optimizer: false });
    return learner;
  }

  /** The reference cannot draw the same masks. */
  function withoutDropout(learner) {
    const accumulate = learner.accumulate.bind(learner);
    return Object.assign(learner, { accumulate: (groups) => accumulate(groups) });
  }

  async function gradientOf(learner) {
    const norm = await learner.step(0, 1e9);
    await learner.save(path("stepped"), { optimizer: true });
    const gradient = await reference("saved_gradient", { folder: path("stepped") });
    expect(norm / Math.hypot(...gradient)).toBeCloseTo(1, 4);
    return gradient;
  }

  /** One update of the real stage, but with the samples above. */
  async function guiderGradient(microBatchTokens) {
    const learner = await learnerWith(microBatchTokens);
    const sampled = (text) => ({ text, tokens: tokenizer.reply(text), isFinished: true });
    vi.spyOn(learner, "sample")
      .mockImplementationOnce(async (rows) => rows.map((_, row) => sampled(REPLIES[row % 3].text)))
      .mockImplementationOnce(async (rows) => rows.map(() => sampled(`Decision flow:\n1. ${PROPOSAL}`)));
    await secondStage("guider")(settings).accumulate(learner, examples, 0);
    return gradientOf(learner);
  }

  async function sftGradient(microBatchTokens) {
    const learner = withoutDropout(await learnerWith(microBatchTokens));
    await sftStage(settings).accumulate(learner, examples, 0);
    return gradientOf(learner);
  }

  async function logprobsOf(learner, dropoutSeed) {
    const targets = rolloutTargets(
      TARGETS.map((target) => ({ ...target, advantage: 0 })),
      0,
    );
    const logprobs = await learner.accumulate([targets], dropoutSeed);
    await learner.step(0, 1);
    const each = (pass) => targets.map((target) => logprobs.get(target)[pass]);
    return { current: each("current"), frozen: each("frozen") };
  }

  const asTarget = ({ lesson }) => lesson;

  test(`it ${sharesPrefixes ? "shares" : "does not share"} prefixes`, () => {
    expect(loaded.sharesPrefixes).toBe(sharesPrefixes);
  });

  test("log-probabilities equal those of separate rows, at each temperature and under each adapter", async (context) => {
    const ours = await logprobsOf(await learnerWith());
    await expectClose(
      context,
      ours.current,
      await reference("logprobs", { model, adapter, targets: TARGETS }),
      1e-5,
    );
    await expectClose(
      context,
      ours.frozen,
      await reference("logprobs", { model, adapter: frozen, targets: TARGETS }),
      1e-5,
    );
    expect(relativeError(ours.current, ours.frozen)).toBeGreaterThan(1e-2);
  });

  test("GUIDER's gradient is that of the paper's whole loss", async (context) => {
    const rollouts = examples.flatMap(({ prompt, clinicalCase: { pathway = [], outcome } }) => {
      const group = REPLIES.map(({ flow, answer }) => ({ flow, correct: answer === outcome }));
      const { advantages } = guiderRewards({ reference: pathway, proposals: [[PROPOSAL]], rollouts: group });
      return REPLIES.map(({ text }, k) => ({
        prompt,
        reply: tokenizer.reply(text),
        temperature: 0.8,
        advantage: advantages[k],
      }));
    });
    const controller = examples
      .flatMap((example) => example.controller ?? [])
      .map(({ prompt, targets }) => ({ prompt, reply: targets[0] }));
    const request = { model, adapter, frozen, rollouts, controller, alpha: 0.6, beta: 0.3 };
    await expectClose(context, await guiderGradient(), await reference("guider_gradient", request), 1e-4);
  });

  test("SFT's gradient is that of the mean loss over all the batch's tokens", async (context) => {
    const expected = await reference("sft_gradient", { model, adapter, targets: examples.map(asTarget) });
    await expectClose(context, await sftGradient(), expected, 1e-4);
  });

  // An unshared row is always a micro-batch of its own.
  test.for(
    sharesPrefixes
      ? [
          ["GUIDER", guiderGradient, 130, 11],
          ["SFT", sftGradient, 130, 3],
        ]
      : [],
  )(
    "any split into micro-batches gives %s the same gradient",
    async ([, gradientWith, twoCases, targets], context) => {
      const call = vi.spyOn(engine, "call");
      const gradients = [];
      for (const [budget, passes] of [
        [100_000, 1],
        [twoCases, 2],
        [1, targets],
      ]) {
        call.mockClear();
        gradients.push(await gradientWith(budget));
        expect(call.mock.calls.filter(([verb]) => verb === "backward")).toHaveLength(passes);
      }
      call.mockRestore();
      for (const gradient of gradients.slice(1)) await expectClose(context, gradient, gradients[0], 1e-4);
    },
  );

  test("four updates, some on a short batch, move the weights as clipped AdamW with linear decay does", async (context) => {
    const batches = [...chunks(examples, 2), ...chunks(examples.toReversed(), 2)];
    const learner = withoutDropout(await learnerWith());
    const log = new TrainingLog(path(name));
    const checkpoints = new Checkpoints(path(name), "sft");
    await runStage(sftStage(settings), batches, {
      learner,
      settings,
      log,
      checkpoints,
      validation: [],
      onProgress() {},
    });
    await learner.save(path("trained"), { optimizer: false });

    const weightsAfter = (start, updates) =>
      reference("sft_weights", {
        model,
        adapter: start,
        batches: updates.map((batch) => batch.map(asTarget)),
        rate: 0.01,
        clip: 0.5,
      });
    const before = await weightsAfter(adapter, []);
    const moved = (weights) => weights.map((weight, index) => weight - before[index]);
    expect(Math.min(...log.steps.read().map(({ gradientNorm }) => gradientNorm))).toBeGreaterThan(
      settings.clip,
    );
    await expectClose(
      context,
      moved(await weightsAfter(path("trained"), [])),
      moved(await weightsAfter(adapter, batches)),
      1e-3,
    );
  });

  test.for(["float32", "bfloat16"])(
    "in %s, a policy that has not moved equals its frozen copy, though the model and the adapter have dropout",
    async (precision) => {
      const learner = new Learner([{ engine, loaded: await open(precision) }], tokenizer);
      await learner.restore(adapter, { optimizer: false });
      await learner.freeze();
      const { current, frozen } = await logprobsOf(learner);
      expect(relativeError(current, frozen)).toBeLessThan(1e-6);
    },
  );

  test("bfloat16 stays near float32", async (context) => {
    const learner = new Learner([{ engine, loaded: await open("bfloat16") }], tokenizer);
    await learner.restore(adapter, { optimizer: false });
    await learner.freeze();
    const { current } = await logprobsOf(learner);
    await expectClose(
      context,
      current,
      await reference("logprobs", { model, adapter, targets: TARGETS }),
      2e-2,
    );
  });

  test("dropout follows its seed", async () => {
    const learner = await learnerWith();
    const { current } = await logprobsOf(learner, 1);
    expect((await logprobsOf(learner, 1)).current).toEqual(current);
    expect((await logprobsOf(learner, 2)).current).not.toEqual(current);
  });

  test("a saved adapter gives the same log-probabilities in plain peft and loaded afresh, and not the base's", async (context) => {
    const learner = await learnerWith();
    await learner.accumulate([likelihoodTargets(TARGETS, 1)]);
    await learner.step(0.05, 1);
    await learner.save(path("exported"), { optimizer: false });
    const { current } = await logprobsOf(learner);
    await expectClose(
      context,
      await reference("logprobs", { model, adapter: path("exported"), targets: TARGETS }),
      current,
      1e-5,
    );
    expect(relativeError(await reference("logprobs", { model, targets: TARGETS }), current)).toBeGreaterThan(
      1e-2,
    );

    const again = await loadModel(
      engine,
      { source: model },
      { kind: "causal", device: "cpu", adapter: path("exported") },
    );
    const first = TARGETS.slice(0, 1);
    const { tree, ...packed } = pack(first);
    const logprobs = await engine.call("forward", {
      model: again.model,
      segments: tree.segments,
      ...packed,
      adapter: "default",
      keepGraph: false,
    });
    expect(relativeError(unpack(first, logprobs), current.slice(0, 1))).toBeLessThan(1e-5);
  });

  test("a gradient that is not finite stops the stage before anything is logged or saved", async () => {
    const learner = new Learner([{ engine, loaded: await open("float32") }], tokenizer);
    const accumulate = () => learner.accumulate([likelihoodTargets(TARGETS, 1e38)]);
    const [log, save] = [new TrainingLog(path("diverged")), vi.spyOn(learner, "save")];
    const training = {
      learner,
      log,
      checkpoints: new Checkpoints(path("diverged"), "sft"),
      validation: [],
      onProgress() {},
    };
    await expect(
      runStage({ ...sftStage(settings), accumulate }, [examples, examples], {
        ...training,
        settings: { ...settings, checkpointSeconds: 0 },
      }),
    ).rejects.toThrow(/not finite.*lower learning rates/);
    expect(log.steps.read()).toEqual([]);
    expect(save).not.toHaveBeenCalled();
  });
});
