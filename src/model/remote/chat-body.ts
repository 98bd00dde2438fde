import type { Message } from "../model.ts";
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
