# An example written to exercise guidepath. It is not medical advice.
format: 1
title: Acute sore throat (example)
guideline: sore-throat.md
variables:
  stridor:
    label: stridor
    say:
      yes: [Breathing is noisy, There is a harsh sound on breathing in]
      no: [Breathing is quiet, Breath sounds are normal]
  immunosuppressed:
    label: immunosuppression
    say:
      yes: [Is on chemotherapy, Had a kidney transplant]
      no: [Otherwise healthy, Takes no regular drugs]
  days:
    label: duration
    unit: days
    range: [2, 28]
    opens: true
    say: ["Sore throat for {value} days", "The pain began {value} days ago"]
  temperature:
    label: temperature
    unit: °C
    range: [36.2, 39.9]
    step: 0.1
    say: ["Temperature {value} °C", "The thermometer reads {value} °C"]
  cough:
    label: cough
    say:
      yes: [Keeps coughing, Coughs at night]
      no: [Is not coughing, Denies coughing]
  strep:
    label: rapid strep test
    values: [positive, negative]
    say: ["The strep swab came back {value}", "Rapid antigen result: {value}"]
  allergy:
    label: penicillin allergy
    say:
      yes: [Once had hives after penicillin, Reacts to penicillin]
      no: [Tolerates penicillin, Has no known allergies]
root: airway
nodes:
  airway:
    ask: Is there stridor?
    test: { variable: stridor }
    cite: [Send a patient with stridor to the emergency department.]
    ifYes: { step: Stridor is present, next: emergency }
    ifNo: { step: No stridor, next: immunity }
  immunity:
    ask: Is the patient immunosuppressed?
    test: { variable: immunosuppressed }
    cite: [Take a blood count the same day from an immunosuppressed patient.]
    ifYes: { step: Immunosuppressed, next: bloodCount }
    ifNo: { step: Not immunosuppressed, next: duration }
  duration:
    ask: Has it lasted 14 days or more?
    test: { variable: days, op: ">=", value: 14 }
    cite: [Refer to a throat specialist when the sore throat has lasted 14 days or more.]
    ifYes: { step: Lasted 14 days or more, next: refer }
    ifNo: { step: Lasted under 14 days, next: fever }
  fever:
    ask: Is the temperature 38 °C or more?
    test: { variable: temperature, op: ">=", value: 38 }
    cite: [Advise self-care when the temperature is below 38 °C.]
    ifYes: { step: Fever is present, next: viral }
    ifNo: { step: No fever, next: selfCare }
  viral:
    ask: Is there a cough?
    test: { variable: cough }
    cite: ["With a fever of 38 °C or more, a cough points to a virus: advise fluids and paracetamol."]
    ifYes: { step: Cough is present, next: fluids }
    ifNo: { step: No cough, next: swab }
  swab:
    ask: Is the rapid strep test positive?
    test: { variable: strep, op: "==", value: positive }
    cite: ["With a fever and no cough, do a rapid strep test, and send a throat culture if it is negative."]
    ifYes: { step: Strep test is positive, next: allergic }
    ifNo: { step: Strep test is negative, next: culture }
  allergic:
    ask: Is there a penicillin allergy?
    test: { variable: allergy }
    cite:
      - Treat a positive strep test with penicillin, or with azithromycin if the patient has a penicillin allergy.
    ifYes: { step: Penicillin allergy is present, next: azithromycin }
    ifNo: { step: No penicillin allergy, next: penicillin }
  emergency: { outcome: Emergency department, forbidden: [Self-care] }
  bloodCount: { outcome: Same-day blood count }
  refer: { outcome: Refer to a specialist }
  selfCare: { outcome: Self-care }
  fluids: { outcome: Fluids and paracetamol }
  culture: { outcome: Throat culture }
  penicillin: { outcome: Give penicillin }
  azithromycin:
    outcome: Give azithromycin
    forbidden: [Give penicillin]
    cite: [Never give penicillin to a patient with a penicillin allergy.]
