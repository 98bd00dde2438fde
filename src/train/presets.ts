/** Named sets of settings. A setting that is given wins over its preset's. */
export const PRESETS = {
  /** For a model of about 100 million parameters on a CPU. The paper's settings suit one a hundred times that size. */
  small: {
    answerForm: "text",
    loraRank: 16,
    loraScale: 32,
    loraDropout: 0,
    sftBatchSize: 2,
    sftLearningRate: 1e-3,
    batchSize: 2,
    learningRate: 1e-4,
    maxReplyTokens: 48,
    maxProposalTokens: 48,
  },
} as const;

export const PRESET_NAMES = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
