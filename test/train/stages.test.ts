import { expect, test } from "vitest";
import { sum, unique } from "../../src/support/collections.ts";
import { scheduleOf } from "../../src/train/loop.ts";
import { likelihoodTargets, negativeLogLikelihood } from "../../src/train/losses.ts";
import { planOf } from "../../src/train/plan.ts";
import { trainSettingsSchema } from "../../src/train/settings.ts";
import { sftStage } from "../../src/train/sft-stage.ts";
import { stageWarnings } from "../../src/train/summary.ts";
import { CASE, secondStage, update } from "./support/update.ts";

const guiderStage = secondStage("guider");

test("the defaults are the paper's, but for what the first stage teaches and how flows are compared", async () => {
  expect((await planOf({ model: "hf:org/name" })).settings).toMatchObject({
    guideline: "none",
    ...{ loraRank: 64, loraScale: 128, loraDropout: 0.05 },
    ...{ warmStart: "flow", sftEpochs: 1, sftLearningRate: 2e-4 },
    ...{ epochs: 1, learningRate: 5e-6, batchSize: 16, rollouts: 4, temperature: 1, clip: 1 },
    ...{ klWeight: 0.04, controllerWeight: 1, processWeight: 0.2, match: "clinical" },
    ...{ proposals: 4, proposalTemperature: 0.7, proposalTopP: 0.9, maxProposalTokens: 128 },
    ...{ coverageTemperature: 0.2, coverageWeight: 1, maxPromptTokens: 2048, maxReplyTokens: 256 },
  });
});

test("proposals are drawn once for a case, and only if it has a pathway and a right rollout with a flow", async () => {
  const cases = [
    { ...CASE, outcome: "Wait" },
    { ...CASE, pathway: undefined },
    { ...CASE, vignette: "Cold." },
  ];
  const { draws, examples } = await update(guiderStage, cases, {
    rollouts: ["1. Fever\nAnswer: A", "Answer: B"],
  });
  expect(draws.map(({ decoding }) => decoding)).toEqual([
    { temperature: 1, topP: 1 },
    { temperature: 0.7, topP: 0.9 },
  ]);
  expect(draws[1].rows.map(({ prompt }) => prompt)).toEqual(Array(4).fill(examples[2].controller.prompt));
  expect(unique(draws.flatMap(({ rows }) => rows.map(({ seed }) => seed)))).toHaveLength(6 + 4);
});

test("the controller learns from every pathway, even where no rollout was right", async () => {
  const { groups, examples } = await update(guiderStage, [CASE, { ...CASE, pathway: [] }], {
    rollouts: ["", "?"],
  });
  expect(groups.map(({ length }) => length)).toEqual([3, 2]);
  expect(groups[0][2].reply).toEqual(examples[0].controller.targets[0]);
});

test("the reply's frame and its answer do not count as words of the flow", async () => {
  const rollouts = ["Decision flow:\n1. Fever\nAnswer: A. Treat", "Decision flow:\n1. Fever\nAnswer: B"];
  const { measures } = await update(guiderStage, [CASE], { rollouts, proposal: "Decision flow:\n1. Fever" });
  expect(measures).toMatchObject({ reward: 0.6, accuracy: 0.5, processReward: 1, unequalGroups: 1, kl: 0 });
});

test("a proposal counts only as far as its N-th step", async () => {
  const rollouts = Array(2).fill("1. Fever\nAnswer: A");
  const rewardWith = async (proposal) =>
    (await update(guiderStage, [CASE], { rollouts, proposal })).measures.reward;
  expect(await rewardWith("1. a\n2. b\n3. c\n4. Fever")).toBe(1.05);
  expect(await rewardWith("1. a\n2. b\n3. c\n4. d\n5. Fever")).toBe(1);
});

test("an answer in a line that the token limit cut off earns nothing", async () => {
  const { measures } = await update(guiderStage, [CASE], {
    rollouts: ["Answer: A ...", "Answer: A\nBecause ..."],
  });
  expect(measures.accuracy).toBe(0.5);
});

test("a right free-text answer earns nothing if it also recommends what is forbidden", async () => {
  const open = {
    ...CASE,
    options: undefined,
    outcome: "Start oral amoxicillin",
    forbidden: ["Give aspirin"],
  };
  const rollouts = ["Answer: Start oral amoxicillin", "Answer: Start oral amoxicillin and give aspirin"];
  expect((await update(guiderStage, [open], { rollouts })).measures.accuracy).toBe(0.5);
  expect((await update(guiderStage, [{ ...open, forbidden: [] }], { rollouts })).measures.accuracy).toBe(1);
});

test("equal rewards give the policy's tokens no weight, and are counted", async () => {
  const { groups, measures } = await update(guiderStage, [CASE], { rollouts: ["Answer: A", "Answer: A"] });
  expect(groups[0][0].weigh([-1, -2], [-1, -2])).toEqual([0, 0]);
  expect(measures.unequalGroups).toBe(0);
});

test("a stage is warned of only if every group was equal, or no rollout wrote a flow", () => {
  const log = (...steps) =>
    steps.map(([unequalGroups, withFlow]) => ({ stage: "guider", unequalGroups, withFlow }));
  expect(stageWarnings("guider", log([0, 0], [1, 0.1]))).toEqual([]);
  expect(stageWarnings("guider", log([0, 0], [0, 0.1]))).toEqual([expect.stringContaining("no signal")]);
  expect(stageWarnings("guider", log([1, 0]))).toEqual([expect.stringContaining("--warm-start flow")]);
  expect(stageWarnings("sft", [{ stage: "sft" }, ...log([0, 0])])).toEqual([]);
});

test("SFT has dropout, and GUIDER has none", async () => {
  expect((await update(sftStage, [CASE])).dropoutSeed).toBe(7);
  expect((await update(guiderStage, [CASE], { rollouts: ["", ""] })).dropoutSeed).toBeUndefined();
});

test("2 tokens at a loss of 3 and 18 at a loss of 1 have a loss of 1.2, in the log and in the weights", () => {
  const logprobs = [Array(2).fill(-3), Array(18).fill(-1)];
  const targets = likelihoodTargets(
    logprobs.map((reply) => ({ prompt: [1], reply })),
    1,
  );
  const terms = targets.flatMap((target, row) =>
    target.weigh(logprobs[row]).map((weight, token) => -weight * logprobs[row][token]),
  );
  expect(sum(terms)).toBeCloseTo(1.2, 12);
  expect(negativeLogLikelihood(logprobs.map((current) => ({ current })))).toBeCloseTo(1.2, 12);
});

test("an epoch shows each case once in its own seeded order, and --steps bounds each stage", () => {
  const cases = Array.from({ length: 20 }, (_, index) => index);
  const batchesOf = (stageOf, options, seed = 0) =>
    scheduleOf(stageOf(trainSettingsSchema.parse(options)), cases, seed);
  const batches = batchesOf(sftStage, { sftEpochs: 2 });
  expect(batches.map(({ length }) => length)).toEqual([16, 4, 16, 4]);
  expect(
    batches
      .slice(2)
      .flat()
      .sort((a, b) => a - b),
  ).toEqual(cases);
  expect(batches[0]).not.toEqual(batches[2]);
  expect(batchesOf(sftStage, { sftEpochs: 2, steps: 1, sftSteps: 3 })).toEqual(batches.slice(0, 3));
  expect(batchesOf(sftStage, {}, 1)[0]).not.toEqual(batches[0]);
  for (const stageOf of [sftStage, guiderStage]) expect(batchesOf(stageOf, { steps: 1 })).toHaveLength(1);
});
