import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/** An OpenAI-compatible server on the loopback address. `answer` gives nothing for a prompt that is not ours. */
export async function chatServer(answer, latencyMs) {
  let seen;
  let inFlight = 0;
  const server = createServer(async (request, response) => {
    // The server shares the cores, and `node:stream/consumers` would take much more of them.
    const chunks = [];
    await once(
      request.on("data", (chunk) => chunks.push(chunk)),
      "end",
    );
    const body = Buffer.concat(chunks);
    const content = answer(JSON.parse(body.toString()).messages);
    seen.requests++;
    seen.mostInFlight = Math.max(seen.mostInFlight, ++inFlight);
    if (latencyMs) {
      const wait = latencyMs();
      seen.latencySeconds += wait / 1000;
      await sleep(wait);
    }
    inFlight--;
    if (content === undefined) return response.writeHead(400).end('{"error": "An unknown prompt."}');
    const [input, output] = [body.length >> 2, content.length >> 2];
    response.writeHead(200, { "content-type": "application/json" }).end(
      JSON.stringify({
        id: `chatcmpl-${seen.requests}`,
        object: "chat.completion",
        created: 1,
        model: "scripted",
        choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
        usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
      }),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** Adds to a trial what the server saw of it. */
    async watch(run) {
      seen = { requests: 0, mostInFlight: 0, latencySeconds: 0 };
      return { ...(await run()), ...seen };
    },
    close: () => server.close().closeAllConnections(),
  };
}
