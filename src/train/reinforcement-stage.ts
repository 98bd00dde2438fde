import type { Sampled } from "../engine/sampler.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import { lexicalJudge } from "../judge/lexical.ts";
import { scoreOutcome } from "../score/outcome.ts";
import { flowOf } from "../score/score-reply.ts";
import { chunks, mean } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { Random, seedOf } from "../support/random.ts";
import type { Example } from "./examples.ts";
import { measuresOf, type Played, usableGrades } from "./grades.ts";
import type { Helpers } from "./helpers.ts";
import type { Learner } from "./learner.ts";
import { divergence, likelihoodTargets, negativeLogLikelihood, rolloutTargets } from "./losses.ts";
import { proposer } from "./proposer.ts";
import type { TrainSettings } from "./settings.ts";
import type { Stage } from "./stage.ts";
import { stepsOfTokens } from "./step-lines.ts";
import type { Strategy } from "./strategy.ts";

/** GRPO on the strategy's advantages and, where it has a controller, that role's loss in the same step. */
export function reinforcementStage(strategy: Strategy, settings: TrainSettings, helpers: Helpers): Stage {
  const { temperature, klWeight, controllerWeight } = settings;
  return {
    name: strategy.name,
    batchSize: settings.batchSize,
    epochs: settings.epochs,
    maxSteps: settings.steps,
    learningRate: settings.learningRate,
    isAnchored: true,
    async accumulate(learner, batch, seed) {
      await learner.hold(batch.map(({ prompt }) => prompt));
      const groups = await play(learner, batch, settings, seed);
      const propose = proposer(learner, helpers.controller, settings, seed);
      const grades = await strategy.grade?.(groups, {
        settings,
        judge: helpers.judge,
        matcherFor: helpers.matcherFor,
        propose: (some, count) =>
          propose(
            some.map((group) => (group as Played).example),
            count,
          ),
      });
      const graded = usableGrades(strategy.name, groups, grades);

      const policy = rolloutTargets(
        graded.flatMap(({ example: { prompt }, rollouts, advantages }) =>
          rollouts.map(({ tokens }, k) => ({
            prompt,
            reply: tokens,
            temperature,
            advantage: present(advantages[k]),
          })),
        ),
        klWeight,
      );
      const guided =
        strategy.hasController && controllerWeight > 0
          ? batch.flatMap(({ controller }) => controller ?? [])
          : [];
      // Each time, one of a case's valid flows, so that a case with many weighs no more than the rest.
      const random = new Random(seed, "reference");
      const controller = likelihoodTargets(
        guided.map(({ prompt, targets }) => ({ prompt, reply: random.pick(targets) })),
        controllerWeight,
      );

      const targets = [...policy, ...controller];
      const logprobs = await learner.accumulate(
        batch.map((example) =>
          targets.filter(({ prompt }) => prompt === example.prompt || prompt === example.controller?.prompt),
        ),
      );
      return {
        ...measuresOf(graded, groups.length),
        kl: mean(policy.map((target) => divergence(present(logprobs.get(target))))),
        controllerLoss:
          guided.length === 0
            ? undefined
            : negativeLogLikelihood(controller.map((target) => present(logprobs.get(target)))),
      };
    },
  };
}

async function play(
  learner: Learner,
  batch: readonly Example[],
  { rollouts: count, temperature }: TrainSettings,
  seed: number,
): Promise<Played[]> {
  const rows = batch
    .flatMap(({ prompt, maxReplyTokens }) =>
      Array.from({ length: count }, () => ({ prompt, maxTokens: maxReplyTokens })),
    )
    .map((row, index) => ({ ...row, seed: seedOf(seed, "policy", index) }));
  const replies = chunks(await learner.sample(rows, { temperature, topP: 1 }), count);
  return Promise.all(
    batch.map(async (example, index) => ({
      example,
      clinicalCase: example.clinicalCase,
      rollouts: await Promise.all(
        present(replies[index]).map((reply) => rolloutOf(example, reply, learner.tokenizer)),
      ),
    })),
  );
}

async function rolloutOf(
  { clinicalCase }: Example,
  reply: Sampled,
  tokenizer: Tokenizer,
): Promise<Played["rollouts"][number]> {
  const flow = flowOf(reply, clinicalCase.options);
  const { correct, unsafe } = await scoreOutcome(clinicalCase, flow, lexicalJudge);
  const { steps, ...answer } = flow;
  return {
    ...reply,
    ...answer,
    flow: steps,
    // A free-text answer can hold the right outcome and a forbidden one, and harm must never be rewarded.
    correct: correct && !unsafe,
    stepsOfTokens: () => stepsOfTokens(reply.tokens, steps, tokenizer),
  };
}
