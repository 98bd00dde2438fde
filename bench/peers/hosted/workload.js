import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeCases } from "../../../dist/build/make-cases.js";
import { writeConclusion } from "../../../dist/evaluate/dialogue/doctor-prompt.js";
import { policyPrompt, preamble, writeReply } from "../../../dist/flow/prompt.js";
import { readGuideline } from "../../../dist/guideline/read.js";
import { jsonLines } from "../../../dist/support/files.js";
import { Random } from "../../../dist/support/random.js";
import { readTree } from "../../../dist/tree/read.js";

const TREE = fileURLToPath(new URL("../../../examples/type-2-diabetes.yaml", import.meta.url));
const GUIDELINE_CHARACTERS = 20_000;

/** A benchmark of different patients on one long guideline, and a scripted model's replies to it. */
export async function writeWorkload(folder, count = 2000) {
  const benchmark = join(folder, "benchmark");
  const file = join(benchmark, "cases.jsonl");
  await makeCases({ trees: [TREE], out: benchmark, perPath: Math.ceil(count / 10) });
  const random = new Random("workload");
  const made = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const cases = random
    .shuffled(made)
    .slice(0, count)
    .map(({ split, pair, ...one }) => one);
  if (cases.length < count) throw new Error(`The tree gave only ${cases.length} cases.`);
  writeFileSync(file, jsonLines(cases));

  const guidelineFile = join(benchmark, cases[0].guideline);
  const short = readFileSync(guidelineFile, "utf8");
  writeFileSync(guidelineFile, short.padEnd(GUIDELINE_CHARACTERS, short));
  const guideline = readGuideline(guidelineFile);
  const shared = preamble("en", guideline);
  const samples = cases.map((one) => ({
    own: policyPrompt(one, guideline).slice(shared.length),
    target: writeReply("en", { answer: one.outcome }),
    reply: replyTo(one, random),
  }));
  const replies = new Map(samples.map(({ own, reply }) => [own, reply]));
  const { tree } = readTree(TREE);
  return {
    benchmark,
    /** A prompt is `shared` and then a sample's `own`. A right reply holds its `target`. */
    shared,
    samples,
    right: samples.filter(({ reply, target }) => reply.includes(target)).length,
    answer: ([{ content }, ...rest]) =>
      rest.length === 0 && content.startsWith(shared) ? replies.get(content.slice(shared.length)) : undefined,
    consult: (messages) => nextMessage(tree, messages),
  };
}

/** Each step quotes the patient's story, so that a judge cannot live on remembering a few sentences. */
function replyTo({ vignette, pathway, options, outcome }, random) {
  const findings = vignette.split(/(?<=\.) /);
  return writeReply("en", {
    steps: pathway.filter(() => random.below(10) > 0).map((step) => `${step}. ${random.pick(findings)}`),
    answer: random.below(3) > 0 ? outcome : random.pick(options),
  });
}

/** A doctor who follows the tree. */
function nextMessage({ nodes, root }, messages) {
  let node = nodes.get(root);
  for (const { role, content } of messages.slice(1)) {
    if (role !== "user") continue;
    const branch = node.branches.find(({ verdict }) => content.toLowerCase().startsWith(verdict));
    node = nodes.get(branch?.next);
  }
  return node?.ask ?? writeConclusion("en", node?.outcome ?? "No rule applies");
}
