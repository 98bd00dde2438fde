# Test data, and not medical advice.
format: 1
title: Acute asthma in adults
variables:
  age: { label: age, unit: years, range: [18, 85] }
  flow: { label: peak flow as a share of best, unit: "%", range: [20, 100] }
  spo2: { label: oxygen saturation, unit: "%", range: [84, 100] }
  rate: { label: respiratory rate, unit: breaths/min, range: [12, 40] }
  pulse: { label: heart rate, unit: bpm, range: [60, 150] }
  sentences: { label: able to speak in full sentences }
  silent: { label: silent chest }
  drowsy: { label: drowsiness }
  icu: { label: previous intensive care admission }
  puffs: { label: salbutamol puffs in the past 24 hours, range: [0, 30] }
  preventer: { label: inhaled corticosteroid use }
  alone: { label: lives alone }
  response: { label: response to nebuliser, values: [good, partial, none] }
root: threat
nodes:
  threat:
    ask: Is there a silent chest, drowsiness, or oxygen saturation below 92%?
    test: { any: [{ variable: silent }, { variable: drowsy }, { variable: spo2, op: "<", value: 92 }] }
    ifYes: { step: The attack is life-threatening, next: critical }
    ifNo: { step: The attack is not life-threatening, next: speech }
  speech:
    ask: Can the patient speak in full sentences?
    test: { variable: sentences }
    ifYes: { step: Speaks in full sentences, next: peak }
    ifNo: { step: Cannot complete a sentence, next: admit }
  peak:
    ask: Is peak flow 50% of best or lower?
    test: { variable: flow, op: "<=", value: 50 }
    ifYes: { step: Peak flow is 50% or lower, next: admit }
    ifNo: { step: Peak flow is above 50%, next: responds }
  responds:
    ask: Was the response to the nebuliser good?
    test: { variable: response, op: "==", value: good }
    ifYes: { step: Responded well to the nebuliser, next: home }
    ifNo: { step: Did not respond well, next: admit }
  critical: { outcome: Call intensive care }
  admit: { outcome: Admit }
  home: { outcome: Discharge with prednisolone }
