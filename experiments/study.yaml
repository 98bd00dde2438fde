# The GUIDER paper's first table, on a CPU. docs/study.md has the command that makes `study`, and the results.
format: 1
title: Strategies on SmolLM2-135M
train: study
seeds: [0, 1, 2]
# 612 updates are one pass. Each row states its matcher, so that it does not depend on the default.
settings: { preset: small, sftSteps: 612, steps: 100, validationCases: 0, precision: float32 }
evaluation: { judge: local, maxTokens: 80, precision: float32, cache: false }
benchmarks:
  - { name: Test, benchmark: study }
grid:
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: [untrained, sft-answer, grpo-answer, sft-flow, grpo-flow]
    match: words
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: guider
    match: words
    protocol: guider
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: guider
    match: [words, clinical]
    warmStart: flow
against: { strategy: guider, match: words, warmStart: flow }
