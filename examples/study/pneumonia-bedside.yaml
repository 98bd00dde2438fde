# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: "Pneumonia: place of care by bedside signs (example)"
question: Where should this pneumonia be treated?
decision: place of care in pneumonia
guideline: pneumonia-bedside.md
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
root: confusion
nodes:
  confusion:
    ask: Is the patient confused?
    test: { variable: confusion }
    cite:
      - Admit every confused patient.
    ifYes: { step: Confusion is present, next: fastConfused }
    ifNo: { step: Confusion is absent, next: fast }
  fastConfused:
    ask: Is the respiratory rate 30 or more?
    test: { variable: breaths, op: ">=", value: 30 }
    cite:
      - A confused patient with a respiratory rate of 30 or more needs intensive care.
    ifYes: { step: Breathing is rapid, next: intensive }
    ifNo: { step: Breathing is not rapid, next: heartFailureConfused }
  heartFailureConfused:
    ask: Does the patient have heart failure?
    test: { variable: heartFailure }
    cite:
      - With slower breathing use a ward, or intensive care if there is heart failure.
    ifYes: { step: Heart failure is present, next: intensive }
    ifNo: { step: Heart failure is absent, next: ward }
  fast:
    ask: Is the respiratory rate 30 or more?
    test: { variable: breaths, op: ">=", value: 30 }
    cite:
      - Look for a respiratory rate of 30 or more.
    ifYes: { step: Breathing is rapid, next: heartFailureFast }
    ifNo: { step: Breathing is not rapid, next: old }
  heartFailureFast:
    ask: Does the patient have heart failure?
    test: { variable: heartFailure }
    cite:
      - Rapid breathing with heart failure needs intensive care.
    ifYes: { step: Heart failure is present, next: intensive }
    ifNo: { step: Heart failure is absent, next: oldFast }
  oldFast:
    ask: Is the patient 65 or older?
    test: { variable: age, op: ">=", value: 65 }
    cite:
      - Rapid breathing alone needs a ward at 65 or older, and nurse visits at home before that age.
    ifYes: { step: Age is 65 or over, next: ward }
    ifNo: { step: Age is under 65, next: nurse }
  old:
    ask: Is the patient 65 or older?
    test: { variable: age, op: ">=", value: 65 }
    cite:
      - With slower breathing, ask whether the patient is 65 or older.
    ifYes: { step: Age is 65 or over, next: aloneOld }
    ifNo: { step: Age is under 65, next: alone }
  aloneOld:
    ask: Does the patient live alone?
    test: { variable: alone }
    cite:
      - Admit an older patient who lives alone to a ward.
    ifYes: { step: Home support is lacking, next: ward }
    ifNo: { step: Home support is available, next: heartFailure }
  heartFailure:
    ask: Does the patient have heart failure?
    test: { variable: heartFailure }
    cite:
      - Treat other older patients at home, with nurse visits only if there is heart failure.
    ifYes: { step: Heart failure is present, next: nurse }
    ifNo: { step: Heart failure is absent, next: home }
  alone:
    ask: Does the patient live alone?
    test: { variable: alone }
    cite:
      - Treat younger patients at home, with nurse visits only if they live alone.
    ifYes: { step: Home support is lacking, next: nurse }
    ifNo: { step: Home support is available, next: home }
  intensive: { outcome: In intensive care }
  ward: { outcome: On a ward }
  nurse: { outcome: At home with nurse visits }
  home: { outcome: At home without visits }
