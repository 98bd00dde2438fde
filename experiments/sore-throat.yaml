# A short run on a CPU, to see the command work. It is far too short to rank the strategies.
# First: guidepath cases examples/sore-throat.yaml --per-path 12 --out bench
format: 1
title: Sore throat, in a few updates
train: bench
seeds: [0, 1]
settings:
  answerForm: text
  sftSteps: 30
  sftBatchSize: 2
  sftLearningRate: 1e-3
  steps: 2
  batchSize: 2
  learningRate: 5e-5
  maxReplyTokens: 48
  maxProposalTokens: 48
  loraRank: 16
  loraScale: 32
evaluation: { judge: lexical, maxTokens: 80, limit: 16 }
benchmarks:
  - { name: Test, benchmark: bench }
grid:
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: [untrained, sft-flow, grpo-flow]
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: guider
    warmStart: flow
