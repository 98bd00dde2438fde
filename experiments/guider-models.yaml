# The GUIDER paper's second table: another backbone, and untrained models.
format: 1
title: Gemma4-12B, and untrained models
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
  - { model: "hf:google/gemma-4-12B-it", strategy: crpo }
  # The paper does not say which judges these two had. These are the ones that their own authors use.
  - { model: "hf:google/gemma-4-12B-it", strategy: faithmed, judge: "google:gemini-2.5-flash-lite" }
  - { model: "hf:google/gemma-4-12B-it", strategy: mrpo, judge: "openai:gpt-5-mini" }
  - { model: "hf:google/gemma-4-12B-it", strategy: guider }
  # The paper names these four, and not where it got them. Check each name, and point the last two at your own copies.
  - model:
      - openai:gpt-5.6-sol
      - google:gemini-3.7-flash
      - http://localhost:8000/v1#Meditron-3-8B
      - http://localhost:8001/v1#Fastino-Healthcare-30B
against: { strategy: guider }
