// A user's program. The install test copies it beside the installed package.
import { type ChatRequest, type Evaluation, evaluate, makeCases } from "guidepath";

async function stubborn({ messages }: ChatRequest): Promise<string> {
  return `Decision flow:\n1. There are ${messages.length} messages\nAnswer: A`;
}

const { benchmark } = makeCases({
  trees: ["node_modules/guidepath/examples/sore-throat.yaml"],
  out: "bench",
});
const { results }: Evaluation = await evaluate({
  benchmark,
  models: [stubborn],
  judge: "lexical",
  cache: false,
});
console.log(results[0]?.metrics.successRate?.value);

export function misspelt(): void {
  // @ts-expect-error The options have real types, and are not `any`.
  makeCases({ trees: [], out: "bench", splitBy: "patients" });
}
