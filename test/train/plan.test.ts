import { expect, test, vi } from "vitest";
import { progressPrinter } from "../../src/cli/progress.ts";
import { EngineError } from "../../src/engine/engine.ts";
import { KilledError } from "../../src/engine/process.ts";
import { describeMeasures } from "../../src/train/log.ts";
import { planOf } from "../../src/train/plan.ts";
import { withRemedy } from "../../src/train/remedies.ts";
import { heldOut } from "../../src/train/validation.ts";
import { project } from "../support/project.ts";

const model = "hf:org/name";

test("a settings file is read in either spelling, as Windows saves it, and a flag wins over it", async () => {
  const text =
    "\ufeffstrategy: grpo-flow\r\nlearning-rate: 1e-5\r\nmaxNodes: 6\r\nproposals: auto\r\ncache: false\r\n";
  const { settings } = await planOf({
    model,
    settings: project().write("s.yaml", text),
    maxNodes: 2,
    steps: undefined,
  });
  expect(settings).toMatchObject({
    strategy: "grpo-flow",
    warmStart: "flow",
    learningRate: 1e-5,
    maxNodes: 2,
    proposals: "auto",
    cache: false,
  });
});

test("--protocol guider implies the paper's matcher, 4 bits and no validation, unless told otherwise", async () => {
  const settingsOf = async (options) => (await planOf({ model, protocol: "guider", ...options })).settings;
  expect(await settingsOf()).toMatchObject({ match: "words", precision: "4bit", validationCases: 0 });
  expect(await settingsOf({ precision: "bfloat16" })).toMatchObject({ precision: "bfloat16" });
});

test("a preset changes the defaults, gives way to a file and a flag, and is recorded by its values", async () => {
  const file = project().write("s.yaml", "preset: small\nlora-scale: 8\n");
  const { settings } = await planOf({ model, settings: file, sftBatchSize: 3 });
  expect(settings).toMatchObject({ loraRank: 16, loraScale: 8, sftBatchSize: 3, rollouts: 4 });
  expect(settings).not.toHaveProperty("preset");
  await expect(planOf({ model, preset: "tiny" })).rejects.toThrow(/--preset cannot be "tiny"/);
});

test.each(["guider", "crpo", "mrpo", "faithmed"])(
  "%s pays for flows, so its first stage teaches them, unless the paper's way is asked for",
  async (strategy) => {
    const options = { model, strategy, judge: async () => "" };
    const plans = [{}, { protocol: "guider" }, { warmStart: "answer" }].map((more) =>
      planOf({ ...options, ...more }),
    );
    expect((await Promise.all(plans)).map(({ settings }) => settings.warmStart)).toEqual([
      "flow",
      "answer",
      "answer",
    ]);
  },
);

test("a model that the strategy has no use for is warned of, and never opened", async () => {
  const plan = await planOf({ model, strategy: "crpo", judge: "openai:m", controller: "openai:m" });
  expect(plan).toMatchObject({ judge: undefined, controller: undefined });
  expect(plan.warnings).toEqual(["crpo has no use for --controller.", "crpo has no use for --judge."]);
});

test.each(["sft", "../up", undefined])("a strategy cannot be named %s", async (name) => {
  await expect(planOf({ model, strategy: { name, warmStart: "flow" } })).rejects.toThrow(/cannot be named/);
});

test("validation takes whole patients from every pathway, and by default only from a large set", () => {
  const casesOf = (length) =>
    Array.from({ length }, (_, index) => ({
      id: index,
      facts: { age: index >> 1 },
      pathway: [`step ${(index >> 1) % 5}`],
      outcome: "Treat",
    }));
  expect([499, 1000, 10_000].map((length) => heldOut(casesOf(length)).size)).toEqual([0, 50, 200]);
  const held = [...heldOut(casesOf(100), 20)];
  expect(held).toHaveLength(20);
  expect(new Set(held.map(({ facts }) => facts.age)).size).toBe(10);
  expect(new Set(held.map(({ pathway }) => pathway[0])).size).toBe(5);
});

test.each([
  ["load", "OutOfMemoryError", "CUDA out of memory. Tried to allocate 2.00 GiB", "--precision 4bit"],
  ["sample", "RuntimeError", "MPS backend out of memory (MPS allocated: 9 GB)", "--sampling-tokens"],
  ["backward", "RuntimeError", "DefaultCPUAllocator: can't allocate memory", "--micro-batch-tokens"],
])("out of memory in `%s` names the setting to lower", (verb, kind, message, flag) => {
  expect(() => withRemedy(new EngineError(verb, { kinds: [kind], message, trace: "" }))).toThrow(flag);
});

test("an engine that the system killed gets the settings to lower too", () => {
  expect(() => withRemedy(new KilledError("Killed."))).toThrow("lower --micro-batch-tokens");
});

test("the live view shows every measure on a narrow terminal, and erases all its lines to redraw", async () => {
  const writes = [];
  const show = progressPrinter({ isTTY: true, columns: 50, write: (text) => writes.push(text) });
  const detail = describeMeasures({
    reward: 0.6,
    accuracy: 0.5,
    processReward: 0.3,
    kl: 0.002,
    controllerLoss: 1.5,
    equalShare: 0.25,
  });
  for (const done of [0, 1]) show({ kind: "count", task: "Training", total: 9, done, detail });
  await expect.poll(() => writes.length).toBe(3);
  const lines = writes[2].split("\u001b[2K").at(-1).split("\n");
  expect(lines.join(" ")).toMatch(
    /1\/9.* left, reward 0.600, accuracy 0.500, process reward 0.300, KL 0.0020, controller loss 1.500, equal groups 25%$/,
  );
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(50);
  expect(writes[2].split("\u001b[1A")).toHaveLength(writes[1].split("\n").length);
});

test("a task that comes round again is timed from its own start", () => {
  const writes = [];
  const show = progressPrinter({ write: (text) => writes.push(text) });
  const clock = vi.spyOn(performance, "now");
  for (const [done, seconds] of [
    [0, 0],
    [4, 8],
    [0, 100],
    [4, 120],
  ]) {
    clock.mockReturnValue(1000 * seconds);
    show({ kind: "count", task: "Evaluating", total: 4, done });
  }
  clock.mockRestore();
  expect(writes.at(-1)).toBe("Evaluating: 4/4, 5 s each, in 20 s\n");
});
