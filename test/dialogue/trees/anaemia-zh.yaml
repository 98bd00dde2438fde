# 测试数据，不构成医疗建议。
format: 1
title: 缺铁性贫血的处理
variables:
  sex: { label: 性别, values: [男, 女] }
  age: { label: 年龄, unit: 岁, range: [18, 85] }
  hb: { label: 血红蛋白, unit: g/L, range: [50, 140] }
  ferritin: { label: 血清铁蛋白, unit: μg/L, range: [2, 200] }
  mcv: { label: 平均红细胞体积, unit: fL, range: [60, 105] }
  breathless: { label: 活动后气短 }
  dizzy: { label: 头晕 }
  periods: { label: 月经过多, when: { variable: sex, op: "==", value: 女 } }
  occult: { label: 粪便隐血试验, values: [阳性, 阴性] }
  gastrectomy: { label: 胃切除手术史 }
  vegetarian: { label: 素食 }
  weeks: { label: 口服铁剂的周数, unit: 周, range: [0, 16] }
  intolerant: { label: 口服铁剂不耐受 }
root: severe
nodes:
  severe:
    ask: 血红蛋白是否低于60 g/L？
    test: { variable: hb, op: "<", value: 60 }
    ifYes: { step: 属于重度贫血, next: transfuse }
    ifNo: { step: 不属于重度贫血, next: iron }
  iron:
    ask: 血清铁蛋白是否低于30 μg/L？
    test: { variable: ferritin, op: "<", value: 30 }
    ifYes: { step: 存在缺铁, next: route }
    ifNo: { step: 不存在缺铁, next: other }
  route:
    ask: 是否有胃切除手术史或口服铁剂不耐受？
    test: { any: [{ variable: gastrectomy }, { variable: intolerant }] }
    ifYes: { step: 不适合口服补铁, next: infusion }
    ifNo: { step: 可以口服补铁, next: tablets }
  transfuse: { outcome: 输血 }
  other: { outcome: 查找其他病因 }
  infusion: { outcome: 静脉补铁 }
  tablets: { outcome: 口服补铁 }
