# Chooses the second stage's rate for study.yaml, on validation cases. With the same --out, the two share their runs.
format: 1
title: Rates of the second stage
train: study
settings: { preset: small, sftSteps: 612, steps: 100, validationCases: 0, precision: float32 }
evaluation: { judge: lexical, maxTokens: 80, precision: float32, cache: false }
benchmarks:
  - { name: Validation, benchmark: study, split: validation }
grid:
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: sft-flow
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: guider
    match: words
    learningRate: [1e-4, 3e-4]
  - model: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    strategy: grpo-flow
    match: words
    learningRate: 1e-4
