// Takes our steps as a job file describes them, and prints each one's line of the training log.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { STRATEGIES, train } from "../../../dist/index.js";

const { strategy: name, ...options } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const strategy = STRATEGIES[name];

/** A random model is never right. Calling every other rollout a right flow gives each case a gradient and proposals. */
function grade(groups, tools) {
  for (const { rollouts } of groups)
    for (const [k, rollout] of rollouts.entries())
      Object.assign(rollout, { correct: k % 2 === 1, flow: [rollout.text] });
  return strategy.grade(groups, tools);
}

const { run } = await train({ ...options, strategy: strategy.grade ? { ...strategy, grade } : name });
const lines = readFileSync(join(run, "steps.jsonl"), "utf8").trim().split("\n");
console.log(`[${lines.join(",")}]`);
