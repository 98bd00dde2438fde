import { execFile } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import type { TrainResult } from "../../src/index.ts";
import { parseModelSpec } from "../../src/model/spec.ts";
import { jsonLines, project, ROOT, readJsonLines } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";
import { TINY_LLAMA, TINY_SLIDING } from "./support/models.ts";
import { casesOf, flagsOf, SETTINGS, stepsOf, TRAINING, weightsOf } from "./support/runs.ts";
import { expectClose, randomTokens, relativeError, sharedFolder, sharedReference } from "./support/shared.ts";

const node = (...words) => promisify(execFile)(process.execPath, words);
const path = sharedFolder();
const reference = await sharedReference();

const WITH_SETTINGS = ["--model", TINY_LLAMA, ...flagsOf(SETTINGS)];

let result: TrainResult;
beforeAll(async () => {
  writeFileSync(path("cases.jsonl"), jsonLines([...TRAINING, ...casesOf("test", [31, 32])]));
  const words = ["train", path("cases.jsonl"), "--out", path("run"), "--json", "--merge", ...WITH_SETTINGS];
  result = JSON.parse((await node(join(ROOT, "dist/cli/main.js"), ...words)).stdout);
});

test("both stages take their steps and move the weights, and a case that is too long is reported", () => {
  const [sft, guider] = result.stages;
  expect(result).toMatchObject({
    cases: 5,
    validationCases: 1,
    tooLong: ["train-26"],
    warnings: [expect.stringContaining("1 of 7 cases (train-26)")],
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
  expect(readdirSync(path("run")).sort()).toEqual([
    "adapter",
    "merged",
    "report.html",
    "run.json",
    "settings.yaml",
    "sft",
    "steps.jsonl",
    "validation.jsonl",
  ]);
  for (const { adapter } of result.stages) {
    const names = readdirSync(adapter).sort();
    expect(names).toEqual([
      "README.md",
      "adapter_config.json",
      "adapter_model.safetensors",
      "guidepath.json",
    ]);
    const holding = (text) => names.filter((name) => readFileSync(join(adapter, name)).includes(text));
    expect(["Zebedee", "Fever", "train-21", path()].flatMap(holding)).toEqual([]);
    expect(holding(dirname(TINY_LLAMA))).toEqual(["guidepath.json"]);
  }
});

test("validation runs at intervals and at each stage's end, on a patient whom the adapter never saw", () => {
  const records = readJsonLines(path("run/validation.jsonl"));
  expect(records.map(({ stage, step }) => `${stage} ${step}`)).toEqual([
    "sft 0",
    "sft 20",
    "sft 40",
    "guider 0",
    "guider 3",
  ]);
  expect([records[0], records[2]]).toMatchObject([
    { accuracy: 0, faithful: 0 },
    { cases: 1, accuracy: 1, pccDtw: 0, faithful: 1 },
  ]);
  expect(JSON.parse(readFileSync(path("run/adapter/guidepath.json"), "utf8")).exposure.patients).toHaveLength(
    5,
  );
});

test("each update's line has its measures and one case's rollouts; the card has the settings and the scores", () => {
  const last = stepsOf(path("run")).at(-1);
  for (const name of ["reward", "accuracy", "kl", "controllerLoss", "equalShare"])
    expect(last[name]).toBeTypeOf("number");
  expect(last.sample.rollouts).toEqual(
    Array(4).fill({ text: expect.any(String), reward: expect.any(Number) }),
  );
  expect(readFileSync(path("run/adapter/README.md"), "utf8")).toMatch(
    /^---\nlibrary_name: peft\n.*of 5 patients.*`guider`, to update 3\. On 1 validation cases: accuracy.*\nlearningRate: 0.001\n/s,
  );
});

test("--merge writes a model that plain transformers loads, equal to the adapter and unlike the base", async (context) => {
  const targets = [{ prompt: randomTokens("prompt", 9), reply: randomTokens("reply", 9) }];
  const merged = await reference("logprobs", { model: result.merged, targets });
  const adapted = await reference("logprobs", { model: TINY_LLAMA, adapter: path("run/adapter"), targets });
  await expectClose(context, merged, adapted, 1e-5);
  expect(relativeError(merged, await reference("logprobs", { model: TINY_LLAMA, targets }))).toBeGreaterThan(
    1e-2,
  );
  const tokensIn = (model) =>
    reference("chat_tokens", { model, chats: [[{ role: "user", content: "Fever?" }]], opens: true });
  expect(await tokensIn(result.merged)).toEqual(await tokensIn(TINY_LLAMA));
  expect(parseModelSpec(result.merged)).toMatchObject({ training: { guideline: "none" } });
});

test("--from with a run's saved settings gives that run's very weights, with no first stage", async () => {
  const more = [path("cases.jsonl"), "--from", path("run"), "--settings", path("run/settings.yaml")];
  const user = project();
  const { stages } = await user.json("train --device cpu --out again", { more });
  expect(stages.map(({ name }) => name)).toEqual(["guider"]);
  expect(weightsOf(user.path("again/adapter")) === weightsOf(path("run/adapter"))).toBe(true);
  expect(user.read("again/adapter/guidepath.json")).toBe(
    readFileSync(path("run/adapter/guidepath.json"), "utf8"),
  );
});

test("Ctrl-C while a hosted controller is being asked saves a checkpoint, and no proposal is paid for twice", async () => {
  const user = project();
  let onRequest = () => {};
  const server = await chatServer(() => onRequest() ?? "Decision flow:\n1. Fever");
  const words = [path("cases.jsonl"), "--from", path("run"), "--settings", path("run/settings.yaml")];
  const options = {
    more: [
      ...words,
      "--controller",
      server.model,
      "--proposals",
      "auto",
      "--match",
      "clinical",
      "--validation-cases",
      "2",
      "--epochs",
      "2",
    ],
  };
  const { child, ended } = user.start("train --out run", options);
  onRequest = () => {
    if (!existsSync(user.path("run/steps.jsonl"))) return;
    onRequest = () => {};
    child.kill("SIGINT");
    return once(child.stderr, "data").then(() => "1. Fever");
  };
  expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining("again to resume") });
  const taken = user.rows("run/steps.jsonl").length;
  expect(readdirSync(user.path("run/checkpoints"))).toEqual([`guider-${taken}`]);

  const { status, stderr } = await user.run("train --out run", options);
  expect([status, stderr.match(/^Training.*/m)[0]]).toEqual([0, `Training (guider): ${taken}/3`]);
  expect(stderr).toContain("was trained on some of the validation cases");
  expect(user.rows("run/steps.jsonl").at(0)).toMatchObject({
    proposals: 2,
    sample: { proposals: [["Fever"], ["Fever"]] },
  });
  expect(server.requests).toHaveLength(user.rows("run/replies.jsonl").length);
  expect(server.requests.map(promptOf).join()).not.toMatch(/Treat|Zebedee is 3/);
});

