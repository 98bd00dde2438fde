# 测试数据，不构成医疗建议。
format: 1
title: 急性上消化道出血的分诊
variables:
  age: { label: 年龄, unit: 岁, range: [18, 90] }
  hematemesis: { label: 呕血 }
  melena: { label: 黑便 }
  syncope: { label: 晕厥 }
  pulse: { label: 心率, unit: 次/分, range: [55, 140] }
  sbp: { label: 收缩压, unit: mmHg, range: [70, 160] }
  hb: { label: 血红蛋白, unit: g/L, range: [50, 160] }
  inr: { label: INR, range: [0.8, 5], step: 0.1 }
  cirrhosis: { label: 肝硬化 }
  nsaid: { label: 服用非甾体抗炎药 }
  hours: { label: 出血持续时间, unit: 小时, range: [1, 96] }
  pylori: { label: 幽门螺杆菌检测, values: [阳性, 阴性] }
  scope: { label: 胃镜所见, values: [正常, 溃疡, 静脉曲张, 肿瘤] }
root: shock
nodes:
  shock:
    ask: 收缩压是否低于90 mmHg或心率超过120次/分？
    test: { any: [{ variable: sbp, op: "<", value: 90 }, { variable: pulse, op: ">", value: 120 }] }
    ifYes: { step: 血流动力学不稳定, next: resuscitate }
    ifNo: { step: 血流动力学稳定, next: anaemia }
  anaemia:
    ask: 血红蛋白是否低于70 g/L？
    test: { variable: hb, op: "<", value: 70 }
    ifYes: { step: 血红蛋白低于70 g/L, next: transfuse }
    ifNo: { step: 血红蛋白不低于70 g/L, next: liver }
  liver:
    ask: 是否有肝硬化？
    test: { variable: cirrhosis }
    ifYes: { step: 有肝硬化, next: urgent }
    ifNo: { step: 无肝硬化, next: routine }
  resuscitate: { outcome: 液体复苏 }
  transfuse: { outcome: 输血 }
  urgent: { outcome: 12小时内胃镜 }
  routine: { outcome: 24小时内胃镜 }
