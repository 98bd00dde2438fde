# Test data, and not medical advice.
format: 1
title: Low back pain in primary care
variables:
  age: { label: age, unit: years, range: [18, 88] }
  weeks: { label: duration of back pain, unit: weeks, range: [1, 30] }
  score: { label: pain score, range: [0, 10] }
  retention: { label: urinary retention }
  saddle: { label: saddle numbness }
  weakness: { label: leg weakness }
  cancer: { label: history of cancer }
  loss: { label: unexplained weight loss }
  temperature: { label: temperature, unit: °C, range: [36, 40], step: 0.1 }
  trauma: { label: recent trauma }
  steroids: { label: long-term steroid use }
  esr: { label: ESR, unit: mm/h, range: [2, 110] }
  painkiller: { label: current painkiller, values: [none, paracetamol, ibuprofen, codeine] }
  physio: { label: has tried physiotherapy }
root: cord
nodes:
  cord:
    ask: Is there urinary retention, saddle numbness or leg weakness?
    test: { any: [{ variable: retention }, { variable: saddle }, { variable: weakness }] }
    ifYes: { step: Cauda equina syndrome is suspected, next: emergency }
    ifNo: { step: Cauda equina syndrome is not suspected, next: flags }
  flags:
    ask: Is there a history of cancer, unexplained weight loss, or a temperature of 38 °C or more?
    test: { any: [{ variable: cancer }, { variable: loss }, { variable: temperature, op: ">=", value: 38 }] }
    ifYes: { step: A red flag is present, next: scan }
    ifNo: { step: No red flags, next: long }
  long:
    ask: Has the pain lasted more than 6 weeks?
    test: { variable: weeks, op: ">", value: 6 }
    ifYes: { step: Pain for more than 6 weeks, next: refer }
    ifNo: { step: Pain for 6 weeks or less, next: advice }
  emergency: { outcome: Emergency department }
  scan: { outcome: Urgent MRI }
  refer: { outcome: Refer to the spinal service }
  advice: { outcome: Stay active }
