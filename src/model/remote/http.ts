import { agentFor } from "../../support/agent.ts";
import { messageOf } from "../../support/errors.ts";
import { LIMITS, MEGABYTE } from "../../support/limits.ts";
import { Failure } from "../failure.ts";
import { failureOf } from "./refusal.ts";

const NO_CONNECTION =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)(UNREACH|DOWN))$|CONNECT_TIMEOUT|CERT|SSL|TLS|_VERIFY_/;

/** Gives only the whole body of a successful response, and throws a `Failure` for anything else. */
export type Post = (
  url: string,
  request: { headers: Record<string, string>; body: string | Buffer; signal: AbortSignal },
) => Promise<string>;

export interface Connection extends AsyncDisposable {
  post: Post;
}

/** Node's own `fetch` will not do: it gives up on a silent server after five minutes, whatever the user allows,
 *  and it follows redirects, with the patient's story and any key in a header of its own. */
export function connect(baseUrl: string, redact: (text: string) => string): Connection {
  const { origin } = new URL(baseUrl);
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: LIMITS.responseMegabytes * MEGABYTE };
  const agent = agentFor(baseUrl, limits);

  return {
    async post(url, { headers, body, signal }) {
      const response = await agent
        .request({ origin, path: new URL(url).pathname, method: "POST", headers, body, signal })
        .then(async (head) => ({
          status: head.statusCode,
          headers: head.headers,
          body: await head.body.text(),
        }))
        .catch((error) => {
          throw networkFailure(error, origin);
        });
      if (response.status >= 300) throw failureOf(response, redact);
      return response.body;
    },
    [Symbol.asyncDispose]: () => agent.destroy(),
  };
}

function networkFailure(error: NodeJS.ErrnoException, origin: string): Failure {
  const { code = "", syscall } = error;
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") {
    return new Failure(
      "refused",
      `The reply is larger than ${LIMITS.responseMegabytes} MB, which is the limit. --max-tokens makes it shorter.`,
    );
  }
  // A host with several addresses fails with all their errors at once.
  if (NO_CONNECTION.test(code) || syscall === "connect" || error instanceof AggregateError) {
    const message = `Cannot connect to ${origin} (${code}). Check the address, and that the server is running.`;
    return new Failure("unreachable", message, { isFatalAtFirst: true });
  }
  return new Failure("fault", `The connection to ${origin} broke (${messageOf(error)}).`);
}
