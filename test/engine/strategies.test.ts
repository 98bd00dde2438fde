import { mkdirSync } from "node:fs";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { describeModel, type KnownModel } from "../../src/engine/open.ts";
import { mean } from "../../src/support/collections.ts";
import { Checkpoints } from "../../src/train/checkpoints.ts";
import { exampleOf } from "../../src/train/examples.ts";
import { Helpers } from "../../src/train/helpers.ts";
import { type Learner, openLearner } from "../../src/train/learner.ts";
import { TrainingLog } from "../../src/train/log.ts";
import { runStage } from "../../src/train/loop.ts";
import { planOf } from "../../src/train/plan.ts";
import { sftStage } from "../../src/train/sft-stage.ts";
import { STRATEGIES } from "../../src/train/strategies/built-in.ts";
import { CASE, secondStage } from "../train/support/update.ts";
import { TINY_PUPIL } from "./support/models.ts";
import { sharedEngine, sharedFolder } from "./support/shared.ts";

const engine = sharedEngine();
const path = sharedFolder();
const SETTINGS = {
  ...{ model: TINY_PUPIL, device: "cpu", loraRank: 8, loraScale: 16, loraDropout: 0 },
  ...{ sftLearningRate: 0.01, learningRate: 0.001, rollouts: 16, proposals: 2, temperature: 1 },
  ...{ maxNodes: 2, maxReplyTokens: 14, maxProposalTokens: 10 },
};

let known: KnownModel;
let learner: Learner;

async function run(name, stageOf, cases, steps, options) {
  const { settings } = await planOf({ ...SETTINGS, ...options });
  const examples = cases.map((one) => exampleOf(one, undefined, known.tokenizer, settings));
  const asController = ({ controller: { prompt, targets } }) => ({ lesson: { prompt, reply: targets[0] } });
  const batch = name === "warm" ? [...examples, ...examples.map(asController)] : examples;
  mkdirSync(path(name));
  const [log, checkpoints] = [new TrainingLog(path(name)), new Checkpoints(path(name), name)];
  const training = { learner, settings, log, checkpoints, validation: [], onProgress() {} };
  await runStage(stageOf(settings), Array(steps).fill(batch), training);
  return log.steps.read();
}

/** A start that writes the right or the wrong step, and then the right or the wrong answer, by chance. It is
 *  shown both roles, since a random model cannot read which one a prompt asks for. */
beforeAll(async () => {
  known = await describeModel(engine, { source: TINY_PUPIL });
  learner = await openLearner([engine], known, (await planOf(SETTINGS)).settings, () => {});
  await learner.save(path("base"), { optimizer: false });
  const mixed = ["Fever", "Rash"].flatMap((step) =>
    CASE.options.map((outcome) => ({ ...CASE, pathway: [step], outcome })),
  );
  await run("warm", sftStage, mixed, 80, { warmStart: "flow" });
  await learner.save(path("undecided"), { optimizer: false });
});

test.for([
  ["sft-answer", "Answer: A"],
  ["sft-flow", "Decision flow:\n1. Fever\nAnswer: A"],
])("%s lowers its loss until the model writes its target", async ([strategy, target], { annotate }) => {
  await learner.restore(path("base"), { optimizer: false });
  const records = await run(strategy, sftStage, [CASE], 30, { strategy });
  await annotate(`loss ${records[0].loss.toFixed(2)} → ${records.at(-1).loss.toFixed(2)}`);
  const { prompt } = exampleOf(CASE, undefined, known.tokenizer, STRATEGIES[strategy]).lesson;
  const [reply] = await learner.sample([{ prompt, maxTokens: 20, seed: 0 }], { temperature: 0, topP: 1 });
  expect(reply).toMatchObject({ text: target, isFinished: true });
});

/** Approves of the right step, under either rubric. */
async function judge({ messages: [{ content }] }) {
  const approves = (line) => Number(line.includes("Fever"));
  const steps = [...content.matchAll(/^(S\d+): (.*)/gm)].map(([, id, step]) => [
    id,
    { alignment: approves(step), contribution: 0 },
  ]);
  const rubric = {
    question: 0,
    finding: approves(content),
    focus: 0,
    uncertainty: 0,
    patience: 0,
    tradeOff: 0,
  };
  return { text: JSON.stringify(steps.length > 0 ? Object.fromEntries(steps) : rubric), isFinished: true };
}

test.for([
  ["grpo-answer", ["reward"]],
  ["grpo-flow", ["reward", "processReward"]],
  ["guider", ["reward", "processReward"]],
  ["crpo", ["reward"]],
  ["mrpo", ["reward", "processReward"]],
  ["faithmed", ["reward"]],
])("%s raises its own %j, and its accuracy", async ([strategy, measures], { annotate }) => {
  await learner.restore(path("undecided"), { optimizer: false });
  const records = await run(strategy, secondStage(strategy, { judge }), [CASE], 20, { strategy, judge });
  const change = (name) =>
    [records.slice(0, 2), records.slice(-2)].map((some) => mean(some.map((record) => record[name] ?? 0)));
  for (const name of [...measures, "accuracy"]) {
    const [before, after] = change(name);
    await annotate(`${name} ${before.toFixed(2)} → ${after.toFixed(2)}`);
    expect(after).toBeGreaterThan(before + 0.2);
  }
});

test("`semantic` pays a paraphrase and a Chinese flow, and not an opposite", async () => {
  const helpers = new Helpers({ match: "semantic", device: "cpu" }, () => {});
  onTestFinished(() => helpers[Symbol.asyncDispose]());
  for (const [language, step, ...said] of [
    ["en", "The patient is pregnant", "She is expecting a baby", "The patient is not pregnant"],
    ["zh", "患者有发热", "患者发烧", "患者无发热"],
  ]) {
    const flows = said.map((one) => [one]);
    const matcher = await helpers.matcherFor({ pathway: [step], language }, flows);
    expect(flows.map((flow) => [matcher.coverage([step], flow), matcher.overlap([step], flow) > 0])).toEqual([
      [1, true],
      [0, false],
    ]);
  }
});
