import type { Continuation, Decoding, Sampled, Sampler } from "../engine/sampler.ts";
import { lexicalJudge } from "../judge/lexical.ts";
import { scoreOutcome } from "../score/outcome.ts";
import { flowOf } from "../score/score-reply.ts";
import { chunks, mean } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { seedOf } from "../support/random.ts";
import type { Example } from "./examples.ts";
import { divergence, likelihoodTargets, negativeLogLikelihood, rolloutTargets } from "./losses.ts";
import { guiderRewards, type Rewards } from "./rewards.ts";
import type { TrainSettings } from "./settings.ts";
import type { Measures, Stage } from "./stage.ts";

interface Rollout {
  tokens: number[];
  flow: string[];
  correct: boolean;
}

interface Group extends Rewards {
  example: Example;
  rollouts: Rollout[];
}

/** One model in two roles: the policy learns from GUIDER's reward, and the controller from the reference flow. */
export function guiderStage(settings: TrainSettings): Stage {
  return {
    name: "guider",
    batchSize: settings.batchSize,
    epochs: settings.epochs,
    maxSteps: settings.steps,
    learningRate: settings.learningRate,
    isAnchored: true,
    async accumulate(learner, batch, seed) {
      const groups = await sampleGroups(learner, batch, settings, seed);
      const policy = rolloutTargets(
        groups.flatMap(({ example: { prompt }, rollouts, advantages }) =>
          rollouts.map(({ tokens }, k) => ({
            prompt,
            reply: tokens,
            temperature: settings.temperature,
            advantage: present(advantages[k]),
          })),
        ),
        settings.klWeight,
      );
      const guided = batch.flatMap(({ controller }) => controller ?? []);
      const controller = likelihoodTargets(
        guided.map(({ prompt, target }) => ({ prompt, reply: target })),
        settings.controllerWeight,
      );

      const byCase = chunks(policy, settings.rollouts).map((targets, index) => [
        ...targets,
        ...controller.filter(({ prompt }) => prompt === batch[index]?.controller?.prompt),
      ]);
      const logprobs = await learner.accumulate(byCase);
      return {
        ...measuresOf(groups),
        kl: mean(policy.map((target) => divergence(present(logprobs.get(target))))),
        controllerLoss:
          guided.length === 0
            ? undefined
            : negativeLogLikelihood(controller.map((target) => present(logprobs.get(target)))),
      };
    },
  };
}

async function sampleGroups(
  sampler: Pick<Sampler, "sample">,
  batch: readonly Example[],
  settings: TrainSettings,
  seed: number,
): Promise<Group[]> {
  const draw = async (
    role: string,
    asks: readonly Omit<Continuation, "seed">[],
    times: number,
    decoding: Decoding,
  ): Promise<Sampled[][]> => {
    const rows = asks.flatMap((ask) => Array.from({ length: times }, () => ask));
    return chunks(
      await sampler.sample(
        rows.map((row, index) => ({ ...row, seed: seedOf(seed, role, index) })),
        decoding,
      ),
      times,
    );
  };

  const asks = batch.map(({ prompt, maxReplyTokens }) => ({ prompt, maxTokens: maxReplyTokens }));
  const replies = await draw("policy", asks, settings.rollouts, {
    temperature: settings.temperature,
    topP: 1,
  });
  const played = await Promise.all(
    batch.map(async (example, index) => ({
      example,
      rollouts: await Promise.all(present(replies[index]).map((reply) => rolloutOf(example, reply))),
    })),
  );

  // The process reward is paid only with a right answer, so a case with none needs no proposals.
  const controllers = played.flatMap(({ example, rollouts }) =>
    rollouts.some(({ correct }) => correct) ? (example.controller ?? []) : [],
  );
  const proposed = await draw("controller", controllers, settings.proposals, {
    temperature: settings.proposalTemperature,
    topP: settings.proposalTopP,
  });
  return played.map(({ example, rollouts }) => {
    const { controller, clinicalCase } = example;
    const samples = (controller && proposed[controllers.indexOf(controller)]) ?? [];
    const proposals = samples.map((sample) => flowOf(sample).steps.slice(0, controller?.maxNodes));
    return {
      example,
      rollouts,
      ...guiderRewards({ reference: clinicalCase.pathway ?? [], proposals, rollouts }, settings),
    };
  });
}

async function rolloutOf({ clinicalCase }: Example, reply: Sampled): Promise<Rollout> {
  const flow = flowOf(reply, clinicalCase.options);
  const { correct, unsafe } = await scoreOutcome(clinicalCase, flow, lexicalJudge);
  // A free-text answer can hold the right outcome and a forbidden one, and harm must never be rewarded.
  return { tokens: reply.tokens, flow: flow.steps, correct: correct && !unsafe };
}

function measuresOf(groups: readonly Group[]): Measures {
  const rollouts = groups.flatMap((group) => group.rollouts);
  const earned = groups.flatMap(({ process, rollouts }) => process.filter((_, k) => rollouts[k]?.correct));
  return {
    reward: mean(groups.flatMap(({ rewards }) => rewards)),
    accuracy: mean(rollouts.map(({ correct }) => Number(correct))),
    processReward: earned.length === 0 ? undefined : mean(earned),
    unequalGroups: groups.filter(({ advantages }) => advantages.some((advantage) => advantage !== 0)).length,
    withFlow: mean(rollouts.map(({ flow }) => Number(flow.length > 0))),
  };
}
