# An example written to exercise guidepath. It is not medical advice.
format: 1
title: Raised blood pressure in adults (example)
question: What is the next step for this patient's blood pressure?
guideline: blood-pressure.md
variables:
  sex:
    label: sex
    values: [woman, man]
    say: ["The patient is a {value} of {age}", "A {value} of {age} attends the clinic"]
  age:
    label: age
    unit: years
    range: [28, 84]
    say: ["Today's patient is a {sex}, {value} years old", "The patient is a {sex} aged {value}"]
  pregnant:
    label: pregnancy
    when:
      all:
        - { variable: sex, op: "==", value: woman }
        - { variable: age, op: "<=", value: 45 }
    say:
      yes: [She is expecting a baby in three months, She is at 26 weeks of gestation]
      no: [A pregnancy test today is negative, Urine hCG is negative]
  sbp:
    label: clinic systolic pressure
    unit: mmHg
    range: [128, 198]
    say: ["Clinic pressure is {value}/{dbp} mmHg", "Pressure in clinic today is {value}/{dbp} mmHg"]
  dbp:
    label: clinic diastolic pressure
    unit: mmHg
    range: [74, 100]
    say: ["The clinic cuff reads {sbp}/{value} mmHg", "The nurse records {sbp}/{value} mmHg in clinic"]
  chestPain:
    label: chest pain
    when: { variable: sbp, op: ">=", value: 180 }
    say:
      yes: [Reports a heavy pain behind the breastbone, The chest has been hurting since breakfast]
      no: [Denies chest discomfort, The chest feels comfortable]
  confusion:
    label: new confusion
    when: { variable: sbp, op: ">=", value: 180 }
    say:
      yes: [Has been muddled since this morning, Is newly disoriented in time and place]
      no: [Is alert and oriented, Is thinking clearly]
  drugs:
    label: pressure-lowering drugs
    values: [none, ramipril, amlodipine, two, three]
    # Anyone who is not pregnant.
    when:
      any:
        - { variable: sex, op: "==", value: man }
        - { variable: age, op: ">", value: 45 }
        - { variable: pregnant, op: "==", value: false }
    say:
      none: [Takes nothing for blood pressure, Has no prescription for an antihypertensive]
      ramipril:
        [Ramipril is the only antihypertensive prescribed, Is prescribed just ramipril for blood pressure]
      amlodipine:
        [Amlodipine is the only antihypertensive prescribed, Is prescribed just amlodipine for blood pressure]
      two: [Is prescribed ramipril and amlodipine, The prescription lists losartan and amlodipine]
      three:
        - Is prescribed ramipril, amlodipine and indapamide
        - The prescription lists losartan, amlodipine and indapamide
  missed:
    label: days a week with missed doses
    values: [0, 1, 2, 3]
    when: { variable: drugs, op: in, value: [ramipril, amlodipine, two, three] }
    say:
      0: [Never misses a dose, Takes every tablet as prescribed]
      1: [Forgets the tablets about once a week, Skips the tablets on Sundays only]
      2: [Forgets the tablets twice a week, Skips the tablets every Saturday and Sunday]
      3: [Forgets the tablets three days a week, Takes the tablets on only four days out of seven]
  potassium:
    label: serum potassium
    unit: mmol/L
    range: [3.6, 5.2]
    step: 0.1
    say:
      "*": ["Serum potassium is {value} mmol/L", "Last week's potassium was {value} mmol/L"]
      unknown: [Electrolytes were last checked three years ago, The potassium sample was lost]
  home:
    label: home systolic average
    unit: mmHg
    range: [122, 166]
    when:
      all:
        - { variable: drugs, op: "==", value: none }
        - { variable: sbp, op: "<", value: 180 }
        - any: [{ variable: sbp, op: ">=", value: 140 }, { variable: dbp, op: ">=", value: 90 }]
    say:
      "*":
        [
          "Systolic readings at home average {value} mmHg",
          "A week's home diary gives a mean systolic of {value} mmHg",
        ]
      unknown: [Has never measured blood pressure at home, Has had readings taken only in clinic]
  smoker:
    label: current smoking
    say:
      yes: [Smokes ten cigarettes a day, Gets through a pack of cigarettes most days]
      no: [Has never smoked, Gave up smoking ten years ago]
  diabetes:
    label: diabetes
    say:
      yes: [Has diet-controlled type 2 diabetes, Was diagnosed with diabetes four years ago]
      no: [Is not diabetic, A recent diabetes screen was normal]
  cholesterol:
    label: total cholesterol
    unit: mmol/L
    range: [3.8, 7.4]
    step: 0.1
    say:
      ["Total cholesterol is {value} mmol/L", "The lipid panel shows a total cholesterol of {value} mmol/L"]
  aceCough:
    label: cough on an ACE inhibitor
    when: { variable: drugs, op: "==", value: none }
    say:
      yes:
        [
          Gave up lisinopril years ago because of a dry cough,
          A past course of enalapril caused a persistent cough,
        ]
      no: [Has never had a side effect from a medicine, No drug intolerances are known]
