import { exampleOf } from "../../../src/train/examples.ts";
import { Helpers } from "../../../src/train/helpers.ts";
import { reinforcementStage } from "../../../src/train/reinforcement-stage.ts";
import { trainSettingsSchema } from "../../../src/train/settings.ts";
import { STRATEGIES } from "../../../src/train/strategies/built-in.ts";
import { letterTokenizer } from "./tokenizer.ts";

const tokenizer = letterTokenizer();
export const CASE = {
  id: "c",
  vignette: "Hot.",
  options: ["Treat", "Wait"],
  pathway: ["Fever"],
  outcome: "Treat",
  language: "en",
};

/** Makes a strategy's second stage. `helpers` may hold a judge or a controller. */
export const secondStage =
  (strategy, helpers = {}) =>
  (settings) =>
    reinforcementStage(
      STRATEGIES[strategy] ?? strategy,
      settings,
      Object.assign(new Helpers(settings, () => {}), helpers),
    );

/** One update of a stage, by a learner that writes these rollouts for each case, and these proposals in turn. */
export async function update(
  stageOf,
  cases,
  { rollouts = ["", ""], proposal = "1. Fever", ...options } = {},
) {
  const settings = trainSettingsSchema.parse({ rollouts: rollouts.length, ...options });
  const seen = { draws: [] };
  const proposals = [proposal].flat();
  let proposed = 0;
  const learner = {
    tokenizer,
    async hold() {},
    async sample(rows, decoding) {
      const isPolicy = seen.draws.push({ rows, decoding }) === 1;
      const texts = rows.map((_, row) =>
        isPolicy ? rollouts[row % rollouts.length] : proposals[proposed++ % proposals.length],
      );
      return texts.map((text) => ({
        text,
        tokens: /^[\n -~]*$/.test(text) ? tokenizer.reply(text) : [7],
        isFinished: !text.endsWith("..."),
      }));
    },
    async accumulate(groups, dropoutSeed) {
      Object.assign(seen, { groups, dropoutSeed });
      return new Map(
        groups.flat().map((target) => [target, { current: even(target), frozen: even(target) }]),
      );
    },
  };
  const examples = cases.map((one) => exampleOf(one, undefined, tokenizer, settings));
  const measures = await stageOf(settings).accumulate(learner, examples, 7);
  const policy = seen.groups.flat().filter(({ needsFrozen }) => needsFrozen);
  // With no KL, a token's weight is its advantage over the number of rollouts and its rollout's length.
  const advantages = policy.map((target) =>
    target.weigh(even(target), even(target)).map((weight) => weight * policy.length * target.reply.length),
  );
  return {
    ...seen,
    examples,
    measures,
    advantages,
    rewards: measures.sample?.rollouts.map(({ reward }) => reward),
  };
}

const even = ({ reply }) => reply.map(() => -1);
