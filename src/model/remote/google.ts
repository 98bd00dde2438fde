import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { type Client, type ClientOptions, rawReplyOf, samplingOf, sdkMessage } from "./client.ts";

/** Gemini caches a shared start without being asked. */
export function createClient({ baseUrl, model, apiKey, fetch }: ClientOptions): Client {
  const gemini = createGoogleGenerativeAI({ baseURL: baseUrl, apiKey, fetch }).chat(model);
  return async (messages, values, abortSignal) => {
    const prompt = messages.map((message) => sdkMessage(message));
    return rawReplyOf(await gemini.doGenerate({ prompt, ...samplingOf(values), abortSignal }));
  };
}
