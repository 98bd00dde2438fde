import type { Strategy } from "../strategy.ts";
import { crpo } from "./crpo.ts";
import { faithmed } from "./faithmed.ts";
import { grpoAnswer, grpoFlow } from "./grpo.ts";
import { guider } from "./guider.ts";
import { mrpo } from "./mrpo.ts";
import type { StrategyName } from "./names.ts";

/** The rows of the GUIDER paper's table. */
export const STRATEGIES: Readonly<Record<StrategyName, Strategy>> = {
  "sft-answer": { name: "sft-answer", warmStart: "answer" },
  "sft-flow": { name: "sft-flow", warmStart: "flow" },
  "grpo-answer": grpoAnswer,
  "grpo-flow": grpoFlow,
  guider,
  crpo,
  mrpo,
  faithmed,
};
