import type { ChatRequest, Reply } from "../model.ts";

/** A model between two layers. `key` names the model and the whole request, and is worked out once. */
export type Ask = (request: ChatRequest, key: string) => Promise<Reply>;
