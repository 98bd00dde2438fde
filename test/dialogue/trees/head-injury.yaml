# Test data, and no medical advice.
format: 1
title: Imaging after a head injury
variables:
  age: { unit: years, range: [18, 95] }
  gcs: { label: Glasgow Coma Scale score, range: [8, 15] }
  hours: { label: time since the injury, unit: hours, range: [1, 72] }
  fracture: { label: signs of skull fracture }
  seizure: { label: post-traumatic seizure }
  deficit: { label: focal neurological deficit }
  vomits: { label: episodes of vomiting, range: [0, 5] }
  unconscious: { label: loss of consciousness }
  amnesia: { label: duration of amnesia, unit: minutes, range: [0, 120] }
  anticoagulant: { label: anticoagulant treatment }
  mechanism: { label: mechanism of injury, values: [fall, assault, road accident] }
  headache: { label: headache severity, values: [none, mild, moderate, severe] }
root: urgent
nodes:
  urgent:
    ask: Is the GCS below 13, or is there a skull fracture, a seizure or a focal deficit?
    test:
      any:
        [
          { variable: gcs, op: "<", value: 13 },
          { variable: fracture },
          { variable: seizure },
          { variable: deficit },
        ]
    ifYes: { step: A high-risk feature is present, next: now }
    ifNo: { step: No high-risk feature, next: vomiting }
  vomiting:
    ask: Has the patient vomited more than once?
    test: { variable: vomits, op: ">", value: 1 }
    ifYes: { step: Vomited more than once, next: now }
    ifNo: { step: Vomited once at most, next: thinned }
  thinned:
    ask: Is the patient taking an anticoagulant?
    test: { variable: anticoagulant }
    ifYes: { step: On an anticoagulant, next: later }
    ifNo: { step: Not on an anticoagulant, next: home }
  now: { outcome: CT within an hour }
  later: { outcome: CT within eight hours }
  home: { outcome: Home with advice }
