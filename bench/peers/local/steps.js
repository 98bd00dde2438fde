// Training steps, ours and TRL's, on the same cases from the same adapter.
import { join } from "node:path";
import { writeReply } from "../../../dist/flow/prompt.js";
import { train } from "../../../dist/index.js";
import { mean } from "../../../dist/support/collections.js";
import { openWorkshop } from "./workshop.js";

const ROLLOUTS = 4;

export async function openTrainers(options) {
  const workshop = await openWorkshop(options);
  const { setting, caseOf, chatOf, writeCases, run } = workshop;
  // A GPU's first step is mostly warming up. A CPU's takes so long that this does not show.
  const [steps, untimed] = setting.device === "cuda" ? [5, 1] : [1, 0];
  const from = join(options.folder, "start");
  await train({ ...setting, benchmark: writeCases([caseOf(100)]), strategy: "sft-answer", out: from });
  const casesOf = (batch, make) => Array.from({ length: steps * batch }, make);

  async function timed(name, job, replyTokens) {
    const { result, megabytes } = await run(name, { ...setting, ...job });
    if (result.length !== steps) throw new Error(`${name} took ${result.length} steps, not ${steps}.`);
    if (replyTokens && result.some((step) => !(step.replyTokens > 0.95 * replyTokens)))
      throw new Error(`${name} did not write ${replyTokens} tokens a reply: ${JSON.stringify(result)}`);
    return { seconds: mean(result.slice(untimed).map(({ seconds }) => seconds)), megabytes, result };
  }

  /** TRL takes a batch of `rows` in passes of `rowsAtOnce`. */
  function trl({ rows, rowsAtOnce, ...settings }, data, replyTokens) {
    const passes = {
      per_device_train_batch_size: rowsAtOnce,
      gradient_accumulation_steps: rows / rowsAtOnce,
    };
    const job = {
      adapter: join(from, "adapter"),
      rows: data,
      settings: { max_steps: steps, ...passes, ...settings },
    };
    return () => timed("trl_steps.py", job, replyTokens);
  }

  return {
    ...workshop,
    /** Contenders for a reinforcement step: `ours(strategy)` and `trl(rowsAtOnce)`. */
    reinforcement({ batchSize, promptTokens, replyTokens }) {
      const cases = casesOf(batchSize, () => caseOf(promptTokens));
      const ours = {
        ...{ benchmark: writeCases(cases), from, batchSize, rollouts: ROLLOUTS, validationCases: 0 },
        // With N fixed, the limits do not grow with a case's reference.
        ...{ maxNodes: 4, maxReplyTokens: replyTokens, maxProposalTokens: replyTokens },
      };
      const theirs = {
        ...{ rows: batchSize * ROLLOUTS, num_generations: ROLLOUTS, max_completion_length: replyTokens },
        ...{ beta: 0.04, loss_type: "grpo", disable_dropout: true },
      };
      const prompts = cases.map((one) => ({ prompt: chatOf(one) }));
      return {
        ours: (strategy) => () => timed("our-steps.js", { ...ours, strategy }, replyTokens),
        trl: (rowsAtOnce, more) => trl({ ...theirs, rowsAtOnce, ...more }, prompts, replyTokens),
      };
    },
    /** The same for an SFT step, on cases that `make` gives. */
    supervised(batchSize, make) {
      const cases = casesOf(batchSize, make);
      const ours = {
        benchmark: writeCases(cases),
        strategy: "sft-flow",
        sftBatchSize: batchSize,
        validationCases: 0,
      };
      const pairs = cases.map((one) => ({
        prompt: chatOf(one),
        completion: [{ role: "assistant", content: writeReply("en", { steps: one.pathway, answer: "B" }) }],
      }));
      return {
        ours: () => timed("our-steps.js", ours),
        trl: (rowsAtOnce, more) => trl({ rows: batchSize, rowsAtOnce, max_length: null, ...more }, pairs),
      };
    },
  };
}
