import { createAnthropic } from "@ai-sdk/anthropic";
import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { Message, SentAs } from "../model.ts";
import type { Client, ClientOptions } from "./client.ts";
import type { Values } from "./parameters.ts";
import { fetchBy, rawReplyOf, samplingOf, sdkMessage } from "./sdk.ts";

/** Anthropic wants a limit in every request. */
const DEFAULT_MAX_TOKENS = 8192;
const CACHE_MARK = { anthropic: { cacheControl: { type: "ephemeral" } } };

export function createClient({ baseUrl, model, apiKey, post }: ClientOptions): Client {
  const claude = createAnthropic({ baseURL: baseUrl, apiKey, fetch: fetchBy(post) }).messages(model);
  return async ({ messages }, values, abortSignal) => {
    const result = await claude.doGenerate({
      prompt: markedPrompt(messages, values.prompt_cache_breakpoint),
      ...samplingOf({ max_tokens: DEFAULT_MAX_TOKENS, ...values }),
      abortSignal,
    });
    return { ...rawReplyOf(result), sentAs: changesIn(result.request?.body as Values, values) };
  };
}

/** Anthropic caches only up to a mark: one goes after the shared text, and one after a dialogue's latest turn.
 *  The SDK joins neighbours of one role, so the two parts of the first message stay one message. */
function markedPrompt(messages: readonly Message[], sharedEnd?: number): LanguageModelV3Prompt {
  const isDialogue = messages.some(({ role }) => role === "assistant");
  return messages.flatMap(({ role, content }, index) => {
    const isLatest = isDialogue && index === messages.length - 1;
    if (index > 0 || !sharedEnd) return sdkMessage({ role, content }, isLatest ? CACHE_MARK : undefined);
    const shared = sdkMessage({ role, content: content.slice(0, sharedEnd) }, CACHE_MARK);
    return sharedEnd < content.length
      ? [shared, sdkMessage({ role, content: content.slice(sharedEnd) })]
      : shared;
  });
}

/** The SDK drops or lowers some values by itself, for the models that it knows. */
function changesIn(sent: Values, asked: Values): SentAs {
  const changed = (["max_tokens", "temperature", "top_p", "top_k"] as const).filter(
    (name) => asked[name] !== undefined && sent[name] !== asked[name],
  );
  return Object.fromEntries(changed.map((name) => [name, sent[name]?.toString() ?? null]));
}
