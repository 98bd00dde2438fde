# An example written to exercise guidepath. It is not medical advice.
format: 1
title: Glucose lowering in adults with type 2 diabetes (example)
question: This adult has type 2 diabetes. What should be done at this review?
guideline: type-2-diabetes.md
variables:
  ketones:
    label: urine ketones
    values: [negative, trace, moderate, large]
    say: ["Urine dipstick for ketones: {value}", "The urine ketone strip reads {value}"]
  hba1c:
    label: HbA1c
    unit: "%"
    range: [6.2, 11.4]
    step: 0.1
    say: ["HbA1c is {value}%", "This week's HbA1c came back at {value}%", "Glycated haemoglobin is {value}%"]
  # The three symptoms are asked about only when glucose is high enough to explain them.
  thirst:
    label: thirst
    when: { variable: hba1c, op: ">=", value: 9 }
    say:
      yes: [Is thirsty all day, Drinks constantly and still feels parched]
      no: [Is no thirstier than usual, Denies thirst]
  nocturia:
    label: passing urine at night
    when: { variable: hba1c, op: ">=", value: 9 }
    say:
      yes: [Gets up three times a night to pass urine, Is woken by a full bladder every night]
      no: [Sleeps through without needing the toilet, Does not pass urine at night]
  weightLoss:
    label: unintended weight loss
    when: { variable: hba1c, op: ">=", value: 9 }
    say:
      yes: [Has lost 5 kg without trying, Weight is falling despite a good appetite]
      no: [Weight is steady, Weighs the same as last year]
  egfr:
    label: eGFR
    unit: mL/min/1.73 m²
    range: [20, 92]
    say:
      "*":
        ["eGFR is {value} mL/min/1.73 m²", "Last week's kidney tests gave an eGFR of {value} mL/min/1.73 m²"]
      unknown: [Kidney function was last tested three years ago, No kidney tests are on file]
  treatment:
    label: glucose-lowering treatment
    values: [diet, metformin, metformin and gliclazide, metformin and linagliptin]
    say:
      diet: [Takes no glucose-lowering medicine, Currently manages the diabetes without any medication]
      metformin: [The only diabetes medicine is metformin, Takes metformin and nothing else for glucose]
      metformin and gliclazide:
        [Takes metformin and gliclazide, The prescription lists gliclazide and metformin]
      metformin and linagliptin:
        [Takes metformin and linagliptin, The prescription lists linagliptin and metformin]
  hypoglycaemia:
    label: hypoglycaemia since the last review
    when: { variable: treatment, op: "==", value: metformin and gliclazide }
    say:
      yes:
        [
          Was shaky and sweaty last week with a glucose of 3.1 mmol/L,
          Needed juice for two low glucose readings this week,
        ]
      no: [Has had no low glucose readings, Reports no hypos since the last visit]
  age:
    label: age
    unit: years
    range: [42, 88]
    say: ["The patient is {value} years old", "Age is {value} years"]
  needsHelp:
    label: help with washing or dressing
    when: { variable: age, op: ">=", value: 70 }
    say:
      yes: [A carer helps with washing every morning, Cannot get dressed without help]
      no: [Washes and dresses unaided, Is fully independent at home]
  intolerant:
    label: past metformin intolerance
    when: { variable: treatment, op: "==", value: diet }
    say:
      yes:
        [
          Gave up metformin years ago because of diarrhoea,
          An earlier trial of metformin ended in constant nausea,
        ]
      no: [Has never tried metformin, No drug intolerances are known]
  heart:
    label: heart disease
    values: [none, atrial fibrillation, heart failure, myocardial infarction]
    say:
      none: [Has no cardiac history, Has never had heart trouble]
      atrial fibrillation:
        [
          The only cardiac history is atrial fibrillation,
          Has atrial fibrillation with an otherwise healthy heart,
        ]
      heart failure: [Has heart failure with an ejection fraction of 35%, Attends the heart failure clinic]
      myocardial infarction:
        [Had a heart attack three years ago, Had a stent placed for a myocardial infarction]
  bmi:
    label: body mass index
    unit: kg/m²
    range: [22, 39]
    step: 0.1
    say: ["Body mass index is {value} kg/m²", "BMI today is {value} kg/m²"]
