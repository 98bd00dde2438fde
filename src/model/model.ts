import type { Message } from "../engine/tokenizer.ts";

export type { Message };

export interface ChatRequest {
  messages: readonly Message[];
  maxTokens?: number;
  temperature?: number;
  topP?: number;
  topK?: number;
  /** Which of several samples of one request this is. Each is asked, and kept, apart. */
  repeat?: number;
  /** Asks for the likeliest tokens at each place of the reply, where the server can give them. */
  logprobs?: boolean;
  /** How many characters at the start of the first message other requests share: what is worth caching. */
  sharedLength?: number;
  /** A likely reply. A dry run goes on with it, and so counts the calls that would follow. */
  standIn?: string;
  /** Set on a last try. A saved reply that fails it is asked for again, or the same error would return forever. */
  isUsable?(reply: Reply): boolean;
}

export type Prompt = Pick<ChatRequest, "messages" | "sharedLength">;

export interface TokenChances {
  token: string;
  top: { token: string; logprob: number }[];
}

/** The parameters that did not go out as asked: the name or value that each had instead, or null if it was left out. */
export type SentAs = Record<string, string | null>;

export interface Reply {
  /** Without hidden reasoning. */
  text: string;
  /** False if the token limit cut it off. */
  isFinished: boolean;
  usage?: { inputTokens: number; outputTokens: number };
  logprobs?: TokenChances[];
  sentAs?: SentAs;
}

export type Model = (request: ChatRequest) => Promise<Reply>;

/** A library user's own model, such as a deployed chatbot. It is known by the function's name. */
export type ModelFunction = (request: ChatRequest) => string | Reply | Promise<string | Reply>;

/** A model, and what a run has to know about it. */
export interface OpenModel extends AsyncDisposable {
  ask: Model;
  /** All that decides its replies, besides the request. */
  identity: unknown;
  /** Whether what answers can change while `identity` stays the same, as it can behind a URL. */
  canChange: boolean;
  /** How many requests keep it busy. */
  concurrency: number;
  /** Why a request cannot fit, where that can be known without asking. */
  misfit?(request: ChatRequest): string | undefined;
}

/** One call failed, and the rest may go on. It says nothing about the model, so it is never scored. */
export class CallError extends Error {
  override readonly name = "CallError";
}

/** The prompt, or its reply, does not fit the model. A shorter one may. */
export class TooLongError extends CallError {}

/** The reply is not to be had yet: the request went to a batch file, or a dry run only counted it. */
export class PendingError extends Error {
  override readonly name = "PendingError";
}
