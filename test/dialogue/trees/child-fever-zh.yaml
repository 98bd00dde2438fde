# 测试数据，不构成医疗建议。
format: 1
title: 儿童发热的分诊
variables:
  age: { label: 月龄, unit: 个月, range: [1, 60] }
  temperature: { label: 体温, unit: ℃, range: [37, 41], step: 0.1 }
  days: { label: 发热持续时间, unit: 天, range: [1, 10] }
  seizure: { label: 惊厥 }
  neck: { label: 颈部僵硬 }
  rash: { label: 皮疹 }
  vomits: { label: 每天呕吐次数, unit: 次, range: [0, 10] }
  dehydration: { label: 脱水程度, values: [无, 轻度, 中度, 重度] }
  crp: { label: C反应蛋白, unit: mg/L, range: [1, 150] }
root: danger
nodes:
  danger:
    ask: 是否有惊厥或颈部僵硬？
    test: { any: [{ variable: seizure }, { variable: neck }] }
    ifYes: { step: 有危险体征, next: emergency }
    ifNo: { step: 无危险体征, next: young }
  young:
    ask: 是否小于3个月且体温达到38℃？
    test: { all: [{ variable: age, op: "<", value: 3 }, { variable: temperature, op: ">=", value: 38 }] }
    ifYes: { step: 属于小婴儿发热, next: admit }
    ifNo: { step: 不属于小婴儿发热, next: dry }
  dry:
    ask: 是否有中度或重度脱水？
    test: { variable: dehydration, op: in, value: [中度, 重度] }
    ifYes: { step: 有中重度脱水, next: admit }
    ifNo: { step: 无中重度脱水, next: long }
  long:
    ask: 发热是否已持续5天及以上？
    test: { variable: days, op: ">=", value: 5 }
    ifYes: { step: 发热5天及以上, next: tests }
    ifNo: { step: 发热不足5天, next: home }
  emergency: { outcome: 急诊抢救 }
  admit: { outcome: 住院 }
  tests: { outcome: 进一步检查 }
  home: { outcome: 回家观察 }
