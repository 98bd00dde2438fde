# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: Preventing migraine (example)
question: What should be done to prevent her migraines?
guideline: migraine.md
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
  depression:
    label: depression
    say:
      yes:
        [
          Feels depressed,
          Sees a therapist for depression,
          Screened positive for depression,
          Records list depression,
          Has a history of depression,
          The notes confirm depression,
        ]
      no:
        [
          Does not feel depressed,
          Denies any depression,
          Screened negative for depression,
          Has never had depression,
          The notes rule out depression,
          No history of depression,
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
  stones:
    label: kidney stones
    say:
      yes:
        [
          Passed a kidney stone last year,
          A scan showed kidney stones,
          Had surgery for a kidney stone,
          Has a history of kidney stones,
          The notes confirm kidney stones,
          Is known to have kidney stones,
        ]
      no:
        [
          Has not passed a kidney stone,
          A scan showed no kidney stones,
          Denies any kidney stones,
          Records show no kidney stones,
          Does not have kidney stones,
          Has never had kidney stones,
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
root: pregnant
nodes:
  pregnant:
    ask: Is the patient pregnant?
    test: { variable: pregnant }
    cite:
      - Never start topiramate in pregnancy.
    ifYes: { step: The patient is pregnant, next: depressionPregnant }
    ifNo: { step: The patient is not pregnant, next: depression }
  depressionPregnant:
    ask: Does the patient have depression?
    test: { variable: depression }
    cite:
      - Start amitriptyline for a pregnant woman with depression.
    ifYes: { step: Depression is present, next: amitriptyline }
    ifNo: { step: Depression is absent, next: asthmaPregnant }
  asthmaPregnant:
    ask: Does the patient have asthma?
    test: { variable: asthma }
    cite:
      - Without depression start propranolol, but refer her if she has asthma.
    ifYes: { step: Asthma is present, next: refer }
    ifNo: { step: Asthma is absent, next: propranolol }
  depression:
    ask: Does the patient have depression?
    test: { variable: depression }
    cite:
      - Ask first about depression.
    ifYes: { step: Depression is present, next: heartFailure }
    ifNo: { step: Depression is absent, next: asthma }
  heartFailure:
    ask: Does the patient have heart failure?
    test: { variable: heartFailure }
    cite:
      - With depression start amitriptyline, but refer a woman with heart failure.
    ifYes: { step: Heart failure is present, next: refer }
    ifNo: { step: Heart failure is absent, next: amitriptyline }
  asthma:
    ask: Does the patient have asthma?
    test: { variable: asthma }
    cite:
      - Without depression, ask about asthma, which rules out propranolol.
    ifYes: { step: Asthma is present, next: stonesAsthma }
    ifNo: { step: Asthma is absent, next: diabetes }
  stonesAsthma:
    ask: Has the patient had kidney stones?
    test: { variable: stones }
    cite:
      - With asthma start topiramate, or amitriptyline if she has had kidney stones.
    ifYes: { step: Stone disease is present, next: amitriptyline }
    ifNo: { step: Stone disease is absent, next: topiramate }
  diabetes:
    ask: Does the patient have diabetes?
    test: { variable: diabetes }
    cite:
      - With neither asthma nor diabetes, start propranolol.
    ifYes: { step: Diabetes is present, next: stones }
    ifNo: { step: Diabetes is absent, next: propranolol }
  stones:
    ask: Has the patient had kidney stones?
    test: { variable: stones }
    cite:
      - With diabetes start topiramate, or propranolol if she has had kidney stones.
    ifYes: { step: Stone disease is present, next: propranolol }
    ifNo: { step: Stone disease is absent, next: topiramate }
  propranolol: { outcome: Start propranolol }
  amitriptyline: { outcome: Start amitriptyline }
  topiramate: { outcome: Start topiramate }
  refer: { outcome: Refer to a neurologist }
