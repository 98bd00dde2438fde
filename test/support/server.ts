import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A loopback server for one test. `respond` gets `{url, headers, body}` and gives `{status, headers, body}`. */
export async function jsonServer(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    // A client that is killed may leave half a request.
    const body = await json(incoming).catch(() => undefined);
    if (body === undefined) return response.destroy();
    const request = { url: incoming.url, headers: incoming.headers, body };
    requests.push(request);
    const reply = await respond(request, response);
    if (reply === undefined) return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

export function promptOf({ body }) {
  const textOf = (content) => (Array.isArray(content) ? content.map(({ text }) => text).join("") : content);
  return body.messages.map(({ content }) => textOf(content)).join("\n");
}

export function completion(content, { finish = "stop", message, choice, usage } = {}) {
  const choices = [
    { index: 0, message: { role: "assistant", content, ...message }, finish_reason: finish, ...choice },
  ];
  return { body: { id: "chatcmpl-1", object: "chat.completion", created: 1, model: "m", choices, usage } };
}

/** An OpenAI-compatible server. `answer` gets the prompt and the request, and gives text or a whole response. */
export async function chatServer(answer) {
  const { origin, requests } = await jsonServer(async (request) => {
    const reply = await answer(promptOf(request), request);
    return typeof reply === "string" ? completion(reply) : reply;
  });
  return { origin, requests, model: `${origin}/v1#m`, named: (name) => `${origin}/v1#${name}` };
}
