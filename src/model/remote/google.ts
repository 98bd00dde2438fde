import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { Client, ClientOptions } from "./client.ts";
import { fetchBy, rawReplyOf, samplingOf, sdkMessage } from "./sdk.ts";

/** Gemini caches a shared start without being asked. */
export function createClient({ baseUrl, model, apiKey, post }: ClientOptions): Client {
  const gemini = createGoogleGenerativeAI({ baseURL: baseUrl, apiKey, fetch: fetchBy(post) }).chat(model);
  return async ({ messages }, values, abortSignal) => {
    const prompt = messages.map((message) => sdkMessage(message));
    return rawReplyOf(await gemini.doGenerate({ prompt, ...samplingOf(values), abortSignal }));
  };
}
