import { deepStrictEqual } from "node:assert";
import { inTurn } from "../contest.js";
import * as evaluators from "./evaluators.js";
import { chatServer } from "./server.js";
import { writeWorkload } from "./workload.js";

/** Every evaluator on the same 2,000 prompts, against a server that answers at once. */
export async function race({ runs, folder }, { isCached }) {
  const workload = await writeWorkload(folder);
  const { samples, right } = workload;
  const server = await chatServer(workload.answer);
  try {
    const contenders = {};
    for (const [name, evaluator] of Object.entries(evaluators)) {
      const evaluate = evaluator(workload, { url: server.url, concurrency: 32, isCached, folder });
      if (isCached) await fillCache(server, evaluate);
      contenders[name] = async () => {
        const trial = await server.watch(evaluate);
        const done = { name, requests: trial.requests, ...trial.result };
        deepStrictEqual(done, {
          name,
          requests: isCached ? 0 : samples.length,
          scored: samples.length,
          right,
        });
        return trial;
      };
    }
    return await inTurn(runs, contenders);
  } finally {
    server.close();
  }
}

/** promptfoo can end before it has saved its last replies, so one run may not be enough. */
async function fillCache(server, evaluate) {
  for (let tries = 0; tries < 5; tries++) if ((await server.watch(evaluate)).requests === 0) return;
}
