import { messageOf } from "../../support/errors.ts";
import type { Backend, RawReply } from "../backend.ts";
import { Failure } from "../failure.ts";
import { type Patience, Retrier } from "../layers/retries.ts";
import type { ChatRequest } from "../model.ts";
import { PROVIDERS } from "../providers.ts";
import type { RemoteSpec } from "../spec.ts";
import type { Client } from "./client.ts";
import type { Credentials } from "./keys.ts";
import { Parameters, type Values } from "./parameters.ts";
import { complaintIn, excerpt } from "./refusal.ts";

interface Line extends AsyncDisposable, Pick<Credentials, "redact"> {
  client: Client;
}

/** A model behind HTTP. Its key is read, and its libraries are loaded, at the first request that is really sent. */
export function openRemote(spec: RemoteSpec, credentials: () => Credentials, patience: Patience): Backend {
  const parameters = new Parameters(spec);
  let opening: Promise<Line> | undefined;

  function line(): Promise<Line> {
    opening ??= openLine(spec, credentials());
    return opening;
  }

  async function attempt(request: ChatRequest, signal: AbortSignal): Promise<RawReply> {
    const { client, redact } = await line();
    const { values, sentAs } = parameters.for(request);
    const reply = await client(request, values, signal).catch((error) => {
      throw error instanceof Failure ? reconsider(error, values) : unreadable(error, redact);
    });
    const text = redact(reply.text, "reply");
    const logprobs = text === reply.text ? reply.logprobs : undefined;
    return Object.assign(reply, { text, logprobs, sentAs: { ...sentAs, ...reply.sentAs } });
  }

  function reconsider(failure: Failure, sent: Values): Failure {
    const { blamed, isAmended } = parameters.learn(failure, sent);
    if (isAmended) return new Failure("amended", failure.message);
    if (blamed === undefined || failure.kind !== "refused") return failure;
    return new Failure("refused", `${failure.message} Change the setting for ${blamed}.`, {
      isFatalAtFirst: true,
    });
  }

  const retrier = new Retrier(spec.name, attempt, patience);
  return {
    async send(request, onRetry) {
      // Loading is no part of a reply's time.
      await line();
      return retrier.send(request, onRetry);
    },
    identity: { provider: spec.provider, baseUrl: spec.baseUrl, model: spec.model },
    canChange: canChange(spec),
    concurrency: patience.concurrency,
    async [Symbol.asyncDispose]() {
      const open = await opening?.catch(() => undefined);
      opening = undefined;
      await open?.[Symbol.asyncDispose]();
    },
  };
}

/** A hosted model's name is trusted only at its provider's own address. `ollama pull` and `create` move a tag. */
function canChange({ provider, baseUrl, model }: RemoteSpec): boolean {
  if (provider === "url" || provider === "ollama") return true;
  return baseUrl !== PROVIDERS[provider].baseUrl || model.endsWith("latest");
}

async function openLine({ provider, baseUrl, model }: RemoteSpec, credentials: Credentials): Promise<Line> {
  const { apiKey, headers, redact } = credentials;
  const [{ connect }, { createClient }] = await Promise.all([import("./http.ts"), formatOf(provider)]);
  const connection = connect(baseUrl, (text) => redact(text, "error"));
  const client = createClient({ baseUrl, model, apiKey, headers, post: connection.post });
  return { ...connection, client, redact };
}

function formatOf(provider: RemoteSpec["provider"]): Promise<typeof import("./google.ts")> {
  if (provider === "anthropic") return import("./anthropic.ts");
  return provider === "google" ? import("./google.ts") : import("./chat.ts");
}

/** The status was 200, and the body is no reply: a gateway's own error, or a web page at a wrong address. */
function unreadable(error: { responseBody?: string }, redact: Line["redact"]): Failure {
  const body = error.responseBody ?? messageOf(error);
  const message = `The response is not a chat reply: ${excerpt(redact(complaintIn(body).message, "error"))}`;
  return new Failure("fault", message, { isFatalAtFirst: /^\s*(<|data:)/.test(body) });
}
