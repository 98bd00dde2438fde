# 本文件是为演示 guidepath 而编写的示例，不构成医疗建议。
format: 1
title: 成人社区获得性肺炎的初始处理（示例）
question: 该成人患者因发热、咳嗽就诊，疑似肺炎。下一步应如何处理？
guideline: pneumonia-zh.md
variables:
  sex:
    label: 性别
    values: [男, 女]
    say: ["{value}性，{age}岁", "患者{value}，{age}岁"]
  age:
    label: 年龄
    unit: 岁
    range: [22, 86]
    say: ["患者为{value}岁{sex}性", "{sex}性患者，{value}岁"]
  pregnant:
    label: 妊娠
    when:
      all:
        - { variable: sex, op: "==", value: 女 }
        - { variable: age, op: "<=", value: 45 }
    say:
      yes: [现孕24周, 已怀孕五个月]
      no: [尿妊娠试验阴性, 今日血hCG阴性]
  spo2:
    label: 血氧饱和度
    unit: "%"
    range: [82, 98]
    say: ["未吸氧时血氧饱和度{value}%", "呼吸空气时指脉氧为{value}%"]
  sbp:
    label: 收缩压
    unit: mmHg
    range: [80, 150]
    say: ["收缩压{value} mmHg", "测得收缩压为{value} mmHg"]
  clammy:
    label: 四肢湿冷
    when: { variable: sbp, op: "<", value: 90 }
    say:
      yes: [手足冰凉，皮肤潮湿, 肢端发凉并出冷汗]
      no: [四肢温暖干燥, 手足温暖，末梢循环良好]
  xray:
    label: 胸片
    values: [单叶, 多叶, 正常]
    say:
      单叶: [胸片仅见右下叶斑片状浸润, 胸片示左下叶实变，其余肺野清晰]
      多叶: [胸片示双下肺斑片状浸润, 胸片示右肺中叶及下叶实变]
      正常: [胸片示双肺野清晰, 胸片未见异常]
      unknown: [还没有做过肺部影像检查, 本次发病后尚未拍片]
  confusion:
    label: 新发意识障碍
    say:
      yes: [今晨起答非所问, 昨夜起分不清时间和地点]
      no: [神志清楚, 对答切题，定向力正常]
  rate:
    label: 呼吸频率
    unit: 次/分
    range: [16, 33]
    say: ["呼吸{value}次/分", "呼吸频率为每分钟{value}次"]
  urea:
    label: 血尿素
    unit: mmol/L
    range: [3.2, 11.5]
    step: 0.1
    say: ["血尿素{value} mmol/L", "生化检查示尿素{value} mmol/L"]
  oral:
    label: 口服药物的能力
    say:
      yes: [没有呕吐，可自行服药, 吞服药片没有困难]
      no: [反复呕吐，服药即吐, 频繁呕吐，连水也喝不下]
  allergy:
    label: 青霉素过敏史
    say:
      yes: [曾在注射青霉素后出现全身荨麻疹, 既往服用阿莫西林后发生喉头水肿]
      no: [否认药物过敏史, 以往使用青霉素无不良反应]
  history:
    label: 既往病史
    values: [无, 过敏性鼻炎, 糖尿病, 慢性肝病, 支气管扩张]
    say:
      无: [既往体健, 否认慢性病史]
      过敏性鼻炎: [除过敏性鼻炎外无其他病史, 既往仅有过敏性鼻炎]
      糖尿病: [患糖尿病五年，无其他慢性病, 既往仅有2型糖尿病]
      慢性肝病: [患慢性乙型肝炎多年，无其他慢性病, 既往仅有慢性丙型肝炎]
      支气管扩张: [三年前确诊支气管扩张, 因支气管扩张长期在呼吸科随访]
  aspiration:
    label: 发病前误吸
    say:
      yes: [发病前一天进食时剧烈呛咳, 发病前曾将呕吐物呛入气道]
      no: [近期没有呛咳或呛食, 否认食物或呕吐物呛入气道]
  mycoplasma:
    label: 肺炎支原体核酸
    values: [阳性, 阴性]
    say:
      "*": ["咽拭子肺炎支原体核酸{value}", "肺炎支原体PCR回报{value}"]
      unknown: [未做肺炎支原体检测, 支原体核酸标本已送检，尚未回报]
