# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: Urine infection in women (example)
question: How should her urine infection be managed?
guideline: urine-infection.md
variables:
  age:
    label: age
    unit: years
    range: [18, 45]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
      ]
  flankPain:
    label: flank pain
    say:
      yes:
        [
          The left flank hurts,
          Feels pain in one flank,
          One flank is very tender,
          Mentions flank pain,
          Reports flank pain,
          Complains of flank pain,
        ]
      no:
        [
          The flanks do not hurt,
          Feels no pain in the flanks,
          The flanks are not tender,
          Has not noticed flank pain,
          Reports no flank pain,
          Does not report flank pain,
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
  vomiting:
    label: vomiting
    say:
      yes:
        [
          Keeps vomiting,
          Vomited twice this morning,
          Vomits after every drink,
          Has had vomiting today,
          Mentions vomiting,
          Reports vomiting,
        ]
      no:
        [
          Is not vomiting,
          Has not vomited,
          Drinks without vomiting,
          Does not report vomiting,
          Denies vomiting,
          Has had no vomiting,
        ]
  allergy:
    label: penicillin allergy
    say:
      yes:
        [
          Is allergic to penicillin,
          Gets hives from penicillin,
          Had an allergic reaction to penicillin,
          Records list penicillin allergy,
          Has a history of penicillin allergy,
          The notes confirm penicillin allergy,
        ]
      no:
        [
          Is not allergic to penicillin,
          Tolerates penicillin well,
          Had no reaction to penicillin,
          Has never had penicillin allergy,
          The notes rule out penicillin allergy,
          No history of penicillin allergy,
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
  antibiotics:
    label: recent antibiotics
    say:
      yes:
        [
          Took antibiotics last month,
          Has just finished antibiotics,
          Was given antibiotics two weeks ago,
          Had a recent course of antibiotics,
          Records list recent antibiotics,
          Reports taking antibiotics lately,
        ]
      no:
        [
          Took no antibiotics this year,
          Has not needed antibiotics,
          Was not given antibiotics lately,
          Had no recent course of antibiotics,
          Records show no recent antibiotics,
          Denies taking antibiotics lately,
        ]
  glasses:
    label: glasses
    say:
      yes:
        [
          Wears glasses,
          Needs glasses to read,
          Has new glasses,
          Uses glasses for driving,
          Came in wearing glasses,
          Has worn glasses for years,
        ]
      no:
        [
          Does not wear glasses,
          Needs no glasses to read,
          Has no glasses,
          Drives without glasses,
          Came in without glasses,
          Has never worn glasses,
        ]
root: flankPain
nodes:
  flankPain:
    ask: Is there flank pain?
    test: { variable: flankPain }
    cite:
      - Treat flank pain as infection of the kidney, and its absence as infection of the bladder.
    ifYes: { step: Flank pain is present, next: pregnantUpper }
    ifNo: { step: Flank pain is absent, next: pregnant }
  pregnantUpper:
    ask: Is the patient pregnant?
    test: { variable: pregnant }
    cite:
      - Send a pregnant woman with flank pain to hospital.
    ifYes: { step: The patient is pregnant, next: hospital }
    ifNo: { step: The patient is not pregnant, next: vomiting }
  vomiting:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - Send any other woman with flank pain to hospital if she is vomiting.
    ifYes: { step: Vomiting is present, next: hospital }
    ifNo: { step: Vomiting is absent, next: allergyUpper }
  allergyUpper:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - If she is not vomiting, give cefalexin, or trimethoprim if she has a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: trimethoprim }
    ifNo: { step: Penicillin allergy is absent, next: cefalexin }
  pregnant:
    ask: Is the patient pregnant?
    test: { variable: pregnant }
    cite:
      - Pregnancy decides which drugs can be used for the bladder.
    ifYes: { step: The patient is pregnant, next: allergyPregnant }
    ifNo: { step: The patient is not pregnant, next: kidney }
  allergyPregnant:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - In pregnancy, the choice depends first on penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: kidneyPregnant }
    ifNo: { step: Penicillin allergy is absent, next: antibioticsPregnant }
  kidneyPregnant:
    ask: Is the eGFR below 45?
    test: { variable: egfr, op: <, value: 45 }
    cite:
      - Give a pregnant woman with that allergy nitrofurantoin, but send her to hospital if her eGFR is below 45.
    ifYes: { step: Kidney function is reduced, next: hospital }
    ifNo: { step: Kidney function is adequate, next: nitrofurantoin }
  antibioticsPregnant:
    ask: Were antibiotics taken recently?
    test: { variable: antibiotics }
    cite:
      - Give a pregnant woman without it nitrofurantoin, or cefalexin if she took antibiotics recently.
    ifYes: { step: Antibiotics were used recently, next: cefalexin }
    ifNo: { step: Antibiotics were not used recently, next: nitrofurantoin }
  kidney:
    ask: Is the eGFR below 45?
    test: { variable: egfr, op: <, value: 45 }
    cite:
      - Outside pregnancy, avoid nitrofurantoin when the eGFR is below 45.
    ifYes: { step: Kidney function is reduced, next: allergy }
    ifNo: { step: Kidney function is adequate, next: antibiotics }
  allergy:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - In its place give cefalexin, or trimethoprim if there is a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: trimethoprim }
    ifNo: { step: Penicillin allergy is absent, next: cefalexin }
  antibiotics:
    ask: Were antibiotics taken recently?
    test: { variable: antibiotics }
    cite:
      - With adequate kidney function give nitrofurantoin, or trimethoprim after recent antibiotics.
    ifYes: { step: Antibiotics were used recently, next: trimethoprim }
    ifNo: { step: Antibiotics were not used recently, next: nitrofurantoin }
  hospital: { outcome: Send to hospital }
  cefalexin: { outcome: Give cefalexin }
  trimethoprim: { outcome: Give trimethoprim }
  nitrofurantoin: { outcome: Give nitrofurantoin }
