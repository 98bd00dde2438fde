# A teaching example written to exercise guidepath. It is not medical advice.
format: 1
title: Middle ear infection in children (example)
question: How should this ear infection be managed?
guideline: ear-infection.md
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
  swelling:
    label: swelling behind the ear
    say:
      yes:
        [
          It is swollen behind the ear,
          A swelling pushes the ear forward,
          A parent felt a swelling by the ear,
          Examination shows swelling behind the ear,
          There is swelling behind the ear,
          The nurse notes swelling behind the ear,
        ]
      no:
        [
          It is not swollen behind the ear,
          "The ear lies flat, without swelling",
          A parent felt no swelling by the ear,
          Examination shows no swelling behind the ear,
          The nurse sees no swelling behind the ear,
          No sign of swelling behind the ear,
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
  discharge:
    label: ear discharge
    say:
      yes:
        [
          Pus is draining from the ear,
          The ear is discharging,
          A parent saw discharge from the ear,
          Has obvious ear discharge,
          Examination shows ear discharge,
          There is ear discharge,
        ]
      no:
        [
          No pus is draining from the ear,
          The ear is not discharging,
          A parent saw no discharge from the ear,
          No sign of ear discharge,
          There is no ear discharge,
          The doctor does not find ear discharge,
        ]
  nursery:
    label: nursery
    say:
      yes:
        [
          Goes to nursery,
          Attends a nursery,
          Started nursery this year,
          Spends weekdays at nursery,
          Was at nursery last week,
          Has a nursery place,
        ]
      no:
        [
          Does not go to nursery,
          Attends no nursery,
          Has not started nursery,
          Spends weekdays at home,
          Has never been to nursery,
          Has no nursery place,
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
root: fever
nodes:
  fever:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite:
      - Look for complications in a child with a fever of 38 °C or more.
    ifYes: { step: Fever is present, next: swelling }
    ifNo: { step: Fever is absent, next: swellingCool }
  swelling:
    ask: Is there swelling behind the ear?
    test: { variable: swelling }
    cite:
      - Send a feverish child with swelling behind the ear to hospital.
    ifYes: { step: Mastoid swelling is present, next: hospital }
    ifNo: { step: Mastoid swelling is absent, next: infant }
  infant:
    ask: Is the child under 24 months old?
    test: { variable: months, op: <, value: 24 }
    cite:
      - With no swelling, the care of a feverish child depends on whether the age is under 24 months.
    ifYes: { step: Age is under 24 months, next: vomiting }
    ifNo: { step: Age is 24 months or over, next: dischargeOlder }
  vomiting:
    ask: Is the patient vomiting?
    test: { variable: vomiting }
    cite:
      - Send the younger child to hospital if vomiting, and otherwise give an antibiotic.
    ifYes: { step: Vomiting is present, next: hospital }
    ifNo: { step: Vomiting is absent, next: allergy }
  allergy:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - When an antibiotic is needed, give amoxicillin, or clarithromycin if there is a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: clarithromycin }
    ifNo: { step: Penicillin allergy is absent, next: amoxicillin }
  dischargeOlder:
    ask: Is the ear discharging?
    test: { variable: discharge }
    cite:
      - Give the older child an antibiotic if the ear is discharging, and otherwise give pain relief and wait.
    ifYes: { step: Ear discharge is present, next: allergy }
    ifNo: { step: Ear discharge is absent, next: wait }
  swellingCool:
    ask: Is there swelling behind the ear?
    test: { variable: swelling }
    cite:
      - Send a child with swelling behind the ear to hospital even when there is no fever.
    ifYes: { step: Mastoid swelling is present, next: hospital }
    ifNo: { step: Mastoid swelling is absent, next: discharge }
  discharge:
    ask: Is the ear discharging?
    test: { variable: discharge }
    cite:
      - Give an antibiotic for a discharging ear, and otherwise give pain relief and wait.
    ifYes: { step: Ear discharge is present, next: allergy }
    ifNo: { step: Ear discharge is absent, next: wait }
  hospital: { outcome: Send to hospital }
  amoxicillin: { outcome: Give amoxicillin }
  clarithromycin: { outcome: Give clarithromycin }
  wait: { outcome: Give pain relief and wait }
