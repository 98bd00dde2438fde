import { execFile } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import type { TrainResult } from "../../src/index.ts";
import { flagOf } from "../../src/support/schema.ts";
import { jsonLines, project, ROOT, readJsonLines } from "../support/project.ts";
import { TINY_LLAMA, TINY_SLIDING } from "./support/models.ts";
import { sharedFolder } from "./support/shared.ts";

const node = (...words) => promisify(execFile)(process.execPath, words);
const path = sharedFolder();

function casesOf(split, ages) {
  return ages.map((age) => ({
    id: `${split}-${age}`,
    vignette: `Zebedee is ${age} and feverish.`,
    options: ["Treat", "Wait"],
    pathway: ["Fever"],
    outcome: "Treat",
    split,
  }));
}

const TRAINING = [
  ...casesOf("train", [21, 22, 23, 24, 25]),
  { ...casesOf("train", [26])[0], vignette: "Long. ".repeat(2000) },
];
/** Enough for a random model to learn the one reply, and to get it right only some of the time when sampled. */
const SETTINGS = {
  warmStart: "flow",
  sftSteps: 40,
  sftEpochs: 20,
  sftBatchSize: 2,
  sftLearningRate: 0.01,
  steps: 3,
  batchSize: 2,
  learningRate: 0.001,
  temperature: 0.7,
  maxNodes: 2,
  maxReplyTokens: 16,
  maxProposalTokens: 10,
  loraRank: 8,
  loraScale: 16,
  device: "cpu",
};
const flagsOf = (settings) =>
  Object.entries(settings).flatMap(([name, value]) => [flagOf(name), String(value)]);
const WITH_SETTINGS = ["--model", TINY_LLAMA, ...flagsOf(SETTINGS)];

const weightsOf = (folder) => readFileSync(join(folder, "adapter_model.safetensors")).toString("base64");
const stepsOf = (run) => readJsonLines(join(run, "steps.jsonl")).map(({ seconds: _, ...step }) => step);

let result: TrainResult;
beforeAll(async () => {
  writeFileSync(path("cases.jsonl"), jsonLines([...TRAINING, ...casesOf("test", [31, 32])]));
  const words = ["train", path("cases.jsonl"), "--out", path("run"), "--json", ...WITH_SETTINGS];
  result = JSON.parse((await node(join(ROOT, "dist/cli/main.js"), ...words)).stdout);
});

test("both stages take their steps and move the weights, and a case that is too long is reported", () => {
  const [sft, guider] = result.stages;
  expect(result).toMatchObject({
    cases: 5,
    tooLong: ["train-26"],
    warnings: [expect.stringContaining("1 of 6 cases (train-26)")],
  });
  expect([sft.steps, guider.steps, guider.groups]).toEqual([40, 3, 5]);
  expect(sft.last.loss).toBeLessThan(sft.first.loss / 5);
  expect(guider.unequalGroups).toBeGreaterThan(0);
  expect(weightsOf(guider.adapter) === weightsOf(sft.adapter)).toBe(false);
});

test("KL is measured from the SFT model: 0 at the first update, and more after it", () => {
  const [first, ...later] = stepsOf(path("run")).flatMap(({ kl }) => kl ?? []);
  expect(first).toBeLessThan(1e-9);
  expect(Math.min(...later)).toBeGreaterThan(1e-6);
});

test("`eval` and `ask` load the run's folder, and the model has learnt", async () => {
  const { json } = project();
  const [evaluation, answer] = await Promise.all([
    json("eval --judge lexical --max-tokens 20", {
      more: [path("cases.jsonl"), "--model", path("run"), TINY_LLAMA, "--guideline", "none"],
    }),
    json("ask --max-tokens 20 --option Treat --option Wait", {
      more: ["Zebedee is 40 and feverish.", "--model", path("run")],
    }),
  ]);
  expect(evaluation.results.map(({ cases, metrics }) => [cases, metrics.accuracy.value])).toEqual([
    [2, 1],
    [2, 0],
  ]);
  expect(answer).toMatchObject({ flow: ["Fever"], answer: "Treat" });
});

