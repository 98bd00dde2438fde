import { completion, jsonServer } from "./server.ts";

export const KEY = "sk-test-4f9a1c77d2e8";

const textOf = (content) => (Array.isArray(content) ? content.map(({ text }) => text).join("") : content);

const chat = {
  path: "/v1/chat/completions",
  promptOf: (body) => body.messages.map(({ content }) => textOf(content)).join("\n"),
  limitOf: (body) => body.max_tokens ?? body.max_completion_tokens,
  reply: ({ text, reasoning, ending, input, cached, output }, field = "reasoning_content") =>
    completion(text ?? null, {
      finish: { stop: "stop", length: "length", filter: "content_filter" }[ending],
      message: { [field]: reasoning },
      usage: {
        prompt_tokens: input,
        completion_tokens: output,
        total_tokens: input + output,
        prompt_tokens_details: { cached_tokens: cached },
      },
    }).body,
  error: (_status, message, fields) => ({
    error: { message, type: "invalid_request_error", param: null, code: null, ...fields },
  }),
};

/** Each provider's documented format: where it listens, what it reads, and how it answers and refuses. */
const FORMATS = {
  openai: {
    ...chat,
    env: (origin) => ({ OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: KEY }),
    keyOf: (headers) => headers.authorization?.replace("Bearer ", ""),
  },
  anthropic: {
    path: "/v1/messages",
    env: (origin) => ({ ANTHROPIC_BASE_URL: origin, ANTHROPIC_API_KEY: KEY }),
    keyOf: (headers) => headers["x-api-key"],
    promptOf: (body) =>
      [body.system ?? [], ...body.messages.map(({ content }) => content)]
        .map(textOf)
        .filter(Boolean)
        .join("\n"),
    limitOf: (body) => body.max_tokens,
    reply: ({ text, reasoning, ending, input, cached, output }) => ({
      id: "msg_1",
      type: "message",
      role: "assistant",
      model: "m",
      content: [
        reasoning && { type: "thinking", thinking: reasoning, signature: "c2ln" },
        text && { type: "text", text },
      ].filter(Boolean),
      stop_reason: { stop: "end_turn", length: "max_tokens", filter: "refusal" }[ending],
      stop_sequence: null,
      usage: { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: output },
    }),
    error: (_status, message, fields) => ({
      type: "error",
      error: { type: "invalid_request_error", message, ...fields },
    }),
  },
  google: {
    path: "/v1beta/models/m:generateContent",
    env: (origin) => ({ GOOGLE_GEMINI_BASE_URL: origin, GEMINI_API_KEY: KEY }),
    keyOf: (headers) => headers["x-goog-api-key"],
    promptOf: (body) =>
      [body.systemInstruction ?? [], body.contents]
        .flat()
        .map(({ parts }) => textOf(parts))
        .join("\n"),
    limitOf: (body) => body.generationConfig.maxOutputTokens,
    reply: ({ text, reasoning, ending, input, cached, output }) => ({
      candidates: [
        {
          content: {
            role: "model",
            parts: text && [reasoning && { text: reasoning, thought: true }, { text }].filter(Boolean),
          },
          finishReason: { stop: "STOP", length: "MAX_TOKENS", filter: "SAFETY" }[ending],
          index: 0,
        },
      ],
      usageMetadata: {
        promptTokenCount: input,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output - 1,
        thoughtsTokenCount: 1,
        totalTokenCount: input + output,
      },
    }),
    error: (code, message, fields) => ({ error: { code, message, status: "INVALID_ARGUMENT", ...fields } }),
  },
  ollama: {
    ...chat,
    env: (origin) => ({ OLLAMA_HOST: new URL(origin).host }),
    reply: (reply) => chat.reply(reply, "reasoning"),
  },
  url: { ...chat, env: () => ({}) },
};

export const PROVIDERS = Object.keys(FORMATS);

/**
 * A loopback server in a provider's format, with the model string and the environment that lead to it.
 * `answer` gets the prompt, the request and the response. It gives a text; or `{text, reasoning, ending, input,
 * cached, output}`; or a refusal, `{status, message, fields, headers}`; or `{status, body}`; or nothing, to stay silent.
 */
export async function providerServer(provider, answer) {
  const format = FORMATS[provider];
  const { origin, requests } = await jsonServer(async (request, response) => {
    const refuse = ({ status, message = "Refused", fields, headers }) => ({
      status,
      headers,
      body: format.error(status, message, fields),
    });
    if (request.url !== format.path) return refuse({ status: 404, message: `No route to ${request.url}` });
    if (format.keyOf && format.keyOf(request.headers) !== KEY)
      return refuse({ status: 401, message: "Bad key" });
    Object.assign(request, { prompt: format.promptOf(request.body), limit: format.limitOf(request.body) });
    const given = await answer(request.prompt, request, response);
    if (given === undefined || given.body) return given;
    if (given.status) return refuse(given);
    const usual = { ending: "stop", input: Math.ceil(request.prompt.length / 4), cached: 0, output: 5 };
    return { body: format.reply({ ...usual, ...(typeof given === "string" ? { text: given } : given) }) };
  });
  const model = provider === "url" ? `${origin}/v1#m` : `${provider}:m`;
  return { origin, requests, model, env: format.env(origin) };
}