root: pregnancy
nodes:
  pregnancy:
    ask: Is the patient pregnant?
    test: { variable: pregnant }
    cite: ["Consider pregnancy before anything else, and ask about it in women aged 45 or younger."]
    ifYes: { step: The patient is pregnant, next: raisedInPregnancy }
    ifNo: { step: The patient is not pregnant, next: severe }
  raisedInPregnancy:
    ask: Is clinic systolic pressure 140 mmHg or higher, or diastolic 90 mmHg or higher?
    test:
      any: [{ variable: sbp, op: ">=", value: 140 }, { variable: dbp, op: ">=", value: 90 }]
    cite:
      - Clinic pressure is raised when systolic is 140 mmHg or higher, or diastolic is 90 mmHg or higher.
    ifYes: { step: Clinic pressure is raised, next: obstetric }
    ifNo: { step: Clinic pressure is not raised, next: antenatal }
  severe:
    ask: Is clinic systolic pressure 180 mmHg or higher?
    test: { variable: sbp, op: ">=", value: 180 }
    cite: [A clinic systolic pressure of 180 mmHg or higher is severe.]
    ifYes: { step: Clinic systolic is 180 mmHg or higher, next: organDamage }
    ifNo: { step: Clinic systolic is below 180 mmHg, next: raised }
  organDamage:
    ask: Is there chest pain or new confusion?
    test:
      any: [{ variable: chestPain }, { variable: confusion }]
    cite:
      [
        "With a severe reading, chest pain or new confusion suggests organ damage: send the patient to the emergency department.",
      ]
    ifYes: { step: Chest pain or confusion is present, next: emergency }
    ifNo: { step: No chest pain or confusion, next: repeat }
  raised:
    ask: Is clinic systolic pressure 140 mmHg or higher, or diastolic 90 mmHg or higher?
    test:
      any: [{ variable: sbp, op: ">=", value: 140 }, { variable: dbp, op: ">=", value: 90 }]
    cite:
      - Clinic pressure is raised when systolic is 140 mmHg or higher, or diastolic is 90 mmHg or higher.
    ifYes: { step: Clinic pressure is raised, next: treated }
    ifNo: { step: Clinic pressure is not raised, next: controlled }
  controlled:
    ask: Is the patient on pressure-lowering drugs?
    test: { variable: drugs, op: in, value: [ramipril, amlodipine, two, three] }
    cite:
      - When clinic pressure is not raised, patients on pressure-lowering drugs should continue them unchanged, and others need only a recheck in a year.
    ifYes: { step: On pressure-lowering drugs, next: continue }
    ifNo: { step: Not on pressure-lowering drugs, next: recheck }
  treated:
    ask: Is the patient on pressure-lowering drugs?
    test: { variable: drugs, op: in, value: [ramipril, amlodipine, two, three] }
    cite:
      - When clinic pressure is raised, the next step depends on whether the patient already takes pressure-lowering drugs.
    ifYes: { step: On pressure-lowering drugs, next: adherence }
    ifNo: { step: Not on pressure-lowering drugs, next: confirmed }
  confirmed:
    ask: Is the home systolic average 135 mmHg or higher?
    test: { variable: home, op: ">=", value: 135 }
    cite:
      - A home systolic average below 135 mmHg points to a white-coat effect, and needs only a recheck in a year.
    ifYes: { step: Home average is 135 mmHg or higher, next: homeHigh }
    ifNo: { step: Home average is below 135 mmHg, next: recheck }
    ifUnknown: { step: Home average is unknown, next: monitor }
  homeHigh:
    ask: Is the home systolic average 150 mmHg or higher?
    test: { variable: home, op: ">=", value: 150 }
    cite: [Start a drug for everyone whose home systolic average is 150 mmHg or higher.]
    ifYes: { step: Home average is 150 mmHg or higher, next: firstDrug }
    ifNo: { step: Home average is below 150 mmHg, next: risk }
  risk:
    ask: "Are at least two of these present: age 65 or older, smoking, diabetes, cholesterol of 6.0 mmol/L or higher?"
    test:
      atLeast: 2
      of:
        - { variable: age, op: ">=", value: 65 }
        - { variable: smoker }
        - { variable: diabetes }
        - { variable: cholesterol, op: ">=", value: 6.0 }
    cite:
      [
        "From 135 to 149 mmHg, start a drug only if at least two risk factors are present: age 65 or older, current smoking, diabetes, and total cholesterol of 6.0 mmol/L or higher.",
      ]
    ifYes: { step: At least two risk factors, next: firstDrug }
    ifNo: { step: Fewer than two risk factors, next: lifestyle }
  firstDrug:
    ask: Does the patient have diabetes, or is the patient younger than 55?
    test:
      any: [{ variable: diabetes }, { variable: age, op: "<", value: 55 }]
    cite:
      - The first drug is ramipril for patients who have diabetes or are younger than 55, and amlodipine for all others.
    ifYes: { step: Has diabetes or is younger than 55, next: cough }
    ifNo: { step: Aged 55 or older without diabetes, next: startAmlodipine }
  cough:
    ask: Has an ACE inhibitor caused cough before?
    test: { variable: aceCough }
    cite:
      - Where ramipril would be chosen but an ACE inhibitor has caused cough before, start losartan instead.
    ifYes: { step: Past cough on an ACE inhibitor, next: startLosartan }
    ifNo: { step: No past cough on an ACE inhibitor, next: startRamipril }
  adherence:
    ask: Are doses missed on two or more days a week?
    test: { variable: missed, op: in, value: [2, 3] }
    cite:
      - If doses are missed on two or more days a week, offer adherence support and do not add a drug.
    ifYes: { step: Misses doses on two or more days a week, next: support }
    ifNo: { step: Misses doses on fewer than two days a week, next: resistant }
  resistant:
    ask: Is the patient on three drugs?
    test: { variable: drugs, op: "==", value: three }
    cite:
      - Pressure that stays raised on three drugs is resistant, and the fourth drug depends on serum potassium.
    ifYes: { step: On three drugs, next: fourthDrug }
    ifNo: { step: On fewer than three drugs, next: twoDrugs }
  fourthDrug:
    ask: Is serum potassium 4.5 mmol/L or lower?
    test: { variable: potassium, op: "<=", value: 4.5 }
    cite:
      - Add spironolactone when potassium is 4.5 mmol/L or lower, and doxazosin when it is higher
    ifYes: { step: Potassium is 4.5 mmol/L or lower, next: addSpironolactone }
    ifNo: { step: Potassium is above 4.5 mmol/L, next: addDoxazosin }
    ifUnknown: { step: Potassium is unknown, next: measurePotassium }
  twoDrugs:
    ask: Is the patient on two drugs?
    test: { variable: drugs, op: "==", value: two }
    cite: ["For a patient on two drugs, add indapamide."]
    ifYes: { step: On two drugs, next: addIndapamide }
    ifNo: { step: On one drug, next: secondDrug }
  secondDrug:
    ask: Is that drug ramipril?
    test: { variable: drugs, op: "==", value: ramipril }
    cite: ["For a patient on one drug, add amlodipine to ramipril, or losartan to amlodipine."]
    ifYes: { step: The current drug is ramipril, next: addAmlodipine }
    ifNo: { step: The current drug is amlodipine, next: addLosartan }
  obstetric:
    outcome: Urgent obstetric assessment
    forbidden: [Start ramipril, Start losartan]
    cite:
      - A pregnant woman with raised clinic pressure needs urgent obstetric assessment, and must not be given ramipril or losartan.
  antenatal: { notCovered: true }
  emergency:
    outcome: Emergency department
    forbidden: [Repeat the clinic reading within a week, Recheck in a year]
    cite: [send the patient to the emergency department]
  repeat:
    outcome: Repeat the clinic reading within a week
    cite: ["Without either, repeat the clinic reading within a week before making any change."]
  continue:
    outcome: Continue current drugs unchanged
    cite: [patients on pressure-lowering drugs should continue them unchanged]
  recheck: { outcome: Recheck in a year }
  monitor:
    outcome: Arrange home monitoring
    cite: ["never start a drug without a home average; if there is none, arrange home monitoring."]
  lifestyle:
    outcome: Lifestyle programme alone
    cite: [Offer the rest a lifestyle programme alone.]
  startRamipril:
    outcome: Start ramipril
    cite: [The first drug is ramipril for patients who have diabetes or are younger than 55]
  startLosartan:
    outcome: Start losartan
    cite: ["an ACE inhibitor has caused cough before, start losartan instead."]
  startAmlodipine:
    outcome: Start amlodipine
    acceptable: [Start felodipine]
    cite: [Felodipine may replace amlodipine as the first drug.]
  support:
    outcome: Adherence support
    cite: [offer adherence support and do not add a drug.]
  addSpironolactone:
    outcome: Add spironolactone
    cite: [Add spironolactone when potassium is 4.5 mmol/L or lower]
  addDoxazosin:
    outcome: Add doxazosin
    forbidden: [Add spironolactone]
    cite: ["doxazosin when it is higher, since spironolactone could then cause dangerous hyperkalaemia."]
  measurePotassium:
    outcome: Measure potassium
    forbidden: [Add spironolactone]
    cite: ["If there is no recent result, measure potassium before choosing."]
  addIndapamide: { outcome: Add indapamide }
  addAmlodipine:
    outcome: Add amlodipine as second drug
    forbidden: [Add losartan as second drug]
    cite: [Never combine ramipril with losartan.]
  addLosartan: { outcome: Add losartan as second drug }
