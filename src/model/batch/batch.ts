import { accept } from "../accept.ts";
import { Failure } from "../failure.ts";
import type { Ask } from "../layers/layer.ts";
import { PendingError } from "../model.ts";
import { chatBody } from "../remote/chat-body.ts";
import { Parameters } from "../remote/parameters.ts";
import type { CallSettings } from "../settings.ts";
import type { RemoteSpec } from "../spec.ts";
import type { ModelUsage } from "../usage.ts";
import { BatchAnswers } from "./answers.ts";
import { customId } from "./ids.ts";
import { BatchRequests } from "./requests.ts";

export interface Batches {
  answers?: BatchAnswers;
  requests?: BatchRequests;
}

export function openBatches({ batchIn, batchOut, dryRun }: CallSettings): Batches {
  return {
    answers: batchIn?.length ? new BatchAnswers(batchIn) : undefined,
    requests: batchOut !== undefined && !dryRun ? new BatchRequests(batchOut) : undefined,
  };
}

/** One model's two layers: `take` goes outside the cache, since anyone may have written a file's answers, and
 *  `defer` stands where the server would. It is absent if the server is to be asked. */
export function batchLayers(
  { answers, requests }: Batches,
  spec: RemoteSpec,
  usage: ModelUsage,
): { take(next: Ask): Ask; defer?: Ask } {
  const parameters = new Parameters(spec);

  const defer: Ask = async (request, key) => {
    // A mark for the cache is left out: a model that refused it would lose the whole batch.
    const { values, sentAs } = parameters.for({ ...request, sharedLength: 0 });
    requests?.add(customId(usage.role, key), spec.name, chatBody(spec.model, request.messages, values));
    Object.assign(usage.sentAs, sentAs);
    usage.pending++;
    throw new PendingError(`${spec.name}: This request waits for a batch's answer.`);
  };

  const take =
    (next: Ask): Ask =>
    async (request, key) => {
      const answer = await answers?.take(key);
      if (answer instanceof Failure) {
        if (answer.kind === "case") throw answer.asCallError(spec.name);
        parameters.learn(answer, parameters.for(request).values);
      } else if (answer) {
        const reply = accept(answer, request, spec);
        usage.reused.batch++;
        return reply;
      }
      return next(request, key);
    };

  // Someone who chose batches for a role must not pay a server's full price for what a file happens to lack.
  return { take, defer: requests || answers?.covers(usage.role) ? defer : undefined };
}
