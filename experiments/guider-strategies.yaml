# The GUIDER paper's first table: every strategy on one backbone.
format: 1
title: Strategies on Qwen3-14B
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
  # AMEGA is not on the hub: git clone https://github.com/DATEXIS/AMEGA-benchmark amega
  - { name: AMEGA, benchmark: amega, metrics: criteriaScore }
  - { name: RealMedQA, benchmark: realmedqa, metrics: judgedScore }
  - { name: CancerGUIDE, benchmark: cancerguide, metrics: judgedScore }
grid:
  - model: hf:Qwen/Qwen3-14B
    strategy: [untrained, sft-answer, grpo-answer, sft-flow, grpo-flow, crpo]
  # The paper does not say which judges these two had. These are the ones that their own authors use.
  - { model: "hf:Qwen/Qwen3-14B", strategy: faithmed, judge: "google:gemini-2.5-flash-lite" }
  - { model: "hf:Qwen/Qwen3-14B", strategy: mrpo, judge: "openai:gpt-5-mini" }
  - { model: "hf:Qwen/Qwen3-14B", strategy: guider }
against: { strategy: guider }
