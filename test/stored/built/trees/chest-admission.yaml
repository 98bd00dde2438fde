# Drafted by a model. Edit it freely: `guidepath build` never overwrites an edited file.

format: 1
title: "Adults with chest pain: admission"
question: Where should the patient go?
focus: management
language: en
guideline: ../guidelines/chest.md
variables:
  troponin:
    label: troponin
    unit: ng/L
    range: [ 5, 200 ]
  sweat:
    label: sweating
root: raised
nodes:
  raised:
    ask: Is troponin 50 ng/L or higher?
    test: { variable: troponin, op: ">=", value: 50 }
    cite:
      - Admit a patient whose troponin is 50 ng/L or higher.
    ifYes: { step: Troponin is 50 ng/L or higher, next: admit }
    ifNo: { step: Troponin is below 50 ng/L, next: sweaty }
  sweaty:
    ask: Is there sweating?
    test: { variable: sweat }
    cite:
      - Otherwise, observe for 6 hours if there is sweating, and send the rest home.
    ifYes: { step: Sweating is present, next: observe }
    ifNo: { step: There is no sweating, next: home }
  admit:
    outcome: Admit to the ward
    cite:
      - Admit a patient whose troponin is 50 ng/L or higher.
  observe:
    outcome: Observe for 6 hours
    cite:
      - Otherwise, observe for 6 hours if there is sweating, and send the rest home.
  home:
    outcome: Send home
    cite:
      - Otherwise, observe for 6 hours if there is sweating, and send the rest home.
