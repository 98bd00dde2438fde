import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { describeModel } from "../../src/engine/open.ts";
import { ENGINE_SCRIPT } from "../../src/engine/process.ts";
import { Ranks } from "../../src/engine/ranks.ts";
import { enginePython, fourBitPackages } from "../../src/engine/set-up.ts";
import { openLearner } from "../../src/train/learner.ts";
import { likelihoodTargets, rolloutTargets } from "../../src/train/losses.ts";
import { planOf } from "../../src/train/plan.ts";
import { project } from "../support/project.ts";
import { TINY_LLAMA } from "./support/models.ts";
import { casesOf } from "./support/runs.ts";
import { expectClose, randomTokens, relativeError, sharedFolder, sharedReference } from "./support/shared.ts";

// torchrun and bitsandbytes need a Python of their own.
process.env.GUIDEPATH_PYTHON = inject("pythons").cold;

const quiet = () => {};
const python = await enginePython(quiet);
const reference = await sharedReference({ PYTHONPATH: await fourBitPackages(python, quiet) });
const path = sharedFolder();
const [lone, pair] = [{ processes: 1, needsFourBits: true }, { processes: 2 }].map(
  (settings) => new Ranks(settings, quiet),
);
afterAll(() => Promise.all([lone, pair].map((ranks) => ranks[Symbol.asyncDispose]())));

const [model, adapter] = [TINY_LLAMA, path("adapter")];
await reference("make_adapter", { model, folder: adapter, seed: 1, options: {} });
const TARGETS = [9, 30, 14].map((length) => ({
  prompt: randomTokens(`case ${length}`, length),
  reply: randomTokens("reply", length),
}));

async function learnerOn({ engines }, options) {
  const { settings } = await planOf({ model, device: "cpu", loraRank: 4, loraScale: 8, ...options });
  const learner = await openLearner(
    engines,
    await describeModel(engines[0], { source: model }),
    settings,
    quiet,
  );
  await learner.restore(adapter, { optimizer: false });
  await learner.freeze();
  return learner;
}

async function gradientOf(learner, groups) {
  await learner.restore(adapter, { optimizer: false });
  await learner.hold(groups.map(([{ prompt }]) => prompt));
  await learner.accumulate(groups);
  await learner.step(0.01, 1e9);
  await learner.save(path("stepped"), { optimizer: true });
  return reference("saved_gradient", { folder: path("stepped") });
}

test("two ranks under torchrun share the rollouts and give the gradient of one, even if one has no case", async (context) => {
  const [one, two] = await Promise.all([learnerOn(lone), learnerOn(pair)]);
  const calls = pair.engines.map((engine) => vi.spyOn(engine, "call"));
  const rows = TARGETS.flatMap(({ prompt }) => [1, 2].map((seed) => ({ prompt, maxTokens: 8, seed })));
  const decoding = { temperature: 0.7, topP: 1 };
  const sampled = await one.sample(rows, decoding);
  expect(await two.sample(rows, decoding)).toEqual(sampled);

  const rollouts = rows.map(({ prompt, seed }, row) => ({
    prompt,
    reply: sampled[row].tokens,
    temperature: 0.7,
    advantage: seed - 1.4,
  }));
  const targets = [...rolloutTargets(rollouts, 0.3), ...likelihoodTargets(TARGETS, 1)];
  const groups = TARGETS.map(({ prompt }) => targets.filter((target) => target.prompt === prompt));
  for (const batch of [groups, groups.slice(0, 1)])
    await expectClose(context, await gradientOf(two, batch), await gradientOf(one, batch), 1e-5);
  for (const { mock } of calls)
    expect(mock.calls.map(([verb]) => verb)).toEqual(expect.arrayContaining(["sample", "backward"]));

  // Both ranks have taken the same step.
  const after = await two.sample(rows, decoding);
  expect(after).toEqual(await one.sample(rows, decoding));
  expect(after).not.toEqual(sampled);
});

test("in 4 bits, after sampling and under checkpointing, the gradient is plain QLoRA's and not that of 32 bits", async (context) => {
  const learner = await learnerOn(lone, { precision: "4bit", gradientCheckpointing: "on" });
  await learner.sample([{ prompt: TARGETS[0].prompt, maxTokens: 3, seed: 0 }], { temperature: 0, topP: 1 });
  const gradient = await gradientOf(learner, [likelihoodTargets(TARGETS, 1)]);
  const request = { model, adapter, targets: TARGETS };
  await expectClose(context, gradient, await reference("four_bit_gradient", request), 1e-4);
  expect(relativeError(gradient, await reference("sft_gradient", request))).toBeGreaterThan(1e-2);
});

test("`train --listen` runs the paper's protocol on ranks that the user starts, and tells a stranger nothing", async () => {
  const user = project({ "cases.jsonl": casesOf("train", [21, 22]) });
  const env = { GUIDEPATH_RANK_SECRET: "a secret of this test" };
  const command =
    "train cases.jsonl --protocol guider --steps 1 --max-reply-tokens 4 --out run --processes 2 --listen 127.0.0.1:0";
  const { child, ended } = user.start(command, { env, more: ["--model", model, "--device", "cpu"] });
  let said = "";
  child.stderr.on("data", (bytes) => {
    said += bytes;
  });
  await expect.poll(() => said, { timeout: 60_000 }).toMatch(/Waiting for 2 ranks.*:\d+\n/);
  const [address, port] = said.match(/127\.0\.0\.1:(\d+)/);

  const stranger = connect(Number(port), "127.0.0.1");
  stranger.write('{"rank": 0, "ranks": 2, "secret": "a guess"}\n');
  expect(await text(stranger)).toBe("");

  const rendezvous = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"];
  const torchrun = spawn(
    python,
    ["-m", "torch.distributed.run", "--nproc-per-node=2", ...rendezvous, ENGINE_SCRIPT, address],
    {
      env: { ...process.env, ...env, PYTHONPATH: await fourBitPackages(python, quiet) },
      stdio: "ignore",
    },
  );
  onTestFinished(() => void torchrun.kill());
  const [{ status, stderr }, ending] = await Promise.all([ended, once(torchrun, "close")]);
  expect(stderr).toMatch(/turned away.*on cpu, cpu, in 4 bits/s);
  expect([status, ending]).toEqual([0, [0, null]]);
  expect(user.rows("run/steps.jsonl").map(({ gradientNorm }) => gradientNorm > 0)).toEqual([true, true]);
  expect(user.read("run/run.json")).not.toContain(env.GUIDEPATH_RANK_SECRET);
});
