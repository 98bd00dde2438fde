# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: Acne (example)
question: How should her acne be treated?
guideline: acne.md
variables:
  age:
    label: age
    unit: years
    range: [18, 40]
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
  spots:
    label: kind of spots
    values: [blackheads, pustules, nodules]
    say:
      [
        "The spots are mostly {value}",
        "Examination shows mainly {value}",
        "Has many {value} on the face",
        "The nurse notes {value}",
        "The skin is dotted with {value}",
        "Is troubled chiefly by {value}",
      ]
  scars:
    label: scarring
    say:
      yes:
        [
          The cheeks are scarred,
          Old spots have left scars,
          Is upset by scars,
          There is scarring,
          The nurse notes scarring,
          The doctor finds scarring,
        ]
      no:
        [
          The cheeks are not scarred,
          Old spots have left no scars,
          The skin heals without scars,
          There is no scarring,
          The doctor does not find scarring,
          Examination shows no scarring,
        ]
  trunk:
    label: spots on the back
    say:
      yes:
        [
          The back is covered too,
          Has spots on the back,
          Spots have spread to the back,
          Examination shows spots on the back,
          The back is also affected,
          Reports spots down the back,
        ]
      no:
        [
          The back is clear,
          Has no spots on the back,
          Spots have not spread to the back,
          Examination shows a clear back,
          The back is not affected,
          Denies spots on the back,
        ]
  eczema:
    label: eczema
    say:
      yes:
        [
          Uses a cream for eczema,
          Has patches of eczema,
          Has had eczema since childhood,
          Has a history of eczema,
          The notes confirm eczema,
          Is known to have eczema,
        ]
      no:
        [
          Denies having eczema,
          Has no patches of eczema,
          Is free of eczema,
          Records show no eczema,
          Does not have eczema,
          Has never had eczema,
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
root: pregnant
nodes:
  pregnant:
    ask: Is the patient pregnant?
    test: { variable: pregnant }
    cite:
      - Use neither adapalene nor lymecycline in pregnancy.
    ifYes: { step: The patient is pregnant, next: nodulesPregnant }
    ifNo: { step: The patient is not pregnant, next: nodules }
  nodulesPregnant:
    ask: Are the spots nodules?
    test: { variable: spots, op: ==, value: nodules }
    cite:
      - Refer a pregnant woman who has nodules.
    ifYes: { step: The acne is nodular, next: refer }
    ifNo: { step: The acne is not nodular, next: scarsPregnant }
  scarsPregnant:
    ask: Is there scarring?
    test: { variable: scars }
    cite:
      - For her other spots apply azelaic acid, but refer her if there is scarring.
    ifYes: { step: Scarring is present, next: refer }
    ifNo: { step: Scarring is absent, next: azelaic }
  nodules:
    ask: Are the spots nodules?
    test: { variable: spots, op: ==, value: nodules }
    cite:
      - Look first for nodules.
    ifYes: { step: The acne is nodular, next: scars }
    ifNo: { step: The acne is not nodular, next: pustules }
  scars:
    ask: Is there scarring?
    test: { variable: scars }
    cite:
      - Treat nodules with lymecycline, but refer a woman who also has scarring.
    ifYes: { step: Scarring is present, next: refer }
    ifNo: { step: Scarring is absent, next: lymecycline }
  pustules:
    ask: Are the spots pustules?
    test: { variable: spots, op: ==, value: pustules }
    cite:
      - Of the other spots, pustules are inflamed and blackheads are not.
    ifYes: { step: The acne is inflamed, next: trunk }
    ifNo: { step: The acne is not inflamed, next: eczema }
  trunk:
    ask: Is the back involved?
    test: { variable: trunk }
    cite:
      - Give lymecycline for pustules when the back is involved.
    ifYes: { step: The trunk is involved, next: lymecycline }
    ifNo: { step: The trunk is not involved, next: eczemaInflamed }
  eczemaInflamed:
    ask: Does the patient have eczema?
    test: { variable: eczema }
    cite:
      - For pustules on the face alone apply adapalene, or azelaic acid if she has eczema.
    ifYes: { step: Eczema is present, next: azelaic }
    ifNo: { step: Eczema is absent, next: adapalene }
  eczema:
    ask: Does the patient have eczema?
    test: { variable: eczema }
    cite:
      - For blackheads, apply azelaic acid if she has eczema.
    ifYes: { step: Eczema is present, next: azelaic }
    ifNo: { step: Eczema is absent, next: scarsMild }
  scarsMild:
    ask: Is there scarring?
    test: { variable: scars }
    cite:
      - For blackheads without eczema apply adapalene, but give lymecycline if there is scarring.
    ifYes: { step: Scarring is present, next: lymecycline }
    ifNo: { step: Scarring is absent, next: adapalene }
  adapalene: { outcome: Apply adapalene }
  azelaic: { outcome: Apply azelaic acid }
  lymecycline: { outcome: Give lymecycline }
  refer: { outcome: Refer to a dermatologist }