/** Trains in a process of its own, which is killed or asked to stop as this update ends. */
async function stopAfter(stage, step, how, options) {
  const script = `
    const { train } = await import(${JSON.stringify(pathToFileURL(join(ROOT, "dist/index.js")))});
    const stop = new AbortController();
    await train({ signal: stop.signal, ...${JSON.stringify({ model: TINY_LLAMA, ...SETTINGS, ...options })},
      onProgress({ task, done }) {
        if (task === "Training (${stage})" && done === ${step}) ${how === "kill" ? 'process.kill(process.pid, "SIGKILL")' : "setImmediate(() => stop.abort())"};
      } });`;
  await expect(node("--input-type=module", "--eval", script)).rejects.toMatchObject(
    how === "kill" ? { signal: "SIGKILL" } : { stderr: expect.stringContaining("AbortError") },
  );
}

test("a run that is interrupted in one stage and killed in the next ends with the very weights of one left alone, whatever the test split holds", async () => {
  const user = project({ "cases.jsonl": [...casesOf("test", [77]), ...TRAINING] });
  const options = { benchmark: user.path("cases.jsonl"), out: user.path("run") };
  await stopAfter("sft", 24, "abort", options);
  await stopAfter("guider", 1, "kill", { ...options, checkpointSeconds: 0 });
  expect(await user.run("ask Fever --model run")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not finished"),
  });

  // What a kill at a worse moment leaves: an update past the checkpoint, half a line and half a checkpoint.
  appendFileSync(user.path("run/steps.jsonl"), '{"stage": "guider", "step": 2}\n{"stage": "gui');
  user.write("run/checkpoints/guider-2/adapter_model.safetensors", "half");
  const { status, stdout, stderr } = await user.run("train cases.jsonl --out run", { more: WITH_SETTINGS });
  expect(stderr.match(/^Training.*/m)[0]).toBe("Training (guider): 1/3");
  expect(stdout).toMatch(
    /^5 cases to train on.*\nsft: 40 updates.*\nguider: 3 updates.*\n.*--model run\nReport: .*\n$/,
  );
  expect(status).toBe(0);
  expect(stepsOf(user.path("run"))).toEqual(stepsOf(path("run")));
  expect(user.rows("run/validation.jsonl")).toEqual(readJsonLines(path("run/validation.jsonl")));
  for (const name of ["sft", "adapter"])
    expect(weightsOf(user.path(`run/${name}`)) === weightsOf(path("run", name))).toBe(true);
});

test.each([
  [
    "a setting",
    TRAINING,
    ["--seed", "1", "--protocol", "guider"],
    "--seed 0, --precision auto, --match clinical, no --protocol.",
  ],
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
