# The GUIDER paper's first ablation: M, the proposals for each case.
format: 1
title: Proposals
# The paper adds GuidelineQA rows that it does not name. To mix in a copy of yours, list it here.
train: [medguide]
seeds: [0, 1, 2]
settings:
  protocol: guider
evaluation:
  protocol: guider
  judge: openai:gpt-5.4
benchmarks:
  - { name: MedGUIDE, benchmark: medguide, metrics: [weightedAccuracy, adherence] }
grid:
  - model: hf:Qwen/Qwen3-14B
    strategy: guider
    proposals: [1, 2, 4, 6, 8]
against: { proposals: 4 }
