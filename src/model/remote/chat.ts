import { z } from "zod";
import { VERSION } from "../../support/version.ts";
import type { RawReply } from "../backend.ts";
import { chatBytes } from "./chat-body.ts";
import { type Client, type ClientOptions, endingOf, tokensOf } from "./client.ts";

const chanceSchema = z.object({ token: z.string(), logprob: z.number() });
const chancesSchema = z.array(
  chanceSchema
    .extend({ top_logprobs: z.array(chanceSchema).nullish() })
    .transform(({ top_logprobs: top, ...chosen }) => ({
      token: chosen.token,
      top: top?.length ? top : [chosen],
    })),
);

/** For what servers give in many shapes, and a reply can do without. */
const ifSound = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().catch(undefined);
const count = z.number().nullish();

const choiceSchema = z.object({
  message: z.object({
    content: z
      .union([z.string(), z.array(z.object({ type: z.string(), text: ifSound(z.string()) }))])
      .nullish(),
    refusal: ifSound(z.string()),
    reasoning_content: ifSound(z.string()),
    reasoning: ifSound(z.string()),
  }),
  finish_reason: z.string().nullish(),
  logprobs: ifSound(z.object({ content: chancesSchema })),
});

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z
    .object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: ifSound(z.object({ cached_tokens: count, cache_write_tokens: count })),
    })
    .nullish(),
});

const ENDINGS = new Map<unknown, RawReply["ending"]>([
  ["stop", "stop"],
  ["tool_calls", "stop"],
  ["function_call", "stop"],
  ["length", "length"],
  ["content_filter", "filter"],
]);

/** OpenAI's chat completions, as OpenAI, Ollama, vLLM, SGLang and llama.cpp serve them. The AI SDK is no help
 *  here: batch files need the same body and reading, and it drops log-probabilities. */
export function createClient({ baseUrl, model, apiKey, headers, post }: ClientOptions): Client {
  const url = `${baseUrl.replace(/\/$/, "")}/chat/completions`;
  const sent = {
    "content-type": "application/json",
    "user-agent": `guidepath/${VERSION}`,
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
  };

  return async (prompt, values, signal) => {
    const body = chatBytes(model, prompt, values);
    const response = await post(url, { headers: sent, body, signal });
    const completion = completionIn(response);
    if (completion === undefined) throw new Error(response);
    return replyIn(completion);
  };
}

/** A completion that came in a batch file, read exactly as a server's would be. */
export function readCompletion(body: unknown): RawReply {
  return replyIn(completionSchema.parse(body));
}

function completionIn(json: string): z.output<typeof completionSchema> | undefined {
  try {
    return completionSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function replyIn({ choices, usage }: z.output<typeof completionSchema>): RawReply {
  const [{ message, finish_reason: reason, logprobs }] = choices;
  const { content, refusal, reasoning_content: thoughts, reasoning } = message;
  const parts = Array.isArray(content) ? content : [{ type: "text", text: content }];
  const text = parts.map((part) => (part.type === "text" ? part.text : "")).join("") + (refusal ?? "");
  const details = usage?.prompt_tokens_details;
  return {
    text,
    ending: endingOf(
      refusal && reason === "stop" ? "filter" : ENDINGS.get(reason),
      reason ?? undefined,
      text,
    ),
    hadReasoning: Boolean(thoughts || reasoning) || parts.some(({ type }) => type === "thinking"),
    logprobs: logprobs?.content,
    tokens: tokensOf({
      input: usage?.prompt_tokens ?? 0,
      cached: details?.cached_tokens ?? 0,
      cacheWritten: details?.cache_write_tokens ?? 0,
      output: usage?.completion_tokens ?? 0,
    }),
  };
}