root: ketosis
nodes:
  ketosis:
    ask: Are urine ketones moderate or large?
    test: { variable: ketones, op: in, value: [moderate, large] }
    cite: [Send the patient to hospital the same day if urine ketones are moderate or large]
    ifYes: { step: Significant ketonuria, next: hospital }
    ifNo: { step: No significant ketonuria, next: deficiency }
  deficiency:
    ask: Is HbA1c 10.0% or higher, with at least two of thirst, passing urine at night and weight loss?
    test:
      all:
        - { variable: hba1c, op: ">=", value: 10.0 }
        - atLeast: 2
          of: [{ variable: thirst }, { variable: nocturia }, { variable: weightLoss }]
    cite:
      - Suspect it when HbA1c is 10.0% or higher and there are at least two of thirst, passing urine at night and unintended weight loss.
    ifYes: { step: Insulin deficiency is suspected, next: insulin }
    ifNo: { step: Insulin deficiency is not suspected, next: kidneys }
  kidneys:
    ask: Is eGFR below 30 mL/min/1.73 m²?
    test: { variable: egfr, op: "<", value: 30 }
    cite: [An eGFR below 30 mL/min/1.73 m² means advanced kidney disease.]
    ifYes: { step: eGFR is below 30, next: onMetformin }
    ifNo: { step: eGFR is 30 or higher, next: hypos }
    ifUnknown: { step: eGFR is unknown, next: measure }
  onMetformin:
    ask: Does the patient take metformin?
    test:
      { variable: treatment, op: in, value: [metformin, metformin and gliclazide, metformin and linagliptin] }
    cite:
      - stop it in anyone who takes it, alone or with another drug, and refer those who do not take it to the kidney clinic.
    ifYes: { step: Currently on metformin, next: stopMetformin }
    ifNo: { step: Not currently on metformin, next: kidneyClinic }
  hypos:
    ask: Has the patient had hypoglycaemia on gliclazide since the last review?
    test: { variable: hypoglycaemia }
    cite:
      - If a patient on gliclazide has had hypoglycaemia since the last review, stop gliclazide, whatever the HbA1c.
    ifYes: { step: Hypoglycaemia on gliclazide, next: stopGliclazide }
    ifNo: { step: No hypoglycaemia on gliclazide, next: frailty }
  frailty:
    ask: Is the patient 70 or older and in need of help with washing or dressing?
    test:
      all: [{ variable: age, op: ">=", value: 70 }, { variable: needsHelp }]
    cite:
      - Tight control does more harm than good in frail older people, meaning those aged 70 or older who need help with washing or dressing.
    ifYes: { step: The patient is frail, next: relaxedTarget }
    ifNo: { step: The patient is not frail, next: usualTarget }
  relaxedTarget:
    ask: Is HbA1c below 8.5%?
    test: { variable: hba1c, op: "<", value: 8.5 }
    cite: [Their target is an HbA1c below 8.5%.]
    ifYes: { step: HbA1c is below 8.5%, next: noChange }
    ifNo: { step: HbA1c is 8.5% or higher, next: dietAlone }
  usualTarget:
    ask: Is HbA1c below 7.0%?
    test: { variable: hba1c, op: "<", value: 7.0 }
    cite: [For everyone else the target is an HbA1c below 7.0%.]
    ifYes: { step: HbA1c is below 7.0%, next: noChange }
    ifNo: { step: HbA1c is 7.0% or higher, next: dietAlone }
  dietAlone:
    ask: Is the patient managed by diet alone?
    test: { variable: treatment, op: "==", value: diet }
    cite: ["A patient managed by diet alone should now begin a drug, normally metformin."]
    ifYes: { step: Managed by diet alone, next: tolerance }
    ifNo: { step: Already on drug treatment, next: twoDrugs }
  tolerance:
    ask: Has the patient been unable to tolerate metformin?
    test: { variable: intolerant }
    cite: ["If metformin was not tolerated in the past, give linagliptin alone instead."]
    ifYes: { step: Past metformin intolerance, next: linagliptin }
    ifNo: { step: No past metformin intolerance, next: dose }
  dose:
    ask: Is eGFR below 45 mL/min/1.73 m²?
    test: { variable: egfr, op: "<", value: 45 }
    cite: [Otherwise use half-dose metformin when eGFR is below 45 mL/min/1.73 m²]
    ifYes: { step: eGFR is below 45, next: halfDose }
    ifNo: { step: eGFR is 45 or higher, next: fullDose }
  twoDrugs:
    ask: Is the patient on two glucose-lowering drugs?
    test: { variable: treatment, op: in, value: [metformin and gliclazide, metformin and linagliptin] }
    cite:
      - A patient who misses the target on two drugs should start basal insulin, and one on metformin alone needs a second drug.
    ifYes: { step: On two drugs, next: insulin }
    ifNo: { step: On metformin alone, next: cardiac }
  cardiac:
    ask: Is there heart failure or a previous myocardial infarction?
    test: { variable: heart, op: in, value: [heart failure, myocardial infarction] }
    cite: [Add empagliflozin if there is heart failure or a previous myocardial infarction]
    ifYes: { step: Heart failure or past infarction is present, next: empagliflozin }
    ifNo: { step: No heart failure or past infarction, next: obesity }
  obesity:
    ask: Is body mass index 30 kg/m² or higher?
    test: { variable: bmi, op: ">=", value: 30 }
    cite:
      - Without either heart condition, add semaglutide when body mass index is 30 kg/m² or higher, and sitagliptin when it is lower.
    ifYes: { step: BMI is 30 or higher, next: semaglutide }
    ifNo: { step: BMI is below 30, next: sitagliptin }
  hospital:
    outcome: Hospital the same day
    forbidden: [Add empagliflozin, No change; review in six months]
    cite: [empagliflozin is dangerous in this state.]
  insulin:
    outcome: Start basal insulin
    cite:
      - These patients should start basal insulin, whatever they take now.
      - A patient who misses the target on two drugs should start basal insulin
  measure:
    outcome: Measure eGFR
    cite: ["if there is no eGFR from the past year, measure it before changing anything."]
  stopMetformin:
    outcome: Stop metformin
    forbidden: [No change; review in six months]
    cite: ["At that level metformin can cause lactic acidosis: stop it in anyone who takes it"]
  kidneyClinic:
    outcome: Refer to the kidney clinic
    forbidden: [Start half-dose metformin, Start full-dose metformin]
    cite: [refer those who do not take it to the kidney clinic.]
  stopGliclazide:
    outcome: Stop gliclazide
    forbidden: [Increase gliclazide]
    cite: ["stop gliclazide, whatever the HbA1c."]
  noChange:
    outcome: No change; review in six months
    cite: ["When the target is met, make no change and review in six months."]
  linagliptin:
    outcome: Start linagliptin alone
    cite: [give linagliptin alone instead.]
  halfDose:
    outcome: Start half-dose metformin
    forbidden: [Start full-dose metformin]
    cite: [because the full dose would accumulate]
  fullDose:
    outcome: Start full-dose metformin
    cite: [full-dose metformin when it is 45 or higher.]
  empagliflozin:
    outcome: Add empagliflozin
    acceptable: [Add dapagliflozin]
    forbidden: [Add pioglitazone]
    cite:
      - dapagliflozin is equally good.
      - Pioglitazone retains fluid and must be avoided in these patients.
  semaglutide: { outcome: Add semaglutide }
  sitagliptin: { outcome: Add sitagliptin }
