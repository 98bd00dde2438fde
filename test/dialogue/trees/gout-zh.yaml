# 测试数据，不构成医疗建议。
format: 1
title: 痛风的降尿酸治疗
variables:
  age: { label: 年龄, unit: 岁, range: [20, 85] }
  acute: { label: 关节红肿疼痛 }
  urate: { label: 血尿酸, unit: μmol/L, range: [300, 700] }
  attacks: { label: 过去一年痛风发作次数, unit: 次, range: [0, 8] }
  tophi: { label: 痛风石 }
  stones: { label: 肾结石 }
  egfr: { label: eGFR, unit: mL/min/1.73 m², range: [15, 110] }
  alt: { label: 谷丙转氨酶, unit: U/L, range: [10, 200] }
  gene: { label: HLA-B*5801基因, values: [阳性, 阴性] }
  ulcer: { label: 消化性溃疡病史 }
  diuretic: { label: 服用利尿剂 }
  drug: { label: 降尿酸药物, values: [无, 别嘌醇, 非布司他, 苯溴马隆] }
  drinks: { label: 饮酒 }
root: flare
nodes:
  flare:
    ask: 目前是否有关节红肿疼痛？
    test: { variable: acute }
    ifYes: { step: 处于急性发作期, next: relieve }
    ifNo: { step: 不在急性发作期, next: indication }
  indication:
    ask: 是否每年发作2次及以上，或有痛风石或肾结石？
    test: { any: [{ variable: attacks, op: ">=", value: 2 }, { variable: tophi }, { variable: stones }] }
    ifYes: { step: 有降尿酸指征, next: target }
    ifNo: { step: 无降尿酸指征, next: lifestyle }
  target:
    ask: 血尿酸是否低于360 μmol/L？
    test: { variable: urate, op: "<", value: 360 }
    ifYes: { step: 血尿酸已达标, next: lifestyle }
    ifNo: { step: 血尿酸未达标, next: allele }
  allele:
    ask: HLA-B*5801基因是否阳性？
    test: { variable: gene, op: "==", value: 阳性 }
    ifYes: { step: 基因阳性, next: febuxostat }
    ifNo: { step: 基因阴性, next: allopurinol }
  relieve: { outcome: 抗炎止痛 }
  lifestyle: { outcome: 维持现状并调整生活方式 }
  febuxostat: { outcome: 非布司他 }
  allopurinol: { outcome: 别嘌醇 }
