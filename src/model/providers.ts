import { InputError } from "../support/errors.ts";

interface Provider {
  baseUrl: string;
  baseUrlVariable: string;
  /** Added to a base URL that names no version, since each provider's own client leaves it out. */
  version?: string;
  keyVariables: readonly string[];
}

export const PROVIDERS = {
  openai: {
    baseUrl: "https://api.openai.com/v1",
    baseUrlVariable: "OPENAI_BASE_URL",
    keyVariables: ["OPENAI_API_KEY"],
  },
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    version: "v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
  },
  google: {
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
    version: "v1beta",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
  },
  ollama: {
    baseUrl: "http://127.0.0.1:11434/v1",
    baseUrlVariable: "OLLAMA_HOST",
    version: "v1",
    keyVariables: [],
  },
} as const satisfies Record<string, Provider>;

export type ProviderName = keyof typeof PROVIDERS;

export function isProvider(name: string): name is ProviderName {
  return Object.hasOwn(PROVIDERS, name);
}

export function baseUrlOf(name: ProviderName): string {
  const { baseUrl, baseUrlVariable, version }: Provider = PROVIDERS[name];
  const given = process.env[baseUrlVariable]?.trim();
  if (!given) return baseUrl;
  const base = plainUrl(name === "ollama" ? ollamaUrl(given) : given, baseUrlVariable);
  return version === undefined || /\/v\d\w*$/.test(base) ? base : `${base}/${version}`;
}

/** Ollama's own variable may leave out the scheme, the host or the port. */
function ollamaUrl(host: string): string {
  if (host.includes("://")) return host;
  return `http://${host.replace(/^(?=:)/, "127.0.0.1").replace(/^(\[.*\]|[^:/]+)(?=\/|$)/, "$1:11434")}`;
}

/** A server's base URL. It is never echoed in an error, because it may hold a key. */
export function plainUrl(text: string, what: string): string {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url === undefined) {
    throw new InputError({ problem: `${what} is not a valid URL.`, fix: "Write it as http://HOST:PORT/v1." });
  }
  if (url.username || url.password || url.search) throw secretInUrl(what);
  return url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
}

export function secretInUrl(what: string): InputError {
  return new InputError({
    problem: `${what} is shown and saved, so it cannot hold credentials or a query.`,
    fix: "Take them out of the URL. --header-env sends a key to a URL.",
  });
}
