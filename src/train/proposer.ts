import type { ReplyText } from "../flow/parse-reply.ts";
import { controllerPrompt } from "../flow/prompt.ts";
import { CallError, type Model } from "../model/model.ts";
import { flowOf } from "../score/score-reply.ts";
import { chunks } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { seedOf } from "../support/random.ts";
import type { Example } from "./examples.ts";
import type { Learner } from "./learner.ts";
import type { Steps } from "./matchers.ts";
import type { TrainSettings } from "./settings.ts";
import { orFailure } from "./strategy.ts";

/** A model other than the one being trained. A hosted one may reason before it writes, and its tokens are
 *  not the policy's, so only a local one is held to the proposal's token limit. */
export interface Controller {
  ask: Model;
  isLocal: boolean;
}

export type Propose = (examples: readonly Example[], count: number) => Promise<(Steps[] | CallError)[]>;

/** One update's source of proposals: the learner in its other role, or a separate controller. */
export function proposer(
  learner: Learner,
  separate: Controller | undefined,
  settings: TrainSettings,
  seed: number,
): Propose {
  const decoding = { temperature: settings.proposalTemperature, topP: settings.proposalTopP };
  let drawn = 0;
  const nextSeed = (): number => seedOf(seed, "controller", drawn++);

  async function fromLearner(examples: readonly Example[], count: number): Promise<ReplyText[][]> {
    const rows = examples.flatMap(({ controller }) => {
      const { prompt, maxTokens } = present(controller);
      return Array.from({ length: count }, () => ({ prompt, maxTokens, seed: nextSeed() }));
    });
    return chunks(await learner.sample(rows, decoding), count);
  }

  function fromSeparate({ ask, isLocal }: Controller, example: Example, count: number): Promise<ReplyText[]> {
    const request = {
      messages: [
        { role: "user" as const, content: controllerPrompt(example.clinicalCase, example.guideline) },
      ],
      maxTokens: isLocal ? example.controller?.maxTokens : undefined,
      ...decoding,
    };
    return Promise.all(Array.from({ length: count }, () => ask({ ...request, repeat: nextSeed() })));
  }

  return async (examples, count) => {
    // A case with no reference has no controller's prompt.
    const guided = examples.filter(({ controller }) => controller);
    const replies = separate
      ? await Promise.all(guided.map((example) => orFailure(fromSeparate(separate, example, count))))
      : await fromLearner(guided, count);
    return examples.map((example) => {
      const own = replies[guided.indexOf(example)] ?? [];
      return own instanceof CallError
        ? own
        : own.map((reply) => flowOf(reply).steps.slice(0, example.controller?.maxNodes));
    });
  };
}
