import type { Message } from "../engine/tokenizer.ts";

export type { Message };

export interface ChatRequest {
  messages: readonly Message[];
  maxTokens?: number;
  temperature?: number;
}

export interface Reply {
  text: string;
  /** False if the token limit cut it off. */
  isFinished: boolean;
  usage?: { inputTokens: number; outputTokens: number };
}

export type Model = (request: ChatRequest) => Promise<Reply>;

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
