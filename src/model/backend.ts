import type { ChatRequest, Message, OpenModel, SentAs, TokenChances } from "./model.ts";
import type { Tokens } from "./tokens.ts";

/** A reply as it came, before anything is checked or taken out of it. */
export interface RawReply {
  text: string;
  ending: "stop" | "length" | "filter";
  /** Whether reasoning came in a field of its own. */
  hadReasoning?: boolean;
  tokens?: Tokens;
  logprobs?: TokenChances[];
  sentAs?: SentAs;
}

/** One kind of model, without the layers that all kinds share. */
export interface Backend extends Omit<OpenModel, "ask"> {
  send(request: ChatRequest, onRetry: () => void): Promise<RawReply>;
  /** A prompt's exact length, where the tokenizer is at hand. */
  countTokens?(messages: readonly Message[]): number;
}
