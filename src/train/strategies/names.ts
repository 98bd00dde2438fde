export const STRATEGY_NAMES = [
  "sft-answer",
  "sft-flow",
  "grpo-answer",
  "grpo-flow",
  "guider",
  "crpo",
  "mrpo",
  "faithmed",
] as const;

export type StrategyName = (typeof STRATEGY_NAMES)[number];
