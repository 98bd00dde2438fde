# The GUIDER paper's second ablation: N, the steps in a proposal.
format: 1
title: Nodes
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
    # The paper does not give M here. Its scores for N = 4 are those of M = 8 in the first ablation.
    proposals: 8
    maxNodes: [2, 4, 6, 8]
against: { maxNodes: 4 }
