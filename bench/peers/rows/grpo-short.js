import { inTurn, speedRow } from "../contest.js";
import { openTrainers } from "../local/steps.js";

export async function rows(options) {
  const isOnCpu = options.device === "cpu";
  const { ours, trl } = (await openTrainers(options)).reinforcement({
    batchSize: isOnCpu ? 2 : 16,
    promptTokens: 128,
    replyTokens: 128,
  });
  const { guidepath, TRL } = await inTurn(options.runs, {
    guidepath: ours("grpo-answer"),
    TRL: trl(isOnCpu ? 2 : 32),
  });
  return [speedRow("GRPO step, short prompts", 1.5, guidepath, TRL)];
}
