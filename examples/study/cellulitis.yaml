# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: Cellulitis (example)
question: How should this cellulitis be treated?
guideline: cellulitis.md
variables:
  age:
    label: age
    unit: years
    range: [18, 90]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
      ]
  site:
    label: site of the infection
    values: [face, leg, arm]
    say:
      [
        "The {value} is red and hot",
        "Redness is spreading over the {value}",
        "The infection is on the {value}",
        "Has a hot, tender {value}",
        "The skin of the {value} is inflamed",
        "A red patch covers part of the {value}",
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
  bite:
    label: animal bite
    say:
      yes:
        [
          Was bitten by a dog,
          It began with a cat bite,
          Reports an animal bite,
          There is a bite mark,
          A pet bit the patient there,
          The nurse notes a bite wound,
        ]
      no:
        [
          Was not bitten,
          It did not begin with a bite,
          Denies any animal bite,
          There is no bite mark,
          No animal bit the patient,
          The nurse sees no bite wound,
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
  hayFever:
    label: hay fever
    say:
      yes:
        [
          Gets hay fever in summer,
          Takes tablets for hay fever,
          Sneezes with hay fever,
          The notes confirm hay fever,
          Is known to have hay fever,
          The history includes hay fever,
        ]
      no:
        [
          Does not get hay fever,
          Denies having hay fever,
          Is free of hay fever,
          The notes rule out hay fever,
          No history of hay fever,
          Records show no hay fever,
        ]
  height:
    label: height
    unit: cm
    range: [152, 186]
    say:
      [
        "Height is {value} cm",
        "Is {value} cm tall",
        "Stands {value} cm tall",
        "Has a height of {value} cm",
        "Height was measured as {value} cm",
        "The nurse records a height of {value} cm",
      ]
root: face
nodes:
  face:
    ask: Is the infection on the face?
    test: { variable: site, op: ==, value: face }
    cite:
      - Cellulitis of the face is treated apart from that of a limb.
    ifYes: { step: The face is involved, next: feverFace }
    ifNo: { step: The face is not involved, next: bite }
  feverFace:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite:
      - Admit a patient with cellulitis of the face and a fever of 38 °C or more.
    ifYes: { step: Fever is present, next: admit }
    ifNo: { step: Fever is absent, next: allergyFace }
  allergyFace:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - Without a fever give co-amoxiclav, but admit a patient with a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: admit }
    ifNo: { step: Penicillin allergy is absent, next: coamoxiclav }
  bite:
    ask: Did it follow a bite?
    test: { variable: bite }
    cite:
      - Ask whether cellulitis of a limb followed a bite.
    ifYes: { step: A bite was the cause, next: allergyBite }
    ifNo: { step: A bite was not the cause, next: fever }
  allergyBite:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - After a bite give co-amoxiclav, or doxycycline if there is a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: doxycycline }
    ifNo: { step: Penicillin allergy is absent, next: coamoxiclav }
  fever:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite:
      - With no bite, look for a fever of 38 °C or more.
    ifYes: { step: Fever is present, next: diabetesFever }
    ifNo: { step: Fever is absent, next: allergy }
  diabetesFever:
    ask: Does the patient have diabetes?
    test: { variable: diabetes }
    cite:
      - Admit a feverish patient who has diabetes.
    ifYes: { step: Diabetes is present, next: admit }
    ifNo: { step: Diabetes is absent, next: allergyFever }
  allergyFever:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - Give other feverish patients flucloxacillin, or doxycycline if there is a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: doxycycline }
    ifNo: { step: Penicillin allergy is absent, next: flucloxacillin }
  allergy:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - With neither a bite nor a fever, give doxycycline to a patient with a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: doxycycline }
    ifNo: { step: Penicillin allergy is absent, next: diabetes }
  diabetes:
    ask: Does the patient have diabetes?
    test: { variable: diabetes }
    cite:
      - Give the rest flucloxacillin, or co-amoxiclav if they have diabetes.
    ifYes: { step: Diabetes is present, next: coamoxiclav }
    ifNo: { step: Diabetes is absent, next: flucloxacillin }
  admit: { outcome: Admit for intravenous antibiotics }
  flucloxacillin: { outcome: Give flucloxacillin }
  doxycycline: { outcome: Give doxycycline }
  coamoxiclav: { outcome: Give co-amoxiclav }
