# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: Iron deficiency anaemia (example)
question: What is the first step for this anaemia?
guideline: anaemia.md
variables:
  age:
    label: age
    unit: years
    range: [18, 85]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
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
  chestPain:
    label: chest pain
    say:
      yes:
        [
          The chest hurts on walking,
          Feels pain in the chest,
          Is troubled by chest pain,
          Complains of chest pain,
          Describes chest pain,
          Has had chest pain today,
        ]
      no:
        [
          The chest does not hurt,
          Feels no pain in the chest,
          Is free of chest pain,
          Reports no chest pain,
          Does not report chest pain,
          Denies chest pain,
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
  coeliac:
    label: coeliac disease
    say:
      yes:
        [
          Avoids gluten for coeliac disease,
          A biopsy confirmed coeliac disease,
          The coeliac test is positive,
          Has a history of coeliac disease,
          The notes confirm coeliac disease,
          Is known to have coeliac disease,
        ]
      no:
        [
          Denies having coeliac disease,
          A biopsy showed no coeliac disease,
          The coeliac test is negative,
          Records show no coeliac disease,
          Does not have coeliac disease,
          Has never had coeliac disease,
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
root: lowHb
nodes:
  lowHb:
    ask: Is haemoglobin below 80 g/L?
    test: { variable: haemoglobin, op: <, value: 80 }
    cite:
      - Anaemia is severe when haemoglobin is below 80 g/L.
    ifYes: { step: Haemoglobin is below 80, next: chestPain }
    ifNo: { step: Haemoglobin is 80 or more, next: fifty }
  chestPain:
    ask: Is there chest pain?
    test: { variable: chestPain }
    cite:
      - Transfuse a severely anaemic patient who has chest pain.
    ifYes: { step: Chest pain is present, next: transfuse }
    ifNo: { step: Chest pain is absent, next: bleedingSevere }
  bleedingSevere:
    ask: Is there rectal bleeding?
    test: { variable: bleeding }
    cite:
      - Without chest pain, transfuse if there is rectal bleeding.
    ifYes: { step: Rectal bleeding is present, next: transfuse }
    ifNo: { step: Rectal bleeding is absent, next: heartFailure }
  heartFailure:
    ask: Does the patient have heart failure?
    test: { variable: heartFailure }
    cite:
      - With neither, give intravenous iron, but transfuse a patient with heart failure.
    ifYes: { step: Heart failure is present, next: transfuse }
    ifNo: { step: Heart failure is absent, next: infusion }
  fifty:
    ask: Is the patient 50 or older?
    test: { variable: age, op: ">=", value: 50 }
    cite:
      - Bowel cancer is the main concern in a patient aged 50 or older.
    ifYes: { step: Age is 50 or over, next: bleedingOlder }
    ifNo: { step: Age is under 50, next: bleeding }
  bleedingOlder:
    ask: Is there rectal bleeding?
    test: { variable: bleeding }
    cite:
      - Arrange a colonoscopy for an older patient with rectal bleeding.
    ifYes: { step: Rectal bleeding is present, next: colonoscopy }
    ifNo: { step: Rectal bleeding is absent, next: coeliacOlder }
  coeliacOlder:
    ask: Does the patient have coeliac disease?
    test: { variable: coeliac }
    cite:
      - Without bleeding, arrange one too unless coeliac disease explains the anaemia.
    ifYes: { step: Coeliac disease is present, next: heartFailureMild }
    ifNo: { step: Coeliac disease is absent, next: colonoscopy }
  heartFailureMild:
    ask: Does the patient have heart failure?
    test: { variable: heartFailure }
    cite:
      - Give an older coeliac patient iron tablets, or intravenous iron if there is heart failure.
    ifYes: { step: Heart failure is present, next: infusion }
    ifNo: { step: Heart failure is absent, next: tablets }
  bleeding:
    ask: Is there rectal bleeding?
    test: { variable: bleeding }
    cite:
      - Arrange a colonoscopy for a younger patient only if there is rectal bleeding.
    ifYes: { step: Rectal bleeding is present, next: colonoscopy }
    ifNo: { step: Rectal bleeding is absent, next: coeliac }
  coeliac:
    ask: Does the patient have coeliac disease?
    test: { variable: coeliac }
    cite:
      - Give other younger patients iron tablets, or intravenous iron if they have coeliac disease.
    ifYes: { step: Coeliac disease is present, next: infusion }
    ifNo: { step: Coeliac disease is absent, next: tablets }
  transfuse: { outcome: Transfuse red cells }
  infusion: { outcome: Give intravenous iron }
  tablets: { outcome: Give iron tablets }
  colonoscopy: { outcome: Arrange a colonoscopy }
