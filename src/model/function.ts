import { z } from "zod";
import { messageOf } from "../support/errors.ts";
import type { Backend, RawReply } from "./backend.ts";
import { Failure } from "./failure.ts";
import { type Patience, Retrier } from "./layers/retries.ts";
import type { ChatRequest } from "./model.ts";
import { TOO_LONG } from "./remote/refusal.ts";
import type { FunctionSpec } from "./spec.ts";

const chanceSchema = z.object({ token: z.string(), logprob: z.number() });
const replySchema = z.object({
  text: z.string(),
  isFinished: z.boolean().default(true),
  usage: z.object({ inputTokens: z.number().min(0), outputTokens: z.number().min(0) }).optional(),
  logprobs: z.array(z.object({ token: z.string(), top: z.array(chanceSchema) })).optional(),
});

/** A library user's function. Only its author knows what is worth trying again, so nothing that it throws is. */
export function openFunction({ name, answer }: FunctionSpec, patience: Patience): Backend {
  async function attempt({ standIn: _, ...request }: ChatRequest): Promise<RawReply> {
    let given: unknown;
    try {
      given = await answer(request);
    } catch (error) {
      const message = messageOf(error);
      // It may pass on a server's words.
      throw new Failure("case", message, { isTooLong: TOO_LONG.test(message) });
    }
    const reply = replySchema.safeParse(typeof given === "string" ? { text: given } : given).data;
    if (!reply) throw new Failure("case", "The function must return a string, or an object with `text`.");
    const { text, isFinished, usage, logprobs } = reply;
    const tokens = usage && { input: usage.inputTokens, output: usage.outputTokens };
    return { text, ending: isFinished ? "stop" : "length", tokens, logprobs };
  }

  const retrier = new Retrier(name, attempt, patience);
  return {
    send: (request, onRetry) => retrier.send(request, onRetry),
    identity: { function: name },
    canChange: true,
    concurrency: patience.concurrency,
    async [Symbol.asyncDispose]() {},
  };
}