root: critical
nodes:
  critical:
    ask: 血氧饱和度是否低于88%，或收缩压低于90 mmHg且四肢湿冷？
    test:
      any:
        - { variable: spo2, op: "<", value: 88 }
        - all: [{ variable: sbp, op: "<", value: 90 }, { variable: clammy }]
    cite: [未吸氧时血氧饱和度低于88%，或收缩压低于90 mmHg且四肢湿冷，即属危重。]
    ifYes: { step: 符合危重标准, next: icu }
    ifNo: { step: 不符合危重标准, next: pregnancy }
  pregnancy:
    ask: 患者是否妊娠？
    test: { variable: pregnant }
    cite: [对45岁及以下的女性，应先确认是否妊娠。]
    ifYes: { step: 患者已妊娠, next: obstetric }
    ifNo: { step: 患者未妊娠, next: infiltrate }
  infiltrate:
    ask: 胸片是否显示肺部浸润影？
    test: { variable: xray, op: in, value: [单叶, 多叶] }
    cite: [其余患者须有胸片显示肺部浸润影，方可诊断肺炎。]
    ifYes: { step: 胸片有浸润影, next: warning }
    ifNo: { step: 胸片无浸润影, next: notPneumonia }
    ifUnknown: { step: 胸片结果未知, next: takeXray }
  warning:
    ask: 是否有血氧饱和度低于92%、收缩压低于90 mmHg或新发意识障碍？
    test:
      any:
        - { variable: spo2, op: "<", value: 92 }
        - { variable: sbp, op: "<", value: 90 }
        - { variable: confusion }
    cite: [血氧饱和度低于92%、收缩压低于90 mmHg或新发意识障碍，有任何一项即应住院。]
    ifYes: { step: 有警示征象, next: wardAllergy }
    ifNo: { step: 无警示征象, next: risk }
  risk:
    ask: 年龄65岁及以上、呼吸每分钟30次及以上、血尿素高于7.0 mmol/L、多肺叶受累，是否具备至少两项？
    test:
      atLeast: 2
      of:
        - { variable: age, op: ">=", value: 65 }
        - { variable: rate, op: ">=", value: 30 }
        - { variable: urea, op: ">", value: 7.0 }
        - { variable: xray, op: "==", value: 多叶 }
    cite:
      - 没有警示征象时再评估危险因素，包括年龄65岁及以上、呼吸频率每分钟30次及以上、血尿素高于7.0 mmol/L和多肺叶受累，具备至少两项者也应住院。
    ifYes: { step: 危险因素至少两项, next: wardAllergy }
    ifNo: { step: 危险因素不足两项, next: swallowing }
  swallowing:
    ask: 患者能否口服药物？
    test: { variable: oral }
    cite: [危险因素不足两项者，能口服药物则在门诊治疗，不能口服则仍需住院。]
    ifYes: { step: 能口服药物, next: comorbidity }
    ifNo: { step: 不能口服药物, next: wardAllergy }
  wardAllergy:
    ask: 是否对青霉素过敏？
    test: { variable: allergy }
    cite: [住院患者均静脉给药，选药时首先询问过敏史。]
    ifYes: { step: 有青霉素过敏, next: levofloxacin }
    ifNo: { step: 无青霉素过敏, next: bronchiectasis }
  bronchiectasis:
    ask: 是否有支气管扩张？
    test: { variable: history, op: "==", value: 支气管扩张 }
    cite: [不过敏而有支气管扩张者，需覆盖铜绿假单胞菌，选用哌拉西林他唑巴坦。]
    ifYes: { step: 有支气管扩张, next: piperacillin }
    ifNo: { step: 无支气管扩张, next: aspirated }
  aspirated:
    ask: 发病前是否有误吸？
    test: { variable: aspiration }
    cite: [无上述情况但发病前有误吸者，选用氨苄西林舒巴坦。]
    ifYes: { step: 有误吸, next: ampicillin }
    ifNo: { step: 无误吸, next: ceftriaxone }
  comorbidity:
    ask: 是否有糖尿病、慢性肝病或支气管扩张？
    test: { variable: history, op: in, value: [糖尿病, 慢性肝病, 支气管扩张] }
    cite: [门诊选药首先看有无基础疾病，本文仅指糖尿病、慢性肝病和支气管扩张。]
    ifYes: { step: 有基础疾病, next: comorbidAllergy }
    ifNo: { step: 无基础疾病, next: atypical }
  comorbidAllergy:
    ask: 是否对青霉素过敏？
    test: { variable: allergy }
    cite: [有基础疾病者口服阿莫西林克拉维酸，青霉素过敏时改用莫西沙星。]
    ifYes: { step: 有青霉素过敏, next: moxifloxacin }
    ifNo: { step: 无青霉素过敏, next: coAmoxiclav }
  atypical:
    ask: 肺炎支原体核酸是否阳性？
    test: { variable: mycoplasma, op: "==", value: 阳性 }
    cite: [无基础疾病者参考肺炎支原体核酸检测，阳性者口服多西环素，也可选用米诺环素。]
    ifYes: { step: 支原体检测阳性, next: tetracycline }
    ifNo: { step: 支原体检测阴性, next: healthyAllergy }
    ifUnknown: { step: 支原体检测结果未知, next: healthyAllergy }
  healthyAllergy:
    ask: 是否对青霉素过敏？
    test: { variable: allergy }
    cite: [检测阴性或没有结果时不必等待，口服阿莫西林即可，青霉素过敏时改用多西环素。]
    ifYes: { step: 有青霉素过敏, next: doxycycline }
    ifNo: { step: 无青霉素过敏, next: amoxicillin }
  icu:
    outcome: 立即收入重症监护室
    forbidden: [回家观察]
    cite: [危重患者应立即收入重症监护室，不必等待胸片，更不可回家观察。]
  obstetric:
    outcome: 请产科急会诊
    forbidden: [门诊口服多西环素]
    cite: [非危重的孕妇一律先请产科急会诊，再定检查和用药，并禁用多西环素。]
  notPneumonia: { notCovered: true }
  takeXray:
    outcome: 留观并完成胸片检查
    cite: [尚无胸片结果者，先留观并完成胸片检查。]
  levofloxacin:
    outcome: 住院静脉用左氧氟沙星
    forbidden: [住院静脉用哌拉西林他唑巴坦, 住院静脉用氨苄西林舒巴坦]
    cite: [青霉素过敏者一律选用左氧氟沙星，不得使用青霉素类药物。]
  piperacillin:
    outcome: 住院静脉用哌拉西林他唑巴坦
    cite: [需覆盖铜绿假单胞菌，选用哌拉西林他唑巴坦。]
  ampicillin:
    outcome: 住院静脉用氨苄西林舒巴坦
    cite: [发病前有误吸者，选用氨苄西林舒巴坦。]
  ceftriaxone:
    outcome: 住院静脉用头孢曲松加阿奇霉素
    acceptable: [住院静脉用头孢噻肟加阿奇霉素]
    cite: [其余住院患者选用头孢曲松加阿奇霉素，也可用头孢噻肟代替头孢曲松。]
  moxifloxacin:
    outcome: 门诊口服莫西沙星
    forbidden: [门诊口服阿莫西林克拉维酸, 门诊单用阿莫西林]
    cite: [青霉素过敏时改用莫西沙星。]
  coAmoxiclav:
    outcome: 门诊口服阿莫西林克拉维酸
    cite: [有基础疾病者口服阿莫西林克拉维酸]
  tetracycline:
    outcome: 门诊口服多西环素
    acceptable: [门诊口服米诺环素]
    cite: [阳性者口服多西环素，也可选用米诺环素。]
  doxycycline:
    outcome: 门诊口服多西环素
    forbidden: [门诊单用阿莫西林, 门诊口服阿莫西林克拉维酸]
    cite: [青霉素过敏时改用多西环素。]
  amoxicillin:
    outcome: 门诊单用阿莫西林
    cite: [口服阿莫西林即可]
