# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: "Pneumonia: place of care by tests (example)"
question: Where should this pneumonia be treated?
decision: place of care in pneumonia
guideline: pneumonia-tests.md
variables:
  age:
    label: age
    unit: years
    range: [30, 95]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
      ]
  confusion:
    label: confusion
    say:
      yes:
        [
          Is newly confused,
          Seems confused about the date,
          Relatives report confusion,
          There is confusion,
          The nurse notes confusion,
          The doctor finds confusion,
        ]
      no:
        [
          Is not confused,
          "Answers clearly, without confusion",
          Relatives deny any confusion,
          There is no confusion,
          The doctor does not find confusion,
          Examination shows no confusion,
        ]
  breaths:
    label: respiratory rate
    unit: breaths a minute
    range: [14, 42]
    say:
      [
        "Respiratory rate is {value}",
        "Takes {value} breaths a minute",
        "Has a respiratory rate of {value}",
        "The nurse counts {value} breaths a minute",
        "Breathing rate is {value} a minute",
        "Respiratory rate on arrival was {value}",
      ]
  alone:
    label: living alone
    say:
      yes:
        [
          Lives alone,
          Is alone at home,
          Has been living alone for years,
          Has a flat and lives there alone,
          Is widowed and lives alone,
          Reports living alone,
        ]
      no:
        [
          Lives with a partner,
          Is not alone at home,
          Has been living with family for years,
          Shares a flat with family,
          Is married and lives with a partner,
          Does not live alone,
        ]
  heartFailure:
    label: heart failure
    say:
      yes:
        [
          Takes tablets for heart failure,
          A scan confirmed heart failure,
          Attends the heart failure clinic,
          The notes confirm heart failure,
          Is known to have heart failure,
          The history includes heart failure,
        ]
      no:
        [
          Denies having heart failure,
          A scan showed no heart failure,
          Is free of heart failure,
          The notes rule out heart failure,
          No history of heart failure,
          Records show no heart failure,
        ]
  saturation:
    label: oxygen saturation
    unit: "%"
    range: [82, 99]
    say:
      [
        "Oxygen saturation is {value}%",
        "The oximeter reads {value}% oxygen",
        "Saturation on air is {value}%",
        "Has an oxygen saturation of {value}%",
        "The nurse records saturation {value}%",
        "Oxygen level measures {value}%",
      ]
  xray:
    label: chest film
    values: [clear, patchy, dense]
    say:
      [
        "The chest film is {value}",
        "The lungs look {value} on the film",
        "Radiology reports {value} lung fields",
        "Has a {value} chest film",
        "Imaging shows {value} lungs",
        "The lung fields are {value} on imaging",
      ]
  crp:
    label: CRP
    unit: mg/L
    range: [10, 190]
    say:
      [
        "CRP is {value} mg/L",
        "Blood tests give a CRP of {value}",
        "The latest CRP was {value}",
        "Has a CRP of {value} mg/L",
        "The laboratory reports CRP {value}",
        "CRP on arrival was {value} mg/L",
      ]
root: hypoxia
nodes:
  hypoxia:
    ask: Is oxygen saturation below 92%?
    test: { variable: saturation, op: <, value: 92 }
    cite:
      - Admit every patient whose oxygen saturation is below 92%.
    ifYes: { step: Oxygen saturation is low, next: denseLow }
    ifNo: { step: Oxygen saturation is adequate, next: crp }
  denseLow:
    ask: Is the chest film dense?
    test: { variable: xray, op: ==, value: dense }
    cite:
      - Low oxygen with a dense chest film, which shows consolidation, needs intensive care.
    ifYes: { step: Consolidation is present, next: intensive }
    ifNo: { step: Consolidation is absent, next: crpLow }
  crpLow:
    ask: Is CRP 100 mg/L or more?
    test: { variable: crp, op: ">=", value: 100 }
    cite:
      - With any other film use a ward, or intensive care if CRP is 100 mg/L or more.
    ifYes: { step: CRP is 100 or more, next: intensive }
    ifNo: { step: CRP is below 100, next: ward }
  crp:
    ask: Is CRP 100 mg/L or more?
    test: { variable: crp, op: ">=", value: 100 }
    cite:
      - With adequate oxygen, look for a CRP of 100 mg/L or more.
    ifYes: { step: CRP is 100 or more, next: dense }
    ifNo: { step: CRP is below 100, next: clear }
  dense:
    ask: Is the chest film dense?
    test: { variable: xray, op: ==, value: dense }
    cite:
      - A high CRP with a dense film needs a ward.
    ifYes: { step: Consolidation is present, next: ward }
    ifNo: { step: Consolidation is absent, next: aloneHigh }
  aloneHigh:
    ask: Does the patient live alone?
    test: { variable: alone }
    cite:
      - A high CRP with any other film needs nurse visits at home, or a ward if the patient lives alone.
    ifYes: { step: Home support is lacking, next: ward }
    ifNo: { step: Home support is available, next: nurse }
  clear:
    ask: Is the chest film clear?
    test: { variable: xray, op: ==, value: clear }
    cite:
      - With a lower CRP, treat at home, and let the film decide on visits.
    ifYes: { step: The lungs are not shadowed, next: aloneClear }
    ifNo: { step: The lungs are shadowed, next: old }
  aloneClear:
    ask: Does the patient live alone?
    test: { variable: alone }
    cite:
      - With a clear film, send a nurse only to a patient who lives alone.
    ifYes: { step: Home support is lacking, next: nurse }
    ifNo: { step: Home support is available, next: home }
  old:
    ask: Is the patient 65 or older?
    test: { variable: age, op: ">=", value: 65 }
    cite:
      - With a shadowed film, send a nurse only to a patient who is 65 or older.
    ifYes: { step: Age is 65 or over, next: nurse }
    ifNo: { step: Age is under 65, next: home }
  intensive: { outcome: In intensive care }
  ward: { outcome: On a ward }
  nurse: { outcome: At home with nurse visits }
  home: { outcome: At home without visits }
