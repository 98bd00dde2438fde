# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: A clot in a deep vein of the leg (example)
question: Which test should monitor the treatment of her leg clot?
tags: [answer-gap]
guideline: leg-clot.md
variables:
  age:
    label: age
    unit: years
    range: [18, 48]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
      ]
  bleeding:
    label: rectal bleeding
    say:
      yes:
        [
          Is bleeding from the bowel,
          Saw blood in the toilet,
          Passes blood with the stools,
          Describes rectal bleeding,
          Has had rectal bleeding today,
          Mentions rectal bleeding,
        ]
      no:
        [
          Is not bleeding from the bowel,
          Saw no blood in the toilet,
          Passes stools without blood,
          Has had no rectal bleeding,
          Has not noticed rectal bleeding,
          Reports no rectal bleeding,
        ]
  haemoglobin:
    label: haemoglobin
    unit: g/L
    range: [55, 112]
    say:
      [
        "Haemoglobin is {value} g/L",
        "Blood tests give a haemoglobin of {value}",
        "The latest haemoglobin was {value}",
        "Has a haemoglobin of {value} g/L",
        "The laboratory reports haemoglobin {value}",
        "The blood count shows haemoglobin {value}",
      ]
  ulcer:
    label: peptic ulcer
    say:
      yes:
        [
          Bled from an ulcer last year,
          Endoscopy found an ulcer,
          Is being treated for an ulcer,
          Has a history of a stomach ulcer,
          The notes confirm a stomach ulcer,
          Is known to have a stomach ulcer,
        ]
      no:
        [
          Has not had an ulcer,
          Endoscopy found no ulcer,
          Denies any past ulcer,
          Records show no stomach ulcer,
          Does not have a stomach ulcer,
          Has never had a stomach ulcer,
        ]
  pregnant:
    label: pregnancy
    say:
      yes:
        [
          Is ten weeks pregnant,
          The pregnancy test is positive,
          Is pregnant with her first child,
          A scan confirms a pregnancy,
          Says that she is pregnant,
          Is in early pregnancy,
        ]
      no:
        [
          Is not pregnant,
          The pregnancy test is negative,
          Denies being pregnant,
          A scan shows no pregnancy,
          Says that she is not pregnant,
          Has never been pregnant,
        ]
  cancer:
    label: cancer
    say:
      yes:
        [
          Is having chemotherapy for cancer,
          A biopsy confirmed cancer,
          Attends the cancer clinic,
          Is known to have cancer,
          The history includes cancer,
          Records list cancer,
        ]
      no:
        [
          Denies having cancer,
          Screening found no cancer,
          Is free of cancer,
          Does not have cancer,
          Has never had cancer,
          The notes rule out cancer,
        ]
  egfr:
    label: eGFR
    unit: mL/min
    range: [12, 85]
    say:
      [
        "eGFR is {value} mL/min",
        "Blood tests give an eGFR of {value}",
        "The latest eGFR was {value}",
        "Has an eGFR of {value} mL/min",
        "The laboratory reports eGFR {value}",
        "Kidney tests show eGFR {value}",
      ]
  bloodGroup:
    label: blood group
    values: [A, B, O, AB]
    say:
      [
        "Blood group is {value}",
        "Has blood group {value}",
        "Records list blood group {value}",
        "The laboratory reports group {value} blood",
        "Is known to be blood group {value}",
        "Blood was typed as group {value}",
      ]
root: bleeding
nodes:
  bleeding:
    ask: Is there rectal bleeding?
    test: { variable: bleeding }
    cite:
      - Rectal bleeding makes every anticoagulant dangerous.
    ifYes: { step: Rectal bleeding is present, next: lowHb }
    ifNo: { step: Rectal bleeding is absent, next: pregnant }
  lowHb:
    ask: Is haemoglobin below 80 g/L?
    test: { variable: haemoglobin, op: <, value: 80 }
    cite:
      - Place a filter in a bleeding patient whose haemoglobin is below 80 g/L.
    ifYes: { step: "Haemoglobin is below 80, so place a filter", next: scan }
    ifNo: { step: Haemoglobin is 80 or more, next: ulcerBleeding }
  ulcerBleeding:
    ask: Has the patient had a peptic ulcer?
    test: { variable: ulcer }
    cite:
      - With a higher haemoglobin use heparin, but place a filter if there has been a peptic ulcer.
    ifYes: { step: "Ulcer disease is present, so place a filter", next: scan }
    ifNo: { step: "Ulcer disease is absent, so use heparin", next: platelets }
  pregnant:
    ask: Is the patient pregnant?
    test: { variable: pregnant }
    cite:
      - Use heparin in pregnancy.
    ifYes: { step: "The patient is pregnant, so use heparin", next: platelets }
    ifNo: { step: The patient is not pregnant, next: cancer }
  cancer:
    ask: Does the patient have cancer?
    test: { variable: cancer }
    cite:
      - Outside pregnancy, ask about cancer.
    ifYes: { step: Cancer is present, next: ulcer }
    ifNo: { step: Cancer is absent, next: kidney }
  ulcer:
    ask: Has the patient had a peptic ulcer?
    test: { variable: ulcer }
    cite:
      - With cancer, use heparin if there has been a peptic ulcer.
    ifYes: { step: "Ulcer disease is present, so use heparin", next: platelets }
    ifNo: { step: Ulcer disease is absent, next: kidneyCancer }
  kidneyCancer:
    ask: Is the eGFR below 45?
    test: { variable: egfr, op: <, value: 45 }
    cite:
      - With cancer and no ulcer use apixaban, or warfarin if the eGFR is below 45.
    ifYes: { step: "Kidney function is reduced, so use warfarin", next: inr }
    ifNo: { step: "Kidney function is adequate, so use apixaban", next: creatinine }
  kidney:
    ask: Is the eGFR below 45?
    test: { variable: egfr, op: <, value: 45 }
    cite:
      - Without cancer, use warfarin if the eGFR is below 45.
    ifYes: { step: "Kidney function is reduced, so use warfarin", next: inr }
    ifNo: { step: Kidney function is adequate, next: ulcerWell }
  ulcerWell:
    ask: Has the patient had a peptic ulcer?
    test: { variable: ulcer }
    cite:
      - With adequate kidney function use apixaban, or warfarin if there has been a peptic ulcer.
    ifYes: { step: "Ulcer disease is present, so use warfarin", next: inr }
    ifNo: { step: "Ulcer disease is absent, so use apixaban", next: creatinine }
  platelets:
    outcome: Platelet count
    cite:
      - Monitor heparin with a platelet count.
  inr:
    outcome: Prothrombin time
    cite:
      - Monitor warfarin with the prothrombin time.
  creatinine:
    outcome: Serum creatinine
    cite:
      - Monitor apixaban with serum creatinine.
  scan:
    outcome: Abdominal ultrasound
    cite:
      - Monitor a filter with abdominal ultrasound.
