// What the rows on local models share: a random model, cases of given lengths, and the peers' Python.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Engine } from "../../../dist/engine/engine.js";
import { describeModel } from "../../../dist/engine/open.js";
import { TUNING } from "../../../dist/engine/process.js";
import { REQUIREMENTS_FILE } from "../../../dist/engine/set-up.js";
import { policyPrompt } from "../../../dist/flow/prompt.js";
import { jsonLines } from "../../../dist/support/files.js";
import { Random } from "../../../dist/support/random.js";
import { pythonPeers } from "../install.js";
import { measure } from "../measure.js";

const SHAPES = { cpu: "HuggingFaceTB/SmolLM2-135M-Instruct", cuda: "Qwen/Qwen3-1.7B" };
const PRECISIONS = { cpu: "float32", cuda: "bfloat16" };
/** From 1.16, TRL computes logits at every position unless it has a GPU, and so is slower on a CPU. */
const TRL = { cpu: "trl==1.14.2", cuda: "trl==1.21.0" };
const WORDS =
  `fever cough rash pain pressure pulse weight history renal liver blood urine normal raised low severe mild
  recent chronic acute left right chest throat skin sleep diet drug dose test scan visit week month year`.split(
    /\s+/,
  );

export const script = (name) => fileURLToPath(new URL(name, import.meta.url));

export async function openWorkshop({ device, model: shape = SHAPES[device], folder }) {
  // The same PyTorch, transformers and peft as the engine's.
  const pinned = readFileSync(REQUIREMENTS_FILE, "utf8").trim().split(/\s+/);
  const python = pythonPeers("trl", [...pinned, TRL[device]]);
  const model = join(folder, "model");
  execFileSync(python, [script("random_model.py"), shape, model], { stdio: "pipe" });
  const engine = new Engine();
  const { tokenizer } = await describeModel(engine, { source: model }).finally(() =>
    engine[Symbol.asyncDispose](),
  );
  const random = new Random("peers");
  const words = (count) => Array.from({ length: count }, () => random.pick(WORDS)).join(" ");
  const chatOf = (one, guideline) => [
    { role: "user", content: policyPrompt({ ...one, language: "en" }, guideline) },
  ];

  function write(name, text) {
    const file = join(mkdtempSync(join(folder, "job-")), name);
    writeFileSync(file, text);
    return file;
  }

  return {
    setting: { model, device, precision: PRECISIONS[device] },
    random,
    words,
    chatOf,
    writeCases: (cases) => write("cases.jsonl", jsonLines(cases)),
    /** A case whose prompt, without a guideline, has so many tokens. Each word is one. */
    caseOf(promptTokens, steps = 4) {
      const options = [words(2), words(3), words(4)];
      const bare = { options, outcome: options[1], pathway: Array.from({ length: steps }, () => words(10)) };
      const missing = promptTokens - tokenizer.prompt(chatOf({ ...bare, vignette: "low" })).length;
      return { ...bare, vignette: words(1 + missing) };
    },
    /** Runs a script on a job. A peer gets whatever tuning of the allocator and of threads our engine gets. */
    run(name, job) {
      const file = write("job.json", JSON.stringify({ ...job, out: mkdtempSync(join(folder, "run-")) }));
      return name.endsWith(".py")
        ? measure(python, [script(name), file], { env: { ...TUNING, HF_HUB_DISABLE_TELEMETRY: "1" } })
        : measure(process.execPath, [script(name), file]);
    },
  };
}
