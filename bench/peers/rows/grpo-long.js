import { inTurn, memoryRow, speedRow } from "../contest.js";
import { openTrainers } from "../local/steps.js";

export async function rows(options) {
  const isOnCpu = options.device === "cpu";
  const { ours, trl } = (await openTrainers(options)).reinforcement({
    batchSize: isOnCpu ? 2 : 16,
    promptTokens: 1000,
    replyTokens: 64,
  });
  const { guidepath, GUIDER, TRL } = await inTurn(options.runs, {
    guidepath: ours("grpo-answer"),
    GUIDER: ours("guider"),
    TRL: trl(isOnCpu ? 1 : 8),
  });
  return [
    speedRow("GRPO step, long prompts", 3, guidepath, TRL),
    // It is main memory that is measured, which says nothing of a GPU's.
    isOnCpu && memoryRow("GRPO step, long prompts: memory", 1 / 0.6, guidepath, TRL),
    speedRow("GUIDER step, beside TRL's GRPO step", 2, GUIDER, TRL),
  ];
}
