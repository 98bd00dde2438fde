import { InputError } from "../../support/errors.ts";
import { PROVIDERS, type ProviderName } from "../providers.ts";
import type { RemoteSpec } from "../spec.ts";

/** `[Header=][Scheme ]VARIABLE[@host[:port]]`, also with a colon for the `=` and a `$` before the variable. */
const HEADER_ENV =
  /^(?:(?<header>[\w-]+) *[=:] *)?(?<scheme>[A-Za-z-]+ )?\$?\{?(?<variable>[A-Za-z_]\w*)\}?(?:@(?:https?:\/\/)?(?<host>[\w.:[\]-]+)\/?)?$/;

/** Shorter values are placeholders, such as "EMPTY", and to strike them from a reply would spoil ordinary words. */
const SHORTEST_KEY = 8;

interface HeaderRule {
  header?: string;
  scheme?: string;
  variable: string;
  host?: string;
}

export interface Credentials {
  /** A provider's key. */
  apiKey?: string;
  /** A URL's headers. */
  headers: Record<string, string>;
  /** A text without the keys, which servers are apt to echo. */
  redact(text: string, from: "error" | "reply"): string;
}

/** Decides which key goes to which server. */
export class Keys {
  readonly #rules: readonly HeaderRule[];
  readonly #urls: URL[] = [];

  constructor(headerEnv: readonly string[] = []) {
    this.#rules = headerEnv.map((text) => ({ variable: "", ...HEADER_ENV.exec(text)?.groups }));
    // Settings are saved with a run, so a key typed in place of its variable must get no further.
    if (
      this.#rules.some(({ variable }) => !/^[A-Z]+(_[A-Z\d]+)*\d?$/.test(variable) && !process.env[variable])
    ) {
      throw new InputError({
        problem: "--header-env must name an environment variable that is set.",
        fix: "Give the variable's name, never the key itself, as in --header-env X-Api-Key=CHATBOT_KEY.",
      });
    }
  }

  /** Checks at once where the keys may go. They are read only when called for, as saved replies need none. */
  for(spec: RemoteSpec): () => Credentials {
    if (spec.provider !== "url") {
      const { provider, name } = spec;
      return () => providerCredentials(provider, name);
    }
    const url = new URL(spec.baseUrl);
    const other = this.#urls.find(({ origin }) => origin !== url.origin);
    const unbound = this.#rules.find(({ host }) => host === undefined);
    if (other && unbound) {
      throw new InputError({
        problem: `--header-env does not say whether ${unbound.variable} is for ${other.host} or ${url.host}.`,
        fix: `Add the host, as in ${unbound.variable}@${url.host}.`,
      });
    }
    this.#urls.push(url);
    return () => urlCredentials(this.#rules.filter((rule) => isFor(rule, url)));
  }

  /** The variables that went to no server. */
  unused(): string[] {
    return this.#rules
      .filter((rule) => !this.#urls.some((url) => isFor(rule, url)))
      .map((rule) => rule.variable);
  }
}

/** Two ports of one machine may be two parties' servers, so a host without a port means the scheme's own. */
function isFor({ host }: HeaderRule, url: URL): boolean {
  const named = `${url.protocol}//${host}`;
  return host === undefined || (URL.canParse(named) && new URL(named).host === url.host);
}

function providerCredentials(provider: ProviderName, model: string): Credentials {
  const variables: readonly string[] = PROVIDERS[provider].keyVariables;
  const variable = variables.find((name) => process.env[name]?.trim()) ?? variables[0];
  const apiKey = variable && readKey(variable, model);
  return { apiKey, headers: {}, redact: redactor(apiKey ? [apiKey] : []) };
}

function urlCredentials(rules: readonly HeaderRule[]): Credentials {
  const headers: Record<string, string> = {};
  const keys: string[] = [];
  for (const { header, scheme, variable } of rules) {
    const value = readKey(variable, "--header-env");
    const prefix = scheme ?? (header === undefined && !value.includes(" ") ? "Bearer " : "");
    headers[header?.toLowerCase() ?? "authorization"] = prefix + value;
    const key = value.replace(/^\S+ +/, "");
    // A server decodes a basic credential, and may quote the password in it.
    const decoded = /^basic /i.test(prefix + value) ? Buffer.from(key, "base64").toString() : "";
    keys.push(key, decoded.replace(/^[^:]*:?/, ""));
  }
  return { headers, redact: redactor(keys) };
}

function readKey(variable: string, user: string): string {
  const value = process.env[variable]?.trim();
  if (!value) {
    throw new InputError({
      problem: `${user} needs ${variable}, which is not set.`,
      fix: "Put the key in it.",
    });
  }
  if (/[^ -~]/.test(value)) {
    throw new InputError({
      problem: `${variable} holds a line break, or another character that no key has.`,
      fix: "Copy the key again.",
    });
  }
  return value;
}

function redactor(keys: readonly string[]): Credentials["redact"] {
  const forms = keys.flatMap((key) => [key, encodeURIComponent(key), key.replaceAll("/", "\\/")]);
  return (text, from) =>
    forms
      .filter((key) => key.length >= (from === "reply" ? SHORTEST_KEY : SHORTEST_KEY / 2))
      .reduce((rest, key) => rest.replaceAll(key, "[key]"), text);
}
