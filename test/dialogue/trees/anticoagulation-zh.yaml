# 测试数据，不构成医疗建议。
format: 1
title: 心房颤动的抗凝治疗
variables:
  sex: { label: 性别, values: [男, 女] }
  age: { label: 年龄, unit: 岁, range: [40, 92] }
  valve: { label: 机械瓣膜置换史 }
  bleeding: { label: 活动性出血 }
  platelets: { label: 血小板计数, unit: ×10^9/L, range: [20, 350] }
  stroke: { label: 既往卒中 }
  hypertension: { label: 高血压 }
  failure: { label: 心力衰竭 }
  clearance: { label: 肌酐清除率, unit: mL/min, range: [10, 110] }
  weight: { label: 体重, unit: kg, range: [40, 110] }
  hours: { label: 房颤持续时间, unit: 小时, range: [1, 200] }
  drug: { label: 目前的抗栓药物, values: [无, 阿司匹林, 华法林, 阿司匹林和氯吡格雷] }
root: unsafe
nodes:
  unsafe:
    ask: 是否有活动性出血，或血小板计数低于50×10^9/L？
    test: { any: [{ variable: bleeding }, { variable: platelets, op: "<", value: 50 }] }
    ifYes: { step: 有抗凝禁忌, next: wait }
    ifNo: { step: 无抗凝禁忌, next: valve }
  valve:
    ask: 是否做过机械瓣膜置换？
    test: { variable: valve }
    ifYes: { step: 有机械瓣膜, next: warfarin }
    ifNo: { step: 无机械瓣膜, next: risk }
  risk:
    ask: 年龄75岁及以上、既往卒中、高血压、心力衰竭，是否至少有两项？
    test:
      atLeast: 2
      of:
        [
          { variable: age, op: ">=", value: 75 },
          { variable: stroke },
          { variable: hypertension },
          { variable: failure },
        ]
    ifYes: { step: 卒中危险因素至少两项, next: dose }
    ifNo: { step: 卒中危险因素不足两项, next: onset }
  onset:
    ask: 房颤是否已持续48小时及以上？
    test: { variable: hours, op: ">=", value: 48 }
    ifYes: { step: 持续48小时及以上, next: full }
    ifNo: { step: 持续不足48小时, next: convert }
  dose:
    ask: 肌酐清除率是否低于50 mL/min，或体重不超过60 kg？
    test: { any: [{ variable: clearance, op: "<", value: 50 }, { variable: weight, op: "<=", value: 60 }] }
    ifYes: { step: 需要减量, next: reduced }
    ifNo: { step: 无需减量, next: full }
  wait: { outcome: 暂缓抗凝 }
  warfarin: { outcome: 华法林 }
  convert: { outcome: 复律 }
  reduced: { outcome: 减量艾多沙班 }
  full: { outcome: 足量艾多沙班 }
