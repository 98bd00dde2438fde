# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: New pain in the lower back (example)
question: Which test should be ordered for this back pain?
tags: [answer-gap]
guideline: back-pain.md
variables:
  age:
    label: age
    unit: years
    range: [25, 90]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
      ]
  temperature:
    label: temperature
    unit: °C
    range: [36.2, 39.9]
    step: 0.1
    say:
      [
        "Temperature is {value} °C",
        "The thermometer reads {value} °C",
        "Ear temperature measures {value} °C",
        "Has a temperature of {value} °C",
        "Temperature on arrival was {value} °C",
        "The nurse records a temperature of {value} °C",
      ]
  weakness:
    label: leg weakness
    say:
      yes:
        [
          One leg is weak,
          Drags a weak foot,
          Reports weakness in a leg,
          Has obvious leg weakness,
          Examination shows leg weakness,
          There is leg weakness,
        ]
      no:
        [
          The legs are not weak,
          Both legs are strong,
          Denies weakness in the legs,
          No sign of leg weakness,
          There is no leg weakness,
          The doctor does not find leg weakness,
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
  fall:
    label: a fall
    say:
      yes:
        [
          Fell on the stairs yesterday,
          It began after a fall,
          Reports a heavy fall,
          Had a fall from a ladder,
          Relatives saw a fall,
          Has fallen this week,
        ]
      no:
        [
          Did not fall,
          It began without a fall,
          Denies any fall,
          Has had no fall,
          Relatives saw no fall,
          Has not fallen,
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
  sciatica:
    label: sciatica
    say:
      yes:
        [
          Sciatica runs down one leg,
          Is kept awake by sciatica,
          Feels sciatica on bending,
          Reports sciatica,
          Complains of sciatica,
          Describes sciatica,
        ]
      no:
        [
          Is free of sciatica,
          "Sleeps well, without sciatica",
          Feels no sciatica on bending,
          Denies sciatica,
          Has had no sciatica,
          Has not noticed sciatica,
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
root: fever
nodes:
  fever:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite:
      - Consider infection when there is a fever of 38 °C or more.
    ifYes: { step: Fever is present, next: weaknessFever }
    ifNo: { step: Fever is absent, next: weakness }
  weaknessFever:
    ask: Is a leg weak?
    test: { variable: weakness }
    cite:
      - Even with a fever, suspect compression if a leg is weak.
    ifYes: { step: "Leg weakness is present, so suspect compression", next: mri }
    ifNo: { step: Leg weakness is absent, next: diabetes }
  diabetes:
    ask: Does the patient have diabetes?
    test: { variable: diabetes }
    cite:
      - With a fever and strong legs, suspect infection in a patient with diabetes.
    ifYes: { step: "Diabetes is present, so suspect infection", next: cultures }
    ifNo: { step: Diabetes is absent, next: fallFever }
  fallFever:
    ask: Did it follow a fall?
    test: { variable: fall }
    cite:
      - Without diabetes suspect infection too, but suspect a fracture after a fall.
    ifYes: { step: "A fall was the cause, so suspect fracture", next: film }
    ifNo: { step: "A fall was not the cause, so suspect infection", next: cultures }
  weakness:
    ask: Is a leg weak?
    test: { variable: weakness }
    cite:
      - Suspect compression if a leg is weak.
    ifYes: { step: "Leg weakness is present, so suspect compression", next: mri }
    ifNo: { step: Leg weakness is absent, next: fall }
  fall:
    ask: Did it follow a fall?
    test: { variable: fall }
    cite:
      - With strong legs, ask about a fall.
    ifYes: { step: A fall was the cause, next: old }
    ifNo: { step: A fall was not the cause, next: cancer }
  old:
    ask: Is the patient 65 or older?
    test: { variable: age, op: ">=", value: 65 }
    cite:
      - After a fall, suspect a fracture at 65 or older, and a strain before that age.
    ifYes: { step: "Age is 65 or over, so suspect fracture", next: film }
    ifNo: { step: "Age is under 65, so suspect a strain", next: none }
  cancer:
    ask: Does the patient have cancer?
    test: { variable: cancer }
    cite:
      - With no fall, suspect a strain unless the patient has cancer.
    ifYes: { step: Cancer is present, next: sciatica }
    ifNo: { step: "Cancer is absent, so suspect a strain", next: none }
  sciatica:
    ask: Is there sciatica?
    test: { variable: sciatica }
    cite:
      - With cancer suspect a fracture, or compression if there is sciatica.
    ifYes: { step: "Sciatica is present, so suspect compression", next: mri }
    ifNo: { step: "Sciatica is absent, so suspect fracture", next: film }
  mri:
    outcome: Magnetic resonance scan
    cite:
      - Order a magnetic resonance scan for suspected compression of a nerve.
  cultures:
    outcome: Blood cultures
    cite:
      - Order blood cultures for suspected infection.
  film:
    outcome: Plain film of the spine
    cite:
      - Order a plain film of the spine for a suspected fracture.
  none:
    outcome: No test for now
    cite:
      - Order no test for a strain.
