# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: A flare of gout (example)
question: How should this flare of gout be treated?
guideline: gout.md
variables:
  age:
    label: age
    unit: years
    range: [30, 90]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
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
  diabetes:
    label: diabetes
    say:
      yes:
        [
          Is diabetic,
          Takes metformin for diabetes,
          Has lived with diabetes for years,
          The history includes diabetes,
          Records list diabetes,
          Has a history of diabetes,
        ]
      no:
        [
          Is not diabetic,
          Tested negative for diabetes,
          Denies having diabetes,
          No history of diabetes,
          Records show no diabetes,
          Does not have diabetes,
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
  statin:
    label: statin
    say:
      yes:
        [
          Started a statin last year,
          Had a statin last night,
          Swallows a statin each evening,
          Takes statins,
          Is on statins,
          Uses statins every day,
        ]
      no:
        [
          Needs no statin,
          Denies taking a statin,
          Was never given a statin,
          Does not take statins,
          Has never used statins,
          Is not being treated with statins,
        ]
  warfarin:
    label: warfarin
    say:
      yes:
        [
          Started warfarin last year,
          Had warfarin this morning,
          Attends the warfarin clinic,
          Is being treated with warfarin,
          Takes warfarin,
          Is on warfarin,
        ]
      no:
        [
          Needs no warfarin,
          Denies taking warfarin,
          Was never given warfarin,
          Is not being treated with warfarin,
          Is not on warfarin,
          The drug list does not include warfarin,
        ]
  asthma:
    label: asthma
    say:
      yes:
        [
          Is asthmatic,
          Uses an inhaler for asthma,
          Has had asthma since childhood,
          The history includes asthma,
          Records list asthma,
          Has a history of asthma,
        ]
      no:
        [
          Is not asthmatic,
          Tested negative for asthma,
          Denies having asthma,
          No history of asthma,
          Records show no asthma,
          Does not have asthma,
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
root: kidney
nodes:
  kidney:
    ask: Is the eGFR below 45?
    test: { variable: egfr, op: <, value: 45 }
    cite:
      - Avoid naproxen and colchicine when the eGFR is below 45.
    ifYes: { step: Kidney function is reduced, next: diabetesKidney }
    ifNo: { step: Kidney function is adequate, next: ulcer }
  diabetesKidney:
    ask: Does the patient have diabetes?
    test: { variable: diabetes }
    cite:
      - Inject the joint of such a patient who has diabetes.
    ifYes: { step: Diabetes is present, next: inject }
    ifNo: { step: Diabetes is absent, next: ulcerKidney }
  ulcerKidney:
    ask: Has the patient had a peptic ulcer?
    test: { variable: ulcer }
    cite:
      - Without diabetes give prednisolone, but inject the joint if there has been a peptic ulcer.
    ifYes: { step: Ulcer disease is present, next: inject }
    ifNo: { step: Ulcer disease is absent, next: prednisolone }
  ulcer:
    ask: Has the patient had a peptic ulcer?
    test: { variable: ulcer }
    cite:
      - Avoid naproxen in a patient who has had a peptic ulcer.
    ifYes: { step: Ulcer disease is present, next: statinUlcer }
    ifNo: { step: Ulcer disease is absent, next: warfarin }
  statinUlcer:
    ask: Does the patient take a statin?
    test: { variable: statin }
    cite:
      - After an ulcer give colchicine, but inject the joint of a patient who takes a statin.
    ifYes: { step: A statin is in use, next: inject }
    ifNo: { step: A statin is not in use, next: colchicine }
  warfarin:
    ask: Does the patient take warfarin?
    test: { variable: warfarin }
    cite:
      - With no ulcer, ask about warfarin, which rules out naproxen too.
    ifYes: { step: Warfarin is in use, next: statinWarfarin }
    ifNo: { step: Warfarin is not in use, next: old }
  statinWarfarin:
    ask: Does the patient take a statin?
    test: { variable: statin }
    cite:
      - Give a patient on warfarin colchicine, or prednisolone if a statin is also taken.
    ifYes: { step: A statin is in use, next: prednisolone }
    ifNo: { step: A statin is not in use, next: colchicine }
  old:
    ask: Is the patient 65 or older?
    test: { variable: age, op: ">=", value: 65 }
    cite:
      - For the rest, the choice depends on whether the patient is 65 or older.
    ifYes: { step: Age is 65 or over, next: statin }
    ifNo: { step: Age is under 65, next: asthma }
  statin:
    ask: Does the patient take a statin?
    test: { variable: statin }
    cite:
      - Give an older patient colchicine, or naproxen if a statin is taken.
    ifYes: { step: A statin is in use, next: naproxen }
    ifNo: { step: A statin is not in use, next: colchicine }
  asthma:
    ask: Does the patient have asthma?
    test: { variable: asthma }
    cite:
      - Give a younger patient naproxen, or prednisolone if there is asthma.
    ifYes: { step: Asthma is present, next: prednisolone }
    ifNo: { step: Asthma is absent, next: naproxen }
  naproxen: { outcome: Give naproxen }
  colchicine: { outcome: Give colchicine }
  prednisolone: { outcome: Give prednisolone }
  inject: { outcome: Inject the joint }
