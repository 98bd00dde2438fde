# Test data, and not medical advice.
format: 1
title: Adjusting treatment in chronic heart failure
variables:
  age: { label: age, unit: years, range: [40, 92] }
  ef: { label: left ventricular ejection fraction, unit: "%", range: [15, 65] }
  nyha: { label: NYHA class, values: [1, 2, 3, 4] }
  oedema: { label: ankle swelling }
  gain: { label: weight gain in the past week, unit: kg, range: [0, 6], step: 0.5 }
  sbp: { label: systolic blood pressure, unit: mmHg, range: [80, 170] }
  pulse: { label: resting heart rate, unit: bpm, range: [45, 120] }
  rhythm: { label: heart rhythm, values: [sinus rhythm, atrial fibrillation] }
  potassium: { label: potassium, unit: mmol/L, range: [3.2, 6], step: 0.1 }
  bnp: { label: NT-proBNP, unit: ng/L, range: [100, 6000], step: 50 }
  blocker: { label: takes a beta blocker }
  angioedema: { label: history of angioedema }
  admitted: { label: hospital admission in the past 6 months }
root: wet
nodes:
  wet:
    ask: Is there ankle swelling or a weight gain of more than 2 kg in a week?
    test: { any: [{ variable: oedema }, { variable: gain, op: ">", value: 2 }] }
    ifYes: { step: Fluid overload is present, next: diuretic }
    ifNo: { step: No fluid overload, next: reduced }
  reduced:
    ask: Is the ejection fraction 40% or less?
    test: { variable: ef, op: "<=", value: 40 }
    ifYes: { step: Ejection fraction is reduced, next: treated }
    ifNo: { step: Ejection fraction is above 40%, next: review }
  treated:
    ask: Does the patient take a beta blocker?
    test: { variable: blocker }
    ifYes: { step: On a beta blocker, next: review }
    ifNo: { step: Not on a beta blocker, next: bisoprolol }
  diuretic: { outcome: Increase the diuretic }
  bisoprolol: { outcome: Start bisoprolol }
  review: { outcome: Review in three months }
