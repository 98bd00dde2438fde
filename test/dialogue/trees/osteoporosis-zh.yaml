# 测试数据，不构成医疗建议。
format: 1
title: 骨质疏松症的药物治疗
variables:
  sex: { label: 性别, values: [男, 女] }
  age: { label: 年龄, unit: 岁, range: [45, 90] }
  menopause: { label: 绝经, when: { variable: sex, op: "==", value: 女 } }
  score: { label: 骨密度T值, range: [-4.5, 1], step: 0.1 }
  fracture: { label: 脆性骨折史 }
  falls: { label: 过去一年跌倒次数, unit: 次, range: [0, 6] }
  steroid: { label: 长期使用糖皮质激素 }
  parent: { label: 父母髋部骨折史 }
  clearance: { label: 肌酐清除率, unit: mL/min, range: [15, 110] }
  calcium: { label: 血钙, unit: mmol/L, range: [1.8, 2.8], step: 0.01 }
  vitamin: { label: 25羟维生素D, unit: ng/mL, range: [5, 60] }
  reflux: { label: 反流性食管炎 }
  drug: { label: 抗骨质疏松药物, values: [无, 阿仑膦酸钠, 地舒单抗] }
root: diagnosis
nodes:
  diagnosis:
    ask: 骨密度T值是否≤-2.5，或有脆性骨折史？
    test: { any: [{ variable: score, op: "<=", value: -2.5 }, { variable: fracture }] }
    ifYes: { step: 符合骨质疏松症的诊断, next: kidney }
    ifNo: { step: 不符合骨质疏松症的诊断, next: basics }
  kidney:
    ask: 肌酐清除率是否低于35 mL/min？
    test: { variable: clearance, op: "<", value: 35 }
    ifYes: { step: 肾功能严重受损, next: denosumab }
    ifNo: { step: 肌酐清除率不低于35 mL/min, next: gullet }
  gullet:
    ask: 是否有反流性食管炎？
    test: { variable: reflux }
    ifYes: { step: 有反流性食管炎, next: infusion }
    ifNo: { step: 无反流性食管炎, next: tablets }
  basics: { outcome: 补充钙剂和维生素D }
  denosumab: { outcome: 地舒单抗 }
  infusion: { outcome: 唑来膦酸 }
  tablets: { outcome: 阿仑膦酸钠 }