test("an adapter's folder holds no case's text, and peft's files name no folder of this machine", () => {
  expect(readdirSync(path("run")).sort()).toEqual(["adapter", "run.json", "sft", "steps.jsonl"]);
  for (const { adapter } of result.stages) {
    const names = readdirSync(adapter).sort();
    expect(names).toEqual(["adapter_config.json", "adapter_model.safetensors", "guidepath.json"]);
    const holding = (text) => names.filter((name) => readFileSync(join(adapter, name)).includes(text));
    expect(["Zebedee", "Fever", "train-21", path()].flatMap(holding)).toEqual([]);
    expect(holding(dirname(TINY_LLAMA))).toEqual(["guidepath.json"]);
  }
});

/** Trains in a process of its own, which gets SIGKILL as this update ends. */
async function killAfter(stage, step, options) {
  const script = `
    const { train } = await import(${JSON.stringify(pathToFileURL(join(ROOT, "dist/index.js")))});
    await train({ ...${JSON.stringify({ model: TINY_LLAMA, ...SETTINGS, checkpointSeconds: 0, ...options })},
      onProgress({ task, done }) {
        if (task === "Training (${stage})" && done === ${step}) process.kill(process.pid, "SIGKILL");
      } });`;
  await expect(node("--input-type=module", "--eval", script)).rejects.toMatchObject({ signal: "SIGKILL" });
}

test("a run that is killed in each stage ends with the very weights of one left alone, whatever the test split holds", async () => {
  const user = project({ "cases.jsonl": [...casesOf("test", [77]), ...TRAINING] });
  const options = { benchmark: user.path("cases.jsonl"), out: user.path("run") };
  await killAfter("sft", 4, options);
  await killAfter("guider", 1, options);
  expect(await user.run("ask Fever --model run")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not finished"),
  });

  // What a kill at a worse moment leaves: an update past the checkpoint, half a line and half a checkpoint.
  appendFileSync(user.path("run/steps.jsonl"), '{"stage": "guider", "step": 2}\n{"stage": "gui');
  user.write("run/checkpoints/guider-2/adapter_model.safetensors", "half");
  const { status, stdout, stderr } = await user.run("train cases.jsonl --out run", { more: WITH_SETTINGS });
  expect(stderr.match(/^Training.*/m)[0]).toBe("Training (guider): 1/3");
  expect(stdout).toMatch(/^5 cases to train on.*\nsft: 40 updates.*\nguider: 3 updates.*\n.*--model run\n$/);
  expect(status).toBe(0);
  expect(stepsOf(user.path("run"))).toEqual(stepsOf(path("run")));
  for (const name of ["sft", "adapter"])
    expect(weightsOf(user.path(`run/${name}`)) === weightsOf(path("run", name))).toBe(true);
});

test.each([
  ["a setting", TRAINING, ["--seed", "1", "--protocol", "guider"], "--seed 0, no --protocol."],
  ["the model", TRAINING, ["--model", TINY_SLIDING], `--model ${TINY_LLAMA}.`],
  ["a case", TRAINING.with(0, { ...TRAINING[0], outcome: "Wait" }), [], "other cases or guidelines."],
])("a run is not resumed with %s changed", async (_, cases, changes, message) => {
  const more = [path("run"), ...WITH_SETTINGS, ...changes];
  const { status, stderr } = await project({ "cases.jsonl": cases }).run("train cases.jsonl --out", { more });
  expect(stderr).toContain(`This run was started with ${message}`);
  expect(status).toBe(2);
});

test("a sliding-window model trains with the defaults; a finished run is not repeated, nor passed off for new weights", async () => {
  const user = project({ "cases.jsonl": casesOf("train", [21]) });
  cpSync(TINY_SLIDING, user.path("model"), { recursive: true });
  const command = "train cases.jsonl --model model --steps 1 --out run";
  const first = await user.json(command);
  expect(first.stages.map(({ last }) => last.gradientNorm > 0)).toEqual([true, true]);
  expect(first.warnings).toContain(
    "In the guider stage every group's rewards were equal, so the policy had no signal.",
  );

  const again = await user.run(`${command} --micro-batch-tokens 5 --json`);
  expect(again.stderr).toMatch(/^run was finished already/);
  expect(JSON.parse(again.stdout).stages).toEqual(first.stages);

  appendFileSync(user.path("model/model.safetensors"), "more");
  expect(await user.run(command)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("other files in the model's folder"),
  });
});
