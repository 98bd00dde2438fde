// Counts a model judge's calls and tokens for each case of the examples, beside those of MEGA-CDP's toolkit.
// Run `npm run build` first. An argument names another tokenizer: a model on the Hugging Face hub, or a folder.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readBenchmark } from "../dist/benchmark/read.js";
import { makeCases } from "../dist/build/make-cases.js";
import { Engine } from "../dist/engine/engine.js";
import { describeModel } from "../dist/engine/open.js";
import { modelJudge } from "../dist/judge/model/model-judge.js";
import { scoreFlow } from "../dist/score/score-reply.js";
import { mean, sum } from "../dist/support/collections.js";

const TOOLKIT_RUNS = 5;

const [source = "HuggingFaceTB/SmolLM2-135M-Instruct"] = process.argv.slice(2);
const engine = new Engine();
const { tokenizer } = await describeModel(engine, { source }).finally(() => engine[Symbol.asyncDispose]());
const tokensIn = (reply) => tokenizer.reply(reply).length;

async function exampleCases() {
  const folder = mkdtempSync(join(tmpdir(), "guidepath-"));
  try {
    const out = join(folder, "benchmark");
    await makeCases({ trees: [fileURLToPath(new URL("../examples", import.meta.url))], out, perPath: 1 });
    return (await readBenchmark(out)).cases;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The dearest ordinary case: no options, and a reply as long as the pathway that repeats none of its texts. A
 *  verdict's length does not depend on its ratings, so each request's stand-in answers it. */
async function ourCost({ options, ...clinicalCase }, runs) {
  const requests = [];
  async function ask(request) {
    requests.push(request);
    return { text: request.standIn, isFinished: true };
  }
  const altered = (text) => `${clinicalCase.language === "zh" ? "可见" : "Here"} ${text}`;
  const flow = { steps: clinicalCase.pathway.map(altered), answer: altered(clinicalCase.outcome) };
  await scoreFlow(clinicalCase, flow, modelJudge("counter", ask, { runs }), { kind: "steps" });
  return {
    calls: requests.length,
    output: sum(requests.map(({ standIn }) => tokensIn(standIn))),
    input: sum(requests.map(({ messages }) => tokenizer.prompt(messages).length)),
  };
}

/** The toolkit's judge names every pair, as in "R2-C3: 4", and rates the outcome with one digit in another call. */
function toolkitCost({ pathway }) {
  const rows = pathway.map((_, row) =>
    pathway.map((_, column) => `R${row + 1}-C${column + 1}: 1`).join(", "),
  );
  return { calls: 2 * TOOLKIT_RUNS, output: TOOLKIT_RUNS * (tokensIn(rows.join("\n")) + tokensIn("1")) };
}

const cases = await exampleCases();
const costs = {
  toolkit: cases.map(toolkitCost),
  guidepath: await Promise.all(cases.map((one) => ourCost(one, 1))),
  "guidepath, 5 runs": await Promise.all(cases.map((one) => ourCost(one, TOOLKIT_RUNS))),
};
const meanOf = (rows, field) => mean(rows.map((row) => row[field]));
const steps = mean(cases.map(({ pathway }) => pathway.length));
const pairs = mean(cases.map(({ pathway }) => pathway.length ** 2));

console.log(
  `${cases.length} cases, ${steps.toFixed(1)} steps and ${pairs.toFixed(1)} pairs each; tokens of ${source}`,
);
for (const [name, rows] of Object.entries(costs)) {
  const [calls, output, input] = ["calls", "output", "input"].map((field) => meanOf(rows, field));
  const share = (100 * output) / meanOf(costs.toolkit, "output");
  const prompts = Number.isNaN(input) ? "" : `, ${input.toFixed(0)} input tokens`;
  console.log(`${name}: ${calls} calls, ${output.toFixed(0)} output tokens (${share.toFixed(0)}%)${prompts}`);
}
