import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { InputError } from "./errors.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** The way to a server: through the user's proxy, unless it is on this machine. */
export function agentFor(url: string, limits: Agent.Options): Dispatcher {
  if (URL.canParse(url) && LOOPBACK.includes(new URL(url).hostname)) return new Agent(limits);
  try {
    return new EnvHttpProxyAgent(limits);
  } catch {
    // Its own error holds the address, and so the password.
    throw new InputError({
      problem: "HTTPS_PROXY or HTTP_PROXY is not a valid URL.",
      fix: "Write it as http://USER:PASSWORD@HOST:PORT, with any punctuation in the password percent-encoded.",
    });
  }
}
