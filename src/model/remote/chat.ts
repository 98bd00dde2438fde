import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { JSONObject } from "@ai-sdk/provider";
import { z } from "zod";
import { present } from "../../support/errors.ts";
import type { RawReply } from "../backend.ts";
import { chatBody } from "./chat-body.ts";
import { type Client, type ClientOptions, rawReplyOf } from "./client.ts";

const chanceSchema = z.object({ token: z.string(), logprob: z.number() });
const chancesSchema = z.array(
  chanceSchema
    .extend({ top_logprobs: z.array(chanceSchema).nullish() })
    .transform(({ top_logprobs: top, ...chosen }) => ({
      token: chosen.token,
      top: top?.length ? top : [chosen],
    })),
);

/** What the SDK passes over in a completion that it has checked. */
interface Completion {
  choices: { logprobs?: { content?: unknown } | null }[];
  usage?: { prompt_tokens_details?: { cache_write_tokens?: unknown } | null } | null;
}

/** OpenAI's chat completions, as OpenAI, Ollama, vLLM, SGLang and llama.cpp serve them. */
export function createClient({ baseUrl, model, apiKey, headers, fetch }: ClientOptions): Client {
  const chat = createOpenAICompatible({
    name: "chat",
    baseURL: baseUrl,
    apiKey,
    headers,
    fetch,
    transformRequestBody: ({ body }) => body,
  }).chatModel(model);

  return async (messages, values, abortSignal) => {
    const body = chatBody(model, messages, values) as JSONObject;
    const result = await chat.doGenerate({ prompt: [], providerOptions: { chat: { body } }, abortSignal });
    const { choices, usage } = present(result.response).body as Completion;
    const reply = rawReplyOf(result);
    const chances = choices[0]?.logprobs?.content;
    if (chances) reply.logprobs = chancesSchema.safeParse(chances).data;
    if (reply.tokens)
      reply.tokens.cacheWritten = Number(usage?.prompt_tokens_details?.cache_write_tokens) || 0;
    return reply;
  };
}

/** A completion that came in a batch file, read exactly as a server's would be. */
export function readCompletion(body: unknown): Promise<RawReply> {
  return createClient({ baseUrl: "file:", model: "", fetch: async () => Response.json(body) })([], {});
}
