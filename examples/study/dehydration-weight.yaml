# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: "Diarrhoea in children: fluids by weight (example)"
question: How should this child with diarrhoea be given fluids?
decision: fluids in childhood diarrhoea
guideline: dehydration-weight.md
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
root: lost
nodes:
  lost:
    ask: Is weight loss 5% or more?
    test: { variable: weightLoss, op: ">=", value: 5 }
    cite:
      - A child who has lost 5% or more of body weight is dehydrated.
    ifYes: { step: Weight loss is 5% or more, next: coldDry }
    ifNo: { step: Weight loss is below 5%, next: cold }
  coldDry:
    ask: Are the hands cold?
    test: { variable: cold }
    cite:
      - Give intravenous saline to a dehydrated child with cold hands, which show poor circulation.
    ifYes: { step: Circulation is poor, next: vein }
    ifNo: { step: Circulation is good, next: vomitingDry }
  vomitingDry:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - With warm hands, ask about vomiting.
    ifYes: { step: Vomiting is present, next: feverDry }
    ifNo: { step: Vomiting is absent, next: infantDry }
  feverDry:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite:
      - Give a vomiting child salts by tube, or intravenous saline if there is a fever of 38 °C or more.
    ifYes: { step: Fever is present, next: vein }
    ifNo: { step: Fever is absent, next: tube }
  infantDry:
    ask: Is the child under 24 months old?
    test: { variable: months, op: <, value: 24 }
    cite:
      - Without vomiting give salts by mouth, or by tube under 24 months of age.
    ifYes: { step: Age is under 24 months, next: tube }
    ifNo: { step: Age is 24 months or over, next: mouth }
  cold:
    ask: Are the hands cold?
    test: { variable: cold }
    cite:
      - Cold hands matter even when little weight has been lost.
    ifYes: { step: Circulation is poor, next: vomitingCold }
    ifNo: { step: Circulation is good, next: bloody }
  vomitingCold:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - Give a child with cold hands salts by mouth, or by tube if there is vomiting.
    ifYes: { step: Vomiting is present, next: tube }
    ifNo: { step: Vomiting is absent, next: mouth }
  bloody:
    ask: Are the stools bloody?
    test: { variable: stool, op: ==, value: bloody }
    cite:
      - Give a child with warm hands salts by mouth if the stools are bloody, which shows dysentery.
    ifYes: { step: Dysentery is present, next: mouth }
    ifNo: { step: Dysentery is absent, next: fever }
  fever:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite:
      - For the rest, look for a fever of 38 °C or more, and give usual drinks if there is none.
    ifYes: { step: Fever is present, next: infant }
    ifNo: { step: Fever is absent, next: drinks }
  infant:
    ask: Is the child under 24 months old?
    test: { variable: months, op: <, value: 24 }
    cite:
      - With a fever give salts by mouth under 24 months of age, and usual drinks after that.
    ifYes: { step: Age is under 24 months, next: mouth }
    ifNo: { step: Age is 24 months or over, next: drinks }
  vein: { outcome: Intravenous saline }
  tube: { outcome: Rehydration salts by tube }
  mouth: { outcome: Rehydration salts by mouth }
  drinks: { outcome: Usual drinks only }
