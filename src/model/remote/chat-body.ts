import { remembered } from "../../support/remembered.ts";
import type { Message, Prompt } from "../model.ts";
import type { Values } from "./parameters.ts";

/** The most that every server with log-probabilities allows, and a whole scale of ratings. */
const TOP_LOGPROBS = 5;

/** A request in OpenAI's chat format: the same for a server and for a batch file. */
export function chatBody(model: string, messages: readonly Message[], values: Values): object {
  const { prompt_cache_breakpoint: sharedEnd, ...sampling } = values;
  return {
    model,
    messages: messages.map(({ role, content }, index) => ({
      role,
      content: index === 0 && sharedEnd ? markedParts(content, sharedEnd) : content,
    })),
    ...sampling,
    ...(sampling.logprobs && { top_logprobs: TOP_LOGPROBS }),
  };
}

/** OpenAI's newer models cache only up to a mark, and their own comes after the patient's story. */
function markedParts(content: string, sharedEnd: number): object[] {
  return [
    { type: "text", text: content.slice(0, sharedEnd), prompt_cache_breakpoint: { mode: "explicit" } },
    { type: "text", text: content.slice(sharedEnd) },
  ].filter(({ text }) => text !== "");
}

const CONTENT = '"content":"';
const encodedStart = remembered(4, (shared) => Buffer.from(JSON.stringify(shared).slice(1, -1)));

/** That body as bytes. Escaping a guideline is much of a call's work, so it is done once for all of its cases. */
export function chatBytes(model: string, { messages, sharedLength }: Prompt, values: Values): Buffer {
  const [first, ...others] = messages;
  if (!first || !sharedLength || values.prompt_cache_breakpoint)
    return Buffer.from(JSON.stringify(chatBody(model, messages, values)));
  const own = { role: first.role, content: first.content.slice(sharedLength) };
  const json = JSON.stringify(chatBody(model, [own, ...others], values));
  const gap = json.indexOf(CONTENT) + CONTENT.length;
  const start = encodedStart(first.content.slice(0, sharedLength));
  return Buffer.concat([Buffer.from(json.slice(0, gap)), start, Buffer.from(json.slice(gap))]);
}
