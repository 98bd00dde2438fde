import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, generateText, RetryError } from "ai";
import { messageOf, StoppedError } from "../support/errors.ts";
import { CallError, type Model, type OpenModel } from "./model.ts";
import type { ServerSpec } from "./spec.ts";

const INCURABLE = [401, 403, 404];

/** Any OpenAI-compatible chat server. No key is sent to it. */
export function openServerModel({ name, baseUrl, model }: ServerSpec): OpenModel {
  const client = createOpenAICompatible({ name: "server", baseURL: baseUrl }).chatModel(model);
  const ask: Model = async ({ messages, maxTokens, temperature }) => {
    try {
      const reply = await generateText({
        model: client,
        messages: [...messages],
        maxOutputTokens: maxTokens,
        temperature,
      });
      return { text: reply.text, isFinished: reply.finishReason !== "length" };
    } catch (error) {
      const cause = RetryError.isInstance(error) ? error.lastError : error;
      const isIncurable = APICallError.isInstance(cause) && INCURABLE.includes(cause.statusCode ?? 404);
      throw new (isIncurable ? StoppedError : CallError)(`${name}: ${messageOf(cause)}`);
    }
  };
  return {
    ask,
    identity: { baseUrl, model },
    canChange: true,
    concurrency: 8,
    async [Symbol.asyncDispose]() {},
  };
}
