# Drafted by a model. Edit it freely: `guidepath build` never overwrites an edited file.

format: 1
title: "Adults with chest pain: aspirin"
language: en
guideline: ../guidelines/chest.md
variables:
  bleeding:
    label: bleeding
root: bleeds
nodes:
  bleeds:
    ask: Is the patient bleeding?
    test: { variable: bleeding }
    cite:
      - Give aspirin unless the patient is bleeding.
    ifYes: { step: Bleeding is present, next: withhold }
    ifNo: { step: There is no bleeding, next: give }
  give:
    outcome: Give aspirin
    cite:
      - Give aspirin unless the patient is bleeding.
  withhold:
    outcome: Withhold aspirin
    forbidden:
      - Give aspirin
    cite:
      - Never give aspirin to a patient who is bleeding.
