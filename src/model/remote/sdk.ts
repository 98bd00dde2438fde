// To and from the AI SDK, whose `doGenerate` speaks Anthropic's and Google's formats.
import type {
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import type { RawReply } from "../backend.ts";
import type { Message } from "../model.ts";
import { endingOf, tokensOf } from "./client.ts";
import type { Post } from "./http.ts";
import type { Values } from "./parameters.ts";

const ENDINGS = {
  stop: "stop",
  "tool-calls": "stop",
  length: "length",
  "content-filter": "filter",
  error: "error",
  other: undefined,
} as const;

export function fetchBy(post: Post): typeof fetch {
  return async (url, options) => new Response(await post(String(url), options as Parameters<Post>[1]));
}

export function rawReplyOf({ content, finishReason, usage }: LanguageModelV3GenerateResult): RawReply {
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  const { total: input = 0, cacheRead: cached = 0, cacheWrite: cacheWritten = 0 } = usage.inputTokens;
  return {
    text,
    ending: endingOf(ENDINGS[finishReason.unified], finishReason.raw, text),
    hadReasoning: content.some(({ type }) => type === "reasoning"),
    tokens: tokensOf({ input, cached, cacheWritten, output: usage.outputTokens.total ?? 0 }),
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
