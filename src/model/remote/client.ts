import type {
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import type { RawReply } from "../backend.ts";
import { Failure } from "../failure.ts";
import type { Message } from "../model.ts";
import type { Credentials } from "./keys.ts";
import type { Values } from "./parameters.ts";

export interface ClientOptions extends Partial<Pick<Credentials, "apiKey" | "headers">> {
  baseUrl: string;
  model: string;
  fetch: typeof fetch;
}

/** One request in one provider's format. Each calls the AI SDK's `doGenerate`, which has no retries of its own. */
export type Client = (
  messages: readonly Message[],
  values: Values,
  signal?: AbortSignal,
) => Promise<RawReply>;

/** How servers say, under a status of 200, that they dropped the reply halfway. */
const BROKEN_OFF = ["error", "abort", "insufficient_system_resource", "OTHER"];

export function rawReplyOf({ content, finishReason, usage }: LanguageModelV3GenerateResult): RawReply {
  const { unified, raw } = finishReason;
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (unified === "error" || BROKEN_OFF.includes(raw ?? "") || (unified === "other" && text === "")) {
    throw new Failure("fault", `The server broke off its reply${raw ? ` (${raw.slice(0, 40)})` : ""}.`);
  }
  const { total, cacheRead: cached = 0, cacheWrite: cacheWritten } = usage.inputTokens;
  // Some gateways leave the cached tokens out of the total.
  const input = (total ?? 0) + (cached > (total ?? 0) ? cached : 0);
  return {
    text,
    ending: unified === "length" ? "length" : unified === "content-filter" ? "filter" : "stop",
    hadReasoning: content.some(({ type }) => type === "reasoning"),
    tokens: input > 0 ? { input, cached, cacheWritten, output: usage.outputTokens.total ?? 0 } : undefined,
  };
}

export function samplingOf(values: Values): Omit<LanguageModelV3CallOptions, "prompt"> {
  const { max_tokens: maxOutputTokens, temperature, top_p: topP, top_k: topK } = values;
  return { maxOutputTokens, temperature, topP, topK };
}

export function sdkMessage(
  { role, content }: Message,
  providerOptions?: SharedV3ProviderOptions,
): LanguageModelV3Message {
  if (role === "system") return { role, content, providerOptions };
  return { role, content: [{ type: "text", text: content, providerOptions }] };
}
