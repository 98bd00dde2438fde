// The whole command, with its start, summary and report, beside the least time that the server's latency allows.
import { ok } from "node:assert";
import { Random } from "../../../dist/support/random.js";
import { inTurn, speedRow, summarise } from "../contest.js";
import { guidepath } from "../hosted/evaluators.js";
import { chatServer } from "../hosted/server.js";
import { writeWorkload } from "../hosted/workload.js";

const CONCURRENCY = 64;

export async function rows({ runs, folder }) {
  const workload = await writeWorkload(folder);
  const cases = workload.samples.length;

  async function row(setting, answer, right) {
    let random;
    const server = await chatServer(answer, () => 50 + random.below(451));
    const evaluate = guidepath(workload, { url: server.url, concurrency: CONCURRENCY, folder, setting });
    const limits = [];
    async function run() {
      random = new Random("latency");
      const trial = await server.watch(evaluate);
      ok(trial.result.scored === cases && trial.result.right === right, JSON.stringify(trial.result));
      ok(trial.mostInFlight <= CONCURRENCY, `${trial.mostInFlight} requests were in flight.`);
      limits.push({ seconds: trial.latencySeconds / CONCURRENCY });
      return trial;
    }
    const ours = await inTurn(runs, { guidepath: run }).finally(server.close);
    const name = `2,000 ${setting}-turn cases at 50 to 500 ms`;
    return speedRow(name, 1 / 1.1, ours.guidepath, summarise("the limit", limits));
  }

  return [await row("single", workload.answer, workload.right), await row("multi", workload.consult, cases)];
}
