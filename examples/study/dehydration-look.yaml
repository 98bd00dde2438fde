# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: "Diarrhoea in children: fluids by appearance (example)"
question: How should this child with diarrhoea be given fluids?
decision: fluids in childhood diarrhoea
guideline: dehydration-look.md
variables:
  months:
    label: age
    unit: months
    range: [3, 60]
    say:
      [
        "The child is {value} months old",
        "A child aged {value} months is seen",
        "This {value}-month-old is brought in",
        "Age at this visit is {value} months",
        "The child is aged {value} months",
        "A {value}-month-old child attends",
      ]
  drowsy:
    label: drowsiness
    say:
      yes:
        [
          Is drowsy,
          Looks drowsy and floppy,
          Is too drowsy to play,
          The doctor finds drowsiness,
          Has obvious drowsiness,
          Examination shows drowsiness,
        ]
      no:
        [
          Is not drowsy,
          "Looks alert, not drowsy",
          Plays without drowsiness,
          The doctor does not find drowsiness,
          Examination shows no drowsiness,
          The nurse sees no drowsiness,
        ]
  sunken:
    label: sunken eyes
    say:
      yes:
        [
          The eyes are sunken,
          Has sunken eyes,
          Examination shows sunken eyes,
          Both eyes look sunken,
          The nurse notes sunken eyes,
          A parent says the eyes seem sunken,
        ]
      no:
        [
          The eyes are not sunken,
          Does not have sunken eyes,
          Examination shows no sunken eyes,
          Both eyes look normal,
          The nurse notes normal eyes,
          A parent says the eyes seem normal,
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
  stool:
    label: stool
    values: [watery, bloody, soft]
    say:
      [
        "Stools are {value}",
        "Is passing {value} stools",
        "Has had {value} stools today",
        "The last stool was {value}",
        "A stool sample looks {value}",
        "Describes the stools as {value}",
      ]
  weightLoss:
    label: weight loss
    unit: "%"
    range: [0.5, 9.5]
    step: 0.1
    say:
      [
        "Weight has fallen by {value}%",
        "Has lost {value}% of body weight",
        "Weight is down {value}%",
        "The scales show a {value}% weight loss",
        "Weight loss comes to {value}%",
        "Weighs {value}% less than last week",
      ]
  cold:
    label: cold hands
    say:
      yes:
        [
          The hands are cold,
          Has cold hands,
          Examination shows cold hands,
          Both hands feel cold,
          The nurse notes cold fingers,
          Hands and feet are cold,
        ]
      no:
        [
          The hands are warm,
          Has warm hands,
          Examination shows warm hands,
          The hands do not feel cold,
          The nurse notes warm fingers,
          Hands and feet are warm,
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
root: drowsy
nodes:
  drowsy:
    ask: Is the child drowsy?
    test: { variable: drowsy }
    cite:
      - A drowsy child cannot be relied on to drink.
    ifYes: { step: Drowsiness is present, next: sunkenDrowsy }
    ifNo: { step: Drowsiness is absent, next: sunken }
  sunkenDrowsy:
    ask: Are the eyes sunken?
    test: { variable: sunken }
    cite:
      - Give intravenous saline to a drowsy child with sunken eyes.
    ifYes: { step: Sunken eyes are present, next: vein }
    ifNo: { step: Sunken eyes are absent, next: vomitingDrowsy }
  vomitingDrowsy:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - Give other drowsy children salts by tube, or intravenous saline if they are vomiting.
    ifYes: { step: Vomiting is present, next: vein }
    ifNo: { step: Vomiting is absent, next: tube }
  sunken:
    ask: Are the eyes sunken?
    test: { variable: sunken }
    cite:
      - In an alert child, sunken eyes show dehydration.
    ifYes: { step: Sunken eyes are present, next: vomitingDry }
    ifNo: { step: Sunken eyes are absent, next: watery }
  vomitingDry:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - Give a dehydrated child salts by mouth unless there is vomiting.
    ifYes: { step: Vomiting is present, next: infantDry }
    ifNo: { step: Vomiting is absent, next: mouth }
  infantDry:
    ask: Is the child under 24 months old?
    test: { variable: months, op: <, value: 24 }
    cite:
      - If there is, give salts by tube, or intravenous saline under 24 months of age.
    ifYes: { step: Age is under 24 months, next: vein }
    ifNo: { step: Age is 24 months or over, next: tube }
  watery:
    ask: Are the stools watery?
    test: { variable: stool, op: ==, value: watery }
    cite:
      - With normal eyes, ask whether the stools are watery.
    ifYes: { step: The diarrhoea is watery, next: infant }
    ifNo: { step: The diarrhoea is not watery, next: vomiting }
  infant:
    ask: Is the child under 24 months old?
    test: { variable: months, op: <, value: 24 }
    cite:
      - For watery stools give salts by mouth under 24 months of age, and usual drinks after that.
    ifYes: { step: Age is under 24 months, next: mouth }
    ifNo: { step: Age is 24 months or over, next: drinks }
  vomiting:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - For other stools give usual drinks, or salts by mouth if there is vomiting.
    ifYes: { step: Vomiting is present, next: mouth }
    ifNo: { step: Vomiting is absent, next: drinks }
  vein: { outcome: Intravenous saline }
  tube: { outcome: Rehydration salts by tube }
  mouth: { outcome: Rehydration salts by mouth }
  drinks: { outcome: Usual drinks only }
