import type { RawReply } from "../backend.ts";
import { Failure } from "../failure.ts";
import type { Prompt } from "../model.ts";
import type { Tokens } from "../tokens.ts";
import type { Post } from "./http.ts";
import type { Credentials } from "./keys.ts";
import type { Values } from "./parameters.ts";

export interface ClientOptions extends Pick<Credentials, "apiKey" | "headers"> {
  baseUrl: string;
  model: string;
  post: Post;
}

/** One request in one provider's format. It has no retries of its own. */
export type Client = (prompt: Prompt, values: Values, signal: AbortSignal) => Promise<RawReply>;

/** How servers say, under a status of 200, that they dropped the reply halfway. */
const BROKEN_OFF = ["error", "abort", "insufficient_system_resource", "OTHER"];

/** `meaning` is that of the server's `reason`, where its format gives it one. */
export function endingOf(
  meaning: RawReply["ending"] | "error" | undefined,
  reason: string | undefined,
  text: string,
): RawReply["ending"] {
  // Any other reason is not repeated, since no key has been struck from it.
  const known = BROKEN_OFF.find((one) => one === reason);
  if (meaning === "error" || known || (meaning === undefined && text === ""))
    throw new Failure("fault", `The server broke off its reply${known ? ` (${known})` : ""}.`);
  return meaning ?? "stop";
}

/** Nothing, if the server did not count. */
export function tokensOf(counted: Required<Tokens>): Tokens | undefined {
  // Some gateways leave the cached tokens out of the total.
  const input = counted.input + (counted.cached > counted.input ? counted.cached : 0);
  return input > 0 ? { ...counted, input } : undefined;
}
