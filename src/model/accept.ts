import { sum } from "../support/collections.ts";
import { LIMITS } from "../support/limits.ts";
import type { RawReply } from "./backend.ts";
import { CallError, type ChatRequest, type Reply, type TokenChances, TooLongError } from "./model.ts";
import type { ModelSpec, RemoteSpec } from "./spec.ts";
import { estimatePrompt } from "./tokens.ts";
import { visibleText } from "./visible-text.ts";

/** No server has a shorter context. A count below this is a made-up one, as some chatbots give. */
const SHORTEST_CONTEXT = 1024;
const MOST_BYTES_IN_A_USUAL_TOKEN = 6;
/** Ollama cuts a prompt to exactly its context, so one of these counts betrays even a small loss. */
const OLLAMA_CONTEXTS = [2048, 4096, 8192, 16384, 32768];
/** Less likely tokens cannot move an expected rating, and would be most of what a run stores. */
const LEAST_LOGPROB = Math.log(1e-4);

/** What callers may see of a reply, whoever gave it. One that cannot be trusted is a failed call. */
export function accept(raw: RawReply, request: ChatRequest, spec: ModelSpec): Reply {
  if (raw.ending === "filter") throw new CallError(`${spec.name}: A content filter stopped the reply.`);
  if (spec.kind === "remote" && raw.tokens) checkPromptWasRead(raw.tokens.input, request, spec);
  const whole = visibleText(raw.text);
  // A model that never stops has failed the case, as at its token limit. An error would spare it that.
  const text = whole.slice(0, LIMITS.charactersInAReply);
  const logprobs = request.logprobs ? visibleChances(raw, text) : undefined;
  return {
    text,
    isFinished: raw.ending === "stop" && text.length === whole.length,
    ...(raw.tokens && { usage: { inputTokens: raw.tokens.input, outputTokens: raw.tokens.output } }),
    ...(logprobs && { logprobs }),
    ...(raw.sentAs && Object.keys(raw.sentAs).length > 0 && { sentAs: raw.sentAs }),
  };
}

function checkPromptWasRead(read: number, { messages }: ChatRequest, spec: RemoteSpec): void {
  if (read < SHORTEST_CONTEXT) return;
  const isOllama = spec.provider === "ollama";
  const isTelltale = isOllama && OLLAMA_CONTEXTS.includes(read);
  // Nearly every reply passes this test, which spares reading its prompt again.
  const bytes = sum(messages.map(({ content }) => Buffer.byteLength(content)));
  if (!isTelltale && read >= bytes / MOST_BYTES_IN_A_USUAL_TOKEN) return;
  const { likely, least } = estimatePrompt(messages);
  if (read >= 0.9 * (isTelltale ? likely : least)) return;
  const fix = isOllama ? "Start Ollama with a larger OLLAMA_CONTEXT_LENGTH" : "Give it a longer context";
  throw new TooLongError(
    `${spec.name}: The server truncated the prompt: it read ${read} tokens of about ${likely}. ${fix}, or send less.`,
  );
}

/** Some servers give the chances of reasoning's tokens too, and those spell the reasoning out. */
function visibleChances({ logprobs, text: whole, hadReasoning }: RawReply, text: string): Reply["logprobs"] {
  if (!logprobs?.length || text === "") return undefined;
  if (!hadReasoning && text === whole.trim()) return logprobs.map(likeliest);
  const spelt = logprobs.map(({ token }) => token).join("");
  const start = spelt.lastIndexOf(text);
  if (start === -1) return undefined;
  let end = 0;
  const visible = logprobs.filter(({ token }) => {
    end += token.length;
    return end > start && end - token.length < start + text.length;
  });
  return visible.map(likeliest);
}

function likeliest({ token, top }: TokenChances): TokenChances {
  return { token, top: top.filter(({ logprob }) => logprob >= LEAST_LOGPROB) };
}
