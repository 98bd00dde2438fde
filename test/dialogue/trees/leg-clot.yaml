# Test data, and not medical advice.
format: 1
title: Suspected deep vein thrombosis
variables:
  age: { label: age, unit: years, range: [18, 90] }
  breathless: { label: shortness of breath }
  cancer: { label: active cancer }
  surgery: { label: major surgery in the past 12 weeks }
  bedridden: { label: days confined to bed, unit: days, range: [0, 14] }
  calf: { label: difference in calf circumference, unit: cm, range: [0, 6], step: 0.5 }
  tender: { label: calf tenderness }
  previous: { label: previous deep vein thrombosis }
  dimer: { label: D-dimer, unit: ng/mL, range: [100, 2000], step: 10 }
  scan: { label: leg ultrasound, values: [positive, negative] }
  weight: { label: weight, unit: kg, range: [45, 140] }
  pill: { label: oral contraceptive use }
root: lungs
nodes:
  lungs:
    ask: Is the patient short of breath?
    test: { variable: breathless }
    ifYes: { step: Short of breath, next: emergency }
    ifNo: { step: Not short of breath, next: likely }
  likely:
    ask: "Are two or more present: active cancer, recent major surgery, 3 days or more in bed, a calf 3 cm larger, calf tenderness, previous thrombosis?"
    test:
      atLeast: 2
      of:
        - { variable: cancer }
        - { variable: surgery }
        - { variable: bedridden, op: ">=", value: 3 }
        - { variable: calf, op: ">=", value: 3 }
        - { variable: tender }
        - { variable: previous }
    ifYes: { step: Thrombosis is likely, next: imaging }
    ifNo: { step: Thrombosis is unlikely, next: blood }
  blood:
    ask: Is D-dimer 500 ng/mL or higher?
    test: { variable: dimer, op: ">=", value: 500 }
    ifYes: { step: D-dimer is raised, next: imaging }
    ifNo: { step: D-dimer is normal, next: home }
  imaging:
    ask: Is the leg ultrasound positive?
    test: { variable: scan, op: "==", value: positive }
    ifYes: { step: The ultrasound shows a clot, next: treat }
    ifNo: { step: The ultrasound shows no clot, next: home }
  emergency: { outcome: Emergency department }
  treat: { outcome: Start apixaban }
  home: { outcome: Discharge with advice }
