# Test data, and not medical advice.
format: 1
title: Exacerbation of COPD
variables:
  age: { label: age, unit: years, range: [45, 90] }
  spo2: { label: oxygen saturation, unit: "%", range: [78, 98] }
  ph: { label: arterial pH, range: [7.15, 7.48], step: 0.01 }
  fev1: { label: FEV1, unit: "% predicted", range: [20, 85] }
  purulent: { label: purulent sputum }
  breathless: { label: increased breathlessness }
  oedema: { label: peripheral oedema }
  cyanosis: { label: cyanosis }
  flares: { label: exacerbations in the past year, range: [0, 6] }
  oxygen: { label: home oxygen use }
  crp: { label: CRP, unit: mg/L, range: [1, 200] }
  smoking: { label: smoking status, values: [never, former, current] }
  copes: { label: able to cope at home }
root: acidosis
nodes:
  acidosis:
    ask: Is arterial pH below 7.35?
    test: { variable: ph, op: "<", value: 7.35 }
    ifYes: { step: Acidosis is present, next: ventilate }
    ifNo: { step: No acidosis, next: severe }
  severe:
    ask: Is there cyanosis, peripheral oedema or oxygen saturation below 88%?
    test: { any: [{ variable: cyanosis }, { variable: oedema }, { variable: spo2, op: "<", value: 88 }] }
    ifYes: { step: The exacerbation is severe, next: admit }
    ifNo: { step: The exacerbation is not severe, next: sputum }
  sputum:
    ask: Is the sputum purulent?
    test: { variable: purulent }
    ifYes: { step: Sputum is purulent, next: antibiotic }
    ifNo: { step: Sputum is not purulent, next: steroid }
  ventilate: { outcome: Non-invasive ventilation }
  admit: { outcome: Admit }
  antibiotic: { outcome: Prednisolone and doxycycline }
  steroid: { outcome: Prednisolone }
