# 测试数据，不构成医疗建议。
format: 1
title: 甲状腺结节的评估
variables:
  sex: { label: 性别, values: [男, 女] }
  age: { label: 年龄, unit: 岁, range: [18, 80] }
  tsh: { label: 促甲状腺激素, unit: mIU/L, range: [0.1, 12], step: 0.1 }
  size: { label: 结节最大直径, unit: mm, range: [3, 50] }
  echo: { label: 结节回声, values: [低回声, 等回声, 高回声] }
  calcified: { label: 微钙化 }
  nodes: { label: 颈部淋巴结肿大 }
  hoarse: { label: 声音嘶哑 }
  swallow: { label: 吞咽困难 }
  radiation: { label: 头颈部放疗史 }
  family: { label: 甲状腺癌家族史 }
  needle: { label: 细针穿刺结果, values: [良性, 恶性, 不典型] }
root: hot
nodes:
  hot:
    ask: 促甲状腺激素是否低于0.4 mIU/L？
    test: { variable: tsh, op: "<", value: 0.4 }
    ifYes: { step: TSH降低, next: scan }
    ifNo: { step: TSH不低, next: risk }
  risk:
    ask: 是否有微钙化、颈部淋巴结肿大或声音嘶哑？
    test: { any: [{ variable: calcified }, { variable: nodes }, { variable: hoarse }] }
    ifYes: { step: 有可疑恶性征象, next: large }
    ifNo: { step: 无可疑恶性征象, next: watch }
  large:
    ask: 结节最大直径是否达到10 mm？
    test: { variable: size, op: ">=", value: 10 }
    ifYes: { step: 结节直径达到10 mm, next: biopsy }
    ifNo: { step: 结节直径不足10 mm, next: watch }
  scan: { outcome: 核素显像 }
  biopsy: { outcome: 穿刺或按穿刺结果处理 }
  watch: { outcome: 半年后复查超声 }
