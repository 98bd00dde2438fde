# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: An attack of asthma (example)
question: When should this asthma attack next be reviewed?
tags: [answer-gap]
guideline: asthma-attack.md
variables:
  age:
    label: age
    unit: years
    range: [18, 75]
    say:
      [
        "The patient is {value} years old",
        "A patient aged {value} is seen",
        "This {value}-year-old comes to the clinic",
        "Age at this visit is {value} years",
        "The patient is aged {value}",
        "A {value}-year-old patient attends",
      ]
  saturation:
    label: oxygen saturation
    unit: "%"
    range: [82, 99]
    say:
      [
        "Oxygen saturation is {value}%",
        "The oximeter reads {value}% oxygen",
        "Saturation on air is {value}%",
        "Has an oxygen saturation of {value}%",
        "The nurse records saturation {value}%",
        "Oxygen level measures {value}%",
      ]
  confusion:
    label: confusion
    say:
      yes:
        [
          Is newly confused,
          Seems confused about the date,
          Relatives report confusion,
          There is confusion,
          The nurse notes confusion,
          The doctor finds confusion,
        ]
      no:
        [
          Is not confused,
          "Answers clearly, without confusion",
          Relatives deny any confusion,
          There is no confusion,
          The doctor does not find confusion,
          Examination shows no confusion,
        ]
  speech:
    label: broken speech
    say:
      yes:
        [
          Cannot finish a sentence,
          Speaks in single words,
          Is too breathless to speak,
          Can speak only a word at a time,
          Is unable to speak in sentences,
          Gasps between words,
        ]
      no:
        [
          Can finish a sentence,
          Speaks in full sentences,
          Is able to speak easily,
          Can speak in long sentences,
          Has no trouble speaking,
          Talks easily in sentences,
        ]
  pulse:
    label: pulse
    unit: beats a minute
    range: [70, 155]
    say:
      [
        "Pulse is {value}",
        "Heart rate is {value} a minute",
        "Has a pulse of {value}",
        "The nurse counts a pulse of {value}",
        "Resting pulse was {value} a minute",
        "The monitor shows a heart rate of {value}",
      ]
  admitted:
    label: a recent admission
    say:
      yes:
        [
          Was admitted last month,
          Had a recent hospital stay,
          Records list a recent admission,
          Left hospital three weeks ago,
          Has been admitted twice this year,
          Reports a recent stay in hospital,
        ]
      no:
        [
          Has never been admitted,
          Had no recent hospital stay,
          Records show no admission,
          Has not been in hospital,
          Was not admitted this year,
          Denies any stay in hospital,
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
root: hypoxia
nodes:
  hypoxia:
    ask: Is oxygen saturation below 92%?
    test: { variable: saturation, op: <, value: 92 }
    cite:
      - An attack with oxygen saturation below 92% is at least severe.
    ifYes: { step: Oxygen saturation is low, next: confusion }
    ifNo: { step: Oxygen saturation is adequate, next: speech }
  confusion:
    ask: Is the patient confused?
    test: { variable: confusion }
    cite:
      - With confusion too, it is critical.
    ifYes: { step: "Confusion is present, so critical", next: constant }
    ifNo: { step: Confusion is absent, next: speechLow }
  speechLow:
    ask: Is the patient too breathless to speak in sentences?
    test: { variable: speech }
    cite:
      - Without confusion, it is critical if speech is broken.
    ifYes: { step: "Speech is broken, so critical", next: constant }
    ifNo: { step: Speech is fluent, next: racingLow }
  racingLow:
    ask: Is the pulse 110 or more?
    test: { variable: pulse, op: ">=", value: 110 }
    cite:
      - With fluent speech it is severe, or critical if the pulse is 110 or more.
    ifYes: { step: "The heart rate is fast, so critical", next: constant }
    ifNo: { step: "The heart rate is not fast, so severe", next: hour }
  speech:
    ask: Is the patient too breathless to speak in sentences?
    test: { variable: speech }
    cite:
      - "Listen for broken speech: the patient cannot finish a sentence."
    ifYes: { step: Speech is broken, next: racingBroken }
    ifNo: { step: Speech is fluent, next: admitted }
  racingBroken:
    ask: Is the pulse 110 or more?
    test: { variable: pulse, op: ">=", value: 110 }
    cite:
      - With broken speech the attack is moderate, or severe if the pulse is 110 or more.
    ifYes: { step: "The heart rate is fast, so severe", next: hour }
    ifNo: { step: "The heart rate is not fast, so moderate", next: day }
  admitted:
    ask: Was there a recent admission?
    test: { variable: admitted }
    cite:
      - With fluent speech, ask about a recent admission.
    ifYes: { step: There was a recent admission, next: racingAdmitted }
    ifNo: { step: There was no recent admission, next: racing }
  racingAdmitted:
    ask: Is the pulse 110 or more?
    test: { variable: pulse, op: ">=", value: 110 }
    cite:
      - After one the attack is moderate, or severe if the pulse is 110 or more.
    ifYes: { step: "The heart rate is fast, so severe", next: hour }
    ifNo: { step: "The heart rate is not fast, so moderate", next: day }
  racing:
    ask: Is the pulse 110 or more?
    test: { variable: pulse, op: ">=", value: 110 }
    cite:
      - With no admission, an attack is mild unless the pulse is 110 or more.
    ifYes: { step: The heart rate is fast, next: old }
    ifNo: { step: "The heart rate is not fast, so mild", next: week }
  old:
    ask: Is the patient 65 or older?
    test: { variable: age, op: ">=", value: 65 }
    cite:
      - A fast pulse alone makes it moderate at 65 or older, and leaves it mild before that age.
    ifYes: { step: "Age is 65 or over, so moderate", next: day }
    ifNo: { step: "Age is under 65, so mild", next: week }
  constant:
    outcome: Without leaving the bedside
    cite:
      - Review a critical attack without leaving the bedside.
  hour:
    outcome: Within the hour
    cite:
      - Review a severe attack within the hour.
  day:
    outcome: The next day
    cite:
      - Review a moderate attack the next day.
  week:
    outcome: After a week
    cite:
      - Review a mild attack after a week.
