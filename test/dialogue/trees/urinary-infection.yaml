# Test data, and no medical advice.
format: 1
title: Urinary tract infection in adults
variables:
  sex: { values: [female, male] }
  pregnant: { label: pregnancy, when: { variable: sex, op: "==", value: female } }
  weeks: { label: gestational age, unit: weeks, range: [5, 40], when: { variable: pregnant } }
  flank: { label: flank pain }
  temperature: { unit: °C, range: [36, 40], step: 0.1 }
  pulse: { label: heart rate, unit: beats/min, range: [55, 140] }
  sick: { label: nausea or vomiting }
  dysuria: { label: pain on passing urine }
  catheter: { label: indwelling urinary catheter }
  nitrite: { label: nitrite dipstick, values: [positive, negative] }
  episodes: { label: urinary infections in the past 12 months, range: [0, 6] }
  antibiotics: { label: antibiotic use in the past 3 months }
  stones: { label: history of kidney stones }
  creatinine: { label: serum creatinine, unit: µmol/L, range: [50, 300] }
  sulfa: { label: trimethoprim allergy }
  pain: { label: pain score, range: [0, 10] }
  drinks: { label: able to keep fluids down }
root: upper
nodes:
  upper:
    ask: Is there flank pain, or a temperature of 38 °C or higher?
    test: { any: [{ variable: flank }, { variable: temperature, op: ">=", value: 38 }] }
    ifYes: { step: Upper tract features are present, next: unwell }
    ifNo: { step: No upper tract features, next: recurrent }
  unwell:
    ask: Is the heart rate above 100 beats/min?
    test: { variable: pulse, op: ">", value: 100 }
    ifYes: { step: Tachycardia is present, next: admit }
    ifNo: { step: No tachycardia, next: cefalexin }
  recurrent:
    ask: Have there been 3 or more urinary infections in the past 12 months?
    test: { variable: episodes, op: ">=", value: 3 }
    ifYes: { step: Recurrent infection, next: culture }
    ifNo: { step: Not recurrent, next: treat }
  admit: { outcome: Admit }
  cefalexin: { outcome: Cefalexin }
  culture: { outcome: Urine culture }
  treat: { outcome: Nitrofurantoin }
