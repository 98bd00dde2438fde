import type { Failure } from "../failure.ts";
import type { ChatRequest, SentAs } from "../model.ts";
import { PROVIDERS } from "../providers.ts";
import type { RemoteSpec } from "../spec.ts";

/** What one request goes out with, under OpenAI's names. */
export interface Values {
  max_tokens?: number;
  max_completion_tokens?: number;
  temperature?: number;
  top_p?: number;
  top_k?: number;
  logprobs?: true;
  /** Where the text that other requests share ends. */
  prompt_cache_breakpoint?: number;
}

type Name = keyof Values;

/** How servers spell each in a complaint. If one names several, the one that matters least is given up first. */
const SPELLINGS: Readonly<Record<Name, RegExp>> = {
  prompt_cache_breakpoint: /prompt_cache_breakpoint|cache_control/i,
  logprobs: /log_?prob/i,
  top_k: /top_?k\b/i,
  top_p: /top_?p\b/i,
  temperature: /temperature/i,
  max_tokens: /max_?(output_?)?tokens/i,
  max_completion_tokens: /max_completion_tokens/i,
};
const NOT_TAKEN =
  /unsupported|unknown|unrecogni[sz]ed|unexpected|deprecated|cannot both|(not|n't) (be |currently |yet )?(support|allow|permit|enabled|available|implemented)/i;

/** Learns from a model's refusals which parameters it takes. No list of model names could stay right. */
export class Parameters {
  readonly #refused = new Set<Name>();
  /** The names that the limit on a reply may go under, the likeliest first. */
  readonly #limits: readonly Name[];

  constructor({ provider, baseUrl }: RemoteSpec) {
    const isChat = provider !== "anthropic" && provider !== "google";
    // Every model at OpenAI takes the newer name, where some other servers would pass over it in silence.
    if (baseUrl === PROVIDERS.openai.baseUrl) this.#limits = ["max_completion_tokens", "max_tokens"];
    else this.#limits = isChat ? ["max_tokens", "max_completion_tokens"] : ["max_tokens"];
    if (!isChat) this.#refused.add("logprobs");
    if (provider !== "openai" && provider !== "anthropic") this.#refused.add("prompt_cache_breakpoint");
  }

  for(request: ChatRequest): { values: Values; sentAs: SentAs } {
    const limit = this.#limits.find((name) => !this.#refused.has(name)) ?? "max_tokens";
    const asked = {
      [limit]: request.maxTokens,
      temperature: request.temperature,
      top_p: request.topP,
      top_k: request.topK,
      logprobs: request.logprobs || undefined,
    };
    const values: Values = {};
    const sentAs: SentAs = {};
    for (const [name, value] of Object.entries(asked) as [Name, never][]) {
      if (value === undefined) continue;
      if (name !== limit && this.#refused.has(name)) sentAs[name] = null;
      else values[name] = value;
    }
    if (request.maxTokens !== undefined && limit !== this.#limits[0]) sentAs.max_tokens = limit;
    if (!this.#refused.has("prompt_cache_breakpoint")) values.prompt_cache_breakpoint = sharedEnd(request);
    return { values, sentAs };
  }

  /** The parameter that a failure blames, if any, and whether the request will now go out otherwise. */
  learn({ kind, message, details }: Failure, sent: Values): { blamed?: Name; isAmended: boolean } {
    if (kind === "case" || kind === "busy") return { isAmended: false };
    const names = (Object.keys(SPELLINGS) as Name[]).filter((name) => sent[name] !== undefined);
    const namedIn = (text = ""): Name | undefined => names.find((name) => SPELLINGS[name].test(text));
    // A gateway may refuse a message in parts without saying so, and only a discount is lost by trying without.
    const suspect = kind === "refused" ? names.find((name) => name === "prompt_cache_breakpoint") : undefined;
    const blamed = namedIn(details.parameter) ?? namedIn(message) ?? suspect;
    if (blamed === undefined) return { isAmended: false };
    const isExtra = kind === "refused" && (blamed === "logprobs" || blamed === "prompt_cache_breakpoint");
    const isLastLimit = blamed === this.#limits.at(-1);
    const isAmended = isExtra || (NOT_TAKEN.test(message) && !isLastLimit);
    if (isAmended) this.#refused.add(blamed);
    return { blamed, isAmended };
  }
}

/** Where to part the first message: never within a character, and never so that a part is blank. */
function sharedEnd({ messages, sharedLength = 0 }: ChatRequest): number | undefined {
  const first = messages[0]?.content ?? "";
  const end = (first.codePointAt(sharedLength - 1) ?? 0) > 0xffff ? sharedLength - 1 : sharedLength;
  if (!/\S/.test(first.slice(0, end))) return undefined;
  return /\S/.test(first.slice(end)) ? end : first.length;
}
