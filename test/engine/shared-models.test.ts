import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { describeModel, loadModel } from "../../src/engine/open.ts";
import { enginePython } from "../../src/engine/set-up.ts";
import { parseModelSpec } from "../../src/model/spec.ts";
import { Learner } from "../../src/train/learner.ts";
import { chatServer } from "../support/server.ts";
import { sharedEngine } from "./support/shared.ts";
import { storedProject } from "./support/stored.ts";

const engine = sharedEngine();
const CAUSAL = { kind: "causal", device: "cpu" };

function setUp() {
  const work = storedProject();
  const marker = work.path("marker");
  return {
    ...work,
    marker,
    code: `open(${JSON.stringify(marker)}, "w")\n`,
    /** A pickle that calls `open(marker, "w")` as it is read. */
    pickle: `cbuiltins\nopen\n(V${marker.replaceAll("\\", "/")}\nVw\ntR.`,
    edit: (name, changes) => work.write(name, JSON.stringify({ ...JSON.parse(work.read(name)), ...changes })),
    async open(adapter?) {
      const known = await describeModel(engine, { source: work.path("model") });
      return loadModel(engine, known, { ...CAUSAL, adapter });
    },
  };
}

test("an adapter stored in format 1 opens on its model", async () => {
  const { path, open } = setUp();
  const { base, adapter, training } = parseModelSpec(path("trained"));
  expect([base.source, training.guideline, training.exposure.patients.length]).toEqual([
    "stored/model",
    "none",
    4,
  ]);
  expect(await open(adapter)).toMatchObject({ device: "cpu" });
});

test("the code that comes with a model is not run, whether or not the model needs it", async () => {
  const { write, edit, open, code, marker } = setUp();
  for (const name of ["own.py", "custom_generate/generate.py"]) write(`model/${name}`, code);
  edit("model/config.json", { auto_map: { AutoConfig: "own.Config", AutoModelForCausalLM: "own.Model" } });
  edit("model/tokenizer_config.json", { auto_map: { AutoTokenizer: ["own.Tokenizer", "own.Tokenizer"] } });
  await open();
  edit("model/config.json", { model_type: "own" });
  await expect(open()).rejects.toThrow(/cannot be opened: .*custom code/);
  expect(existsSync(marker)).toBe(false);
});

test("no pickle runs code, as a model's weights, an adapter's or an optimizer's", async () => {
  const { path, write, open, pickle, marker } = setUp();
  const learner = new Learner([{ engine, loaded: await open(path("trained/adapter")) }]);
  const checkpoint = "interrupted/checkpoints/sft-5";
  write(`${checkpoint}/optimizer.pt`, pickle);
  await expect(learner.restore(path(checkpoint), { optimizer: true })).rejects.toThrow(/cannot be read/);

  for (const [safe, pickled] of [
    ["trained/adapter/adapter_model.safetensors", "trained/adapter/adapter_model.bin"],
    ["model/model.safetensors", "model/pytorch_model.bin"],
  ]) {
    rmSync(path(safe));
    write(pickled, pickle);
    await expect(open(path("trained/adapter"))).rejects.toThrow(/cannot be opened/);
  }
  expect(existsSync(marker)).toBe(false);

  // The pickle does work, for a reader that trusts it.
  const read = "import pickle, sys; pickle.load(sys.stdin.buffer)";
  execFileSync(await enginePython(() => {}), ["-c", read], { input: pickle });
  expect(existsSync(marker)).toBe(true);
});

test("an adapter whose base is a server's address sends nothing there", async () => {
  const { path, edit } = setUp();
  const server = await chatServer(() => "Yes");
  edit("trained/adapter/guidepath.json", { base: { source: server.model } });
  const spec = parseModelSpec(path("trained"));
  expect(spec.kind).toBe("local");
  await expect(describeModel(engine, spec.base)).rejects.toThrow(/cannot be opened/);
  expect(server.requests).toEqual([]);
});
