import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { lockFolder } from "../../src/support/lock.ts";
import { project } from "../support/project.ts";

const CASE = { vignette: "Fever.", outcome: "Treat" };
const FILES = {
  "cases.jsonl": [CASE],
  "broken.jsonl": [CASE, { vignette: "Cough." }],
  "held-out.jsonl": [{ ...CASE, split: "test" }],
  "model/config.json": "{}",
  "lora/adapter_config.json": '{"base_model_name_or_path": "org/name"}',
  "evaluated/run.json": '{"format": 1, "command": "eval", "isFinished": true, "settings": {}}',
  "mine/adapter/notes.txt": "Not a run's.",
  "typo.yaml": "steps: 3\nlearning-rte: 0.1\n",
  "range.yaml": "# Ours\nrollouts: 1\n",
  "first/sft/adapter_config.json": '{"r": 8, "lora_alpha": 16, "lora_dropout": 0}',
  "first/sft/adapter_model.safetensors": "",
  "first/sft/guidepath.json": JSON.stringify({
    format: 1,
    base: { source: "org/name" },
    guideline: "none",
    exposure: { pathways: [], patients: [] },
  }),
};

// The engine cannot start, so each of these messages shows that its input was refused before it tried.
test.each([
  ["cases.jsonl --model model", /no-python: This cannot run the engine.*Set GUIDEPATH_PYTHON/],
  ["absent.jsonl --model model", /absent.jsonl: There is no such file/],
  ["broken.jsonl --model model", /broken.jsonl:2: `outcome` is missing/],
  ["held-out.jsonl --model model", /Every case is in the test split/],
  ["cases.jsonl --model absent", /"absent" is not a model/],
  ["cases.jsonl --model lora", /starts from a whole model's weights/],
  ["cases.jsonl --model model --guideline full", /name no guideline/],
  ["cases.jsonl --model model --rollouts 1", /--rollouts cannot be 1\. Make it at least 2/],
  ["cases.jsonl --model model --temperature 0", /--temperature cannot be 0\. Make it more than 0/],
  ["cases.jsonl --model model --steps many", /--steps cannot be "many"/],
  ["cases.jsonl --model model --learning-rate 5e6", /--learning-rate cannot be 5000000/],
  ["cases.jsonl --model model --device gpu", /--device cannot be "gpu"/],
  ["cases.jsonl", /No model was given/],
  ["cases.jsonl --model model --strategy ppo", /--strategy cannot be "ppo"\. Make it "sft-answer" or/],
  ["cases.jsonl --model model --proposals 0", /--proposals cannot be 0/],
  ["cases.jsonl --model model --proposals some", /--proposals cannot be "some".*or "auto"/],
  ["cases.jsonl --model model --strategy mrpo", /mrpo has a language model.*--judge/],
  ["cases.jsonl --model model --controller nonsense", /"nonsense" is not a model/],
  ["cases.jsonl --model model --controller openai:m", /OPENAI_API_KEY/],
  ["cases.jsonl --model model --strategy sft-answer --warm-start flow", /Use --strategy sft-flow/],
  ["cases.jsonl --model model --settings absent.yaml", /absent.yaml: There is no such file/],
  ["cases.jsonl --model model --settings typo.yaml", /typo.yaml:2: .*Did you mean "learningRate"/],
  ["cases.jsonl --model model --settings range.yaml", /range.yaml:2: `rollouts` cannot be 1/],
  ["cases.jsonl --from absent", /absent: There is no such run/],
  ["cases.jsonl --from evaluated", /holds no finished stage/],
  ["cases.jsonl --from first --model model", /This was trained on org\/name/],
  ["cases.jsonl --from first --lora-rank 4", /has --lora-rank 8/],
  ["cases.jsonl --from first --strategy sft-flow", /has only a first stage/],
  ["cases.jsonl --model model --validation-cases 1", /no patient to train on/],
  ["cases.jsonl --model model --processes 2 --device cuda:1", /CUDA_VISIBLE_DEVICES/],
  ["cases.jsonl --model model --processes 2", /no-python: This cannot run the engine/],
  ["cases.jsonl --model model --listen 29400", /--listen is not HOST:PORT/],
  ["cases.jsonl --model model --listen 127.0.0.1:0", /Set GUIDEPATH_RANK_SECRET/],
  ["cases.jsonl --model model --out cases.jsonl", /This is a file/],
  ["cases.jsonl --model model --out evaluated", /holds a run of `eval`/],
  ["cases.jsonl --model model --out mine", /its adapter would be overwritten/],
  ["cases.jsonl --model model --out busy", /Another command is using this folder/],
])("`train %s` exits with 2, and leaves no run", async (words, message) => {
  const { call, path } = project(FILES);
  using _lock = lockFolder(path("busy"));
  const { status, stdout, stderr } = await call(`train ${words}`, {
    env: { GUIDEPATH_PYTHON: path("no-python") },
  });
  expect(stderr).toMatch(message);
  expect([status, stdout]).toEqual([2, ""]);
  expect(existsSync(path("runs")) ? readdirSync(path("runs")) : []).toEqual([]);
  expect(readdirSync(path("mine"))).toEqual(["adapter"]);
});
