# Model-labelled. The layout is that of first.yaml.
- tree: blood-pressure
  facts:
    {
      sex: woman,
      age: 52,
      sbp: 154,
      dbp: 92,
      drugs: none,
      home: 138,
      smoker: true,
      diabetes: false,
      cholesterol: 5.4,
      aceCough: false,
      potassium: 4.1,
    }
  yes: |
    Was your systolic blood pressure measured in the clinic today 140 mmHg or higher?
    Is your diastolic reading at or above 90 mmHg?
    When we checked it here today, was your top number above 150?
    Is either your systolic pressure ≥ 140 mmHg or your diastolic pressure ≥ 90 mmHg?
    Is the average of your home systolic readings 135 mmHg or more?
    Have you been monitoring your blood pressure at home?
    Does your home systolic average fall in the 135–149 mmHg range?
    Are you under the age of 55?
    Do you smoke cigarettes at the moment?
    Would you describe yourself as a smoker?
    Is your total cholesterol level less than 6 mmol/L?
    Got it. Are you older than 45?
    Is your serum potassium level 4.5 mmol/L or less?
    Do you have diabetes, or are you less than 55 years old?
    Have you had your potassium checked recently?
  no: |
    Is it possible that you are pregnant?
    Is your clinic systolic blood pressure greater than or equal to 180 mmHg?
    Are you currently being treated with any medicines to lower your blood pressure?
    Are you presently using antihypertensive drugs?
    Is your mean home systolic BP at least 150 mmHg?
    Have you ever been told you have diabetes?
    Do you have diabetes (type 1 or type 2)?
    Have you ever experienced a cough caused by an ACE inhibitor?
    In the past, did an ACE inhibitor give you a cough?
    Do you have two or more of the following: being 65 or older, smoking, having diabetes, or a total cholesterol of at least 6.0 mmol/L?
    Have you reached the age of 65?
    Is your blood pressure normal, i.e. below 140/90?
  value: |
    What was your blood pressure reading in the clinic today? => 154.*92
    May I ask your age? => 52
    What's your most recent cholesterol level? => 5.4
  unrelated: |
    Does your husband smoke?
    Is your HDL cholesterol below 1 mmol/L?
    Do you smoke more than 20 cigarettes a day?
    Did you have diabetes during pregnancy?
    Do you exercise regularly?
    Is your night-time systolic average above 120?
- tree: blood-pressure
  vignette: Is prescribed ramipril, amlodipine and indapamide.
  facts:
    {
      sex: man,
      age: 70,
      sbp: 188,
      dbp: 99,
      chestPain: true,
      confusion: false,
      drugs: three,
      missed: 1,
      potassium: 4.8,
    }
  yes: |
    Are you having any chest pain?
    Do you currently have chest pain or new confusion?
    Are you taking three blood pressure-lowering drugs?
    Are you on at least two medications for your hypertension?
    Do you sometimes forget your pills?
    Is your potassium higher than 4.5?
    Is amlodipine one of your medications?
    Does your systolic pressure reach 180 mmHg?
  no: |
    Have you become newly confused?
    Do you miss your blood pressure medication on 2 or more days each week?
    In a typical week, do you skip doses on at least two days?
    Are you taking exactly two antihypertensive drugs?
    Is your most recent serum potassium at or below 4.5 mmol/L?
  value: |
    How many blood pressure medications do you take? => three
    How many days a week do you miss your tablets? => 1
  unrelated: |
    Does the chest pain spread to your arm?
    Do you have blurred vision?
    Are you taking a beta blocker?
- tree: sore-throat
  facts:
    {
      stridor: false,
      immunosuppressed: true,
      days: 5,
      temperature: 38.6,
      cough: true,
      strep: negative,
      allergy: false,
    }
  yes: |
    Are you immunosuppressed?
    Is your immune system weakened by any illness or medication?
    Do you have a condition or take medication that suppresses your immune system?
    Have you had this sore throat for less than two weeks?
    Is your body temperature 38°C or higher?
    Have you got a temperature of 38 degrees or more?
    Do you feel feverish?
    Do you also have a cough?
    Are you coughing at all?
    Did the rapid antigen test for strep come back negative?
    Has a rapid strep test been performed?
    Has the sore throat been present for more than three days?
    Is your temp over 101°F?
  no: |
    Do you have stridor?
    Do you make a high-pitched noise when you breathe in?
    Are you experiencing stridor, that is, noisy breathing?
    Has your sore throat persisted for 14 days or longer?
    Has the throat pain been there for a fortnight or more?
    Is your current temperature below 38 °C?
    Did you test positive on the rapid strep test?
    Was your strep test result positive?
    Do you have a known penicillin allergy?
    Any allergy to penicillin?
    Is your fever higher than 39°C?
    Did your symptoms begin two or more weeks ago?
  value: |
    For how many days have you had a sore throat? => 5
    What is your temperature right now? => 38.6
    What did the rapid strep test show? => negative
  unrelated: |
    Are your tonsils swollen?
    Have you had the cough for more than 3 weeks?
    Was the throat culture positive?
    Is anyone at home coughing?
- tree: type-2-diabetes
  facts:
    {
      ketones: negative,
      hba1c: 9.2,
      thirst: false,
      nocturia: true,
      weightLoss: false,
      egfr: 58,
      treatment: metformin,
      age: 72,
      needsHelp: false,
      heart: heart failure,
      bmi: 32.5,
    }
  yes: |
    Was your urine ketone test negative?
    Is your HbA1c level 7.0% or above?
    Is your latest HbA1c above your target of 7%?
    Do you get up during the night to pass urine?
    Do you have nocturia?
    Do you have an eGFR result from the past year?
    Is your eGFR at least 45 mL/min/1.73m2?
    Are you on metformin at present?
    Is metformin the only diabetes medication you are taking?
    Are you 70 years old or older?
    Are you able to wash and dress independently?
    Do you have heart failure?
    Have you been diagnosed with heart failure or had a previous heart attack?
    Is your BMI 30 kg/m² or more?
    Are you obese (BMI ≥ 30)?
    Are you taking just one glucose-lowering drug?
    Do you have any history of heart disease?
  no: |
    Did your urine test show moderate or large amounts of ketones?
    Do you have moderate-to-large ketonuria?
    Is your HbA1c 10.0% or greater?
    Is your glycated hemoglobin under 8.5 percent?
    Are you experiencing excessive thirst?
    Have you had any unintentional weight loss?
    Do you have at least two of the following symptoms: thirst, urinating at night, or unintended weight loss?
    Is your eGFR lower than 30 mL/min/1.73 m²?
    Are you currently taking gliclazide?
    Do you require help with washing or dressing?
    Does someone have to help you get washed or dressed?
    Do you manage your diabetes with diet only, without medication?
    Are you currently taking two diabetes drugs?
    Have you had a myocardial infarction in the past?
    Do you have atrial fibrillation?
  value: |
    What was your last HbA1c result? => 9.2
    Do you know your eGFR? => 58|Yes
    What treatment are you on for your diabetes? => metformin
    What's your BMI? => 32.5
  unrelated: |
    Do you have numbness in your feet?
    Have you been admitted with heart failure this year?
    Have you gained weight?
    Are your blood ketones above 3 mmol/L?
    Have you taken metformin for over a year?
    Do you need help with shopping?
- tree: leg-clot
  facts:
    {
      age: 61,
      breathless: false,
      cancer: true,
      surgery: false,
      bedridden: 4,
      calf: 3.5,
      tender: true,
      previous: false,
      dimer: 840,
      scan: null,
      weight: 96,
      pill: false,
    }
  yes: |
    Do you have active cancer?
    Do you currently have cancer?
    Do you have an active malignancy?
    Have you been bedridden for 3 days or more?
    Have you been confined to bed for at least three days?
    Have you spent more than 2 days in bed?
    Is the difference in calf circumference 3 cm or more?
    Is one calf at least 3 cm larger than the other?
    Is your calf tender?
    Do you have tenderness in your calf?
    Is your calf tender to the touch?
    Is your D-dimer 500 ng/mL or higher?
    Is your D-dimer elevated?
    Was the D-dimer level above 0.5 mg/L?
    Have you had a D-dimer test?
    Are you over 60 years of age?
    Do you weigh more than 90 kg?
    Is your weight above 200 pounds?
    Do you have at least two of the following: active cancer, calf tenderness, or a previous DVT?
    Do you have cancer or have you had major surgery in the last 12 weeks?
  no: |
    Are you short of breath?
    Are you having any difficulty breathing?
    Do you feel breathless?
    Have you had major surgery within the last 12 weeks?
    Have you undergone a major operation in the past three months?
    Have you had any recent major surgery?
    Have you ever had a DVT before?
    Do you have a history of deep vein thrombosis?
    Have you previously been diagnosed with a deep venous thrombosis?
    Is your D-dimer below 500?
    Has an ultrasound of the leg been done?
    Have you had a leg ultrasound yet?
    Are you taking an oral contraceptive?
    Are you on the contraceptive pill?
    Have you been in bed for over a week?
  unknown: |
    Was the leg ultrasound positive?
    Did the ultrasound show a clot?
  value: |
    What is your D-dimer level? => 840
    How much do you weigh? => 96
    How many days have you been confined to bed? => 4
  unrelated: |
    Has anyone in your family had a DVT?
    Have you been on a long flight recently?
    Is your thigh tender?
    Have you ever had a pulmonary embolism?
    Have you had minor surgery in the past 12 weeks?
    Are you receiving chemotherapy for the cancer?
    Have you lost more than 5 kg?
- tree: leg-clot
  facts:
    {
      age: 29,
      breathless: true,
      cancer: false,
      surgery: true,
      bedridden: 0,
      calf: 1,
      tender: false,
      previous: true,
      dimer: 500,
      scan: positive,
      weight: 58,
      pill: true,
    }
  yes: |
    Have you noticed any shortness of breath?
    Any breathlessness?
    Did you have major surgery during the previous 12 weeks?
    Have you recently had a major operation?
    Have you had a deep vein thrombosis in the past?
    Is there a prior history of DVT?
    Is the D-dimer result at least 500 ng/mL?
    Did the leg ultrasound come back positive?
    Did the ultrasound scan of your leg show a clot?
    Was the ultrasound positive for DVT?
    Do you use oral contraceptives?
    Do you take birth control pills?
    Do you weigh less than 60 kilograms?
    Are you younger than 50?
    Is the calf circumference difference less than 3 cm?
    Are you between 18 and 40 years old?
  no: |
    Do you have any active cancer (treatment ongoing, within 6 months, or palliative)?
    Have you been diagnosed with an active cancer?
    Have you been bedridden recently?
    Were you confined to bed for 3 or more days?
    Is there any calf tenderness on examination?
    Does your calf hurt when pressed?
    Is your D-dimer greater than 500 ng/mL?
    Is your D-dimer normal?
    Was the ultrasound of your leg negative?
    Is the affected calf more than 3 cm bigger than the other one?
    Do you have both shortness of breath and calf tenderness?
    Is your body weight 120 kg or more?
  value: |
    What was the result of your leg ultrasound? => positive
    What is the difference in circumference between your calves? => 1
    Please tell me your age. => 29
  unrelated: |
    Are you short of breath when lying flat?
    Was the previous DVT in the same leg?
    Was the abdominal ultrasound positive?
    Are you on hormone replacement therapy?
- tree: pneumonia-zh
  facts:
    {
      sex: 男,
      age: 71,
      spo2: 90,
      sbp: 118,
      xray: 单叶,
      confusion: true,
      rate: 24,
      urea: 8.4,
      oral: false,
      allergy: false,
      history: 支气管扩张,
      aspiration: true,
      mycoplasma: 阴性,
    }
  yes: |
    您在未吸氧状态下的血氧饱和度是否低于92%？
    您的SpO2是否在88%以上？
    不吸氧的时候，血氧有没有低于92？
    您的收缩压是否不低于90 mmHg？
    您是否已经拍过胸片？
    胸片上是否可见肺部浸润影？
    您的胸部X线检查是否发现浸润性阴影？
    病变是否只累及一个肺叶？
    您是否出现新发意识障碍？
    这两天有没有出现意识模糊的情况？
    您的年龄是否≥65岁？
    您今年有65岁了吗？
    老人家，您过七十了吗？
    您的血尿素水平是否大于7.0 mmol/L？
    抽血查的尿素氮超过7了吗？
    您是否不能口服药物？
    您是否有支气管扩张病史？
    您以前被诊断过支气管扩张吗？
    发病前您是否有过误吸（如进食时呛咳）？
    生病之前吃东西有没有呛到过？
    您是否患有糖尿病、慢性肝病或支气管扩张中的任何一种？
    您的肺炎支原体核酸检测是否为阴性？
    支原体核酸查了吗？
    您是否符合以下至少两项：年龄65岁及以上、呼吸频率30次/分及以上、血尿素高于7.0 mmol/L、多肺叶受累？
    您是否存在血氧饱和度低于92%、收缩压低于90 mmHg或新发意识障碍中的任意一项？
    您的呼吸频率是否低于30次/分？
    您有没有什么慢性病？
  no: |
    您未吸氧时的血氧饱和度是否低于88%？
    您的收缩压是否小于90毫米汞柱？
    血压的高压有没有掉到90以下？
    您目前是否处于妊娠期？
    胸片是否显示多肺叶浸润？
    您的肺部病变是否累及两个或以上肺叶？
    胸片结果是正常的吗？
    您现在头脑清醒吗？
    您的呼吸频率是否≥30次/分？
    您一分钟呼吸有30次以上吗？
    您目前是否能够口服药物？
    药片您能咽得下去吗？
    您是否有青霉素过敏史？
    您用青霉素会过敏吗？
    您对青霉素类药物过敏吗？
    您有糖尿病吗？
    您是否患有慢性肝脏疾病？
    您的肺炎支原体核酸检测结果是否为阳性？
    支原体PCR是阳性的吗？
    您的血氧饱和度是否低于88%，或者收缩压低于90 mmHg且伴四肢湿冷？
  value: |
    请问您多大年龄？ => 71
    您现在的血氧是多少？ => 90
    胸片结果怎么样？ => 单叶
    您的血尿素值是多少？ => 8.4
    您有哪些既往病史？ => 支气管扩张
    请告诉我您的呼吸频率。 => 24
  unrelated: |
    您咳黄痰吗？
    您的白细胞是否高于10？
    您对磺胺类药物过敏吗？
    胸部CT是否显示空洞？
    您的支气管扩张最近加重了吗？
    您的衣原体核酸是阳性吗？
    您最近三个月用过抗生素吗？
    您父亲有支气管扩张吗？
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 32,
      pregnant: true,
      spo2: 96,
      sbp: 86,
      clammy: true,
      xray: null,
      confusion: false,
      rate: 31,
      urea: 4.5,
      oral: true,
      allergy: true,
      history: 无,
      aspiration: false,
      mycoplasma: 阳性,
    }
  yes: |
    您现在怀孕了吗？
    请问您是否处于怀孕状态？
    您是孕妇吗？
    您是否为45岁及以下的女性？
    您的收缩压是否低于90 mmHg，同时伴有四肢湿冷？
    您有没有手脚冰凉、出冷汗？
    您的四肢是否又湿又冷？
    您的血氧饱和度是否达到92%及以上？
    血氧在95%以上吗？
    您每分钟的呼吸次数是否达到30次？
    您的呼吸是不是每分钟超过三十次？
    您可以正常吃药吗？
    您能否经口服药？
    您是否曾对青霉素产生过敏反应？
    打青霉素过敏吗？
    肺炎支原体核酸检测呈阳性吗？
    您的年龄是否小于65周岁？
    您的血尿素是否在7.0 mmol/L以下？
    您意识清楚吗？
    您的收缩压＜90mmHg吗？
    好的，谢谢。下一个问题：您对青霉素过敏吗？
    您平时身体健康，没有基础病，是吗？
  no: |
    您的血氧饱和度是否低于92%？
    您做胸片了吗？
    您是否已有胸片检查结果？
    您有没有新出现的神志改变？
    您是否有意识障碍，比如嗜睡、答非所问？
    您是65岁以上的老年人吗？
    您的血尿素是否＞7 mmol/L？
    您口服药物有困难吗？
    您有支扩吗？
    您是否有糖尿病或慢性肝病？
    您既往有无基础疾病？
    起病前有无误吸史？
    您在发病前是否发生过食物或呕吐物呛入气道？
    支原体检测是阴性吗？
    您是男性吗？
    您的收缩压在90到140之间吗？
    年龄≥65岁、呼吸≥30次/分、血尿素>7 mmol/L这三项中，您是否满足两项或以上？
  unknown: |
    胸片是否显示肺部有浸润影？
    胸片上是多个肺叶受累吗？
  value: |
    您的收缩压是多少？ => 86
    您的支原体核酸结果是什么？ => 阳性
    您的性别是？ => 女
  unrelated: |
    您怀孕超过28周了吗？
    您以前怀过孕吗？
    您在哺乳吗？
    您的体温超过38.5度吗？
    青霉素过敏时有没有休克？
    您能自己走路吗？
    您的孩子有支原体感染吗？
    您是否有胸痛？
- tree: gout-zh
  facts:
    {
      age: 48,
      acute: false,
      urate: 540,
      attacks: 3,
      tophi: true,
      stones: false,
      egfr: 72,
      alt: 35,
      gene: 阴性,
      ulcer: true,
      diuretic: false,
      drug: 无,
      drinks: true,
    }
  yes: |
    您的血尿酸是否高于420 μmol/L？
    您最近一次查的尿酸有没有超过480？
    您的血清尿酸水平是否≥540 μmol/L？
    尿酸是不是在500以上？
    您过去一年痛风发作是否达到2次或以上？
    近一年内痛风发作超过两次吗？
    您每年痛风发作两次以上吗？
    最近12个月里，您的痛风是否至少犯过2次？
    您身上有痛风石吗？
    您是否发现有痛风石形成？
    您是否有痛风石或肾结石？
    您的eGFR是否在60 mL/min/1.73m²以上？
    您的肾小球滤过率是否不低于30？
    您的谷丙转氨酶是否低于40 U/L？
    您的ALT在40以下吗？
    您做过HLA-B*5801基因检测吗？
    您的HLA-B*5801基因检测结果是否为阴性？
    您有消化性溃疡病史吗？
    您以前得过消化性溃疡吗？
    您平时喝酒吗？
    您有饮酒的习惯吗？
    您是否年满40岁？
  no: |
    您目前是否有关节红肿疼痛？
    您现在关节有没有又红又肿又痛？
    您目前是否处于痛风急性发作期？
    您的血尿酸是否已经降到360 μmol/L以下？
    您的血尿酸达标了吗？
    您有没有肾结石？
    您是否患有肾脏结石？
    您的eGFR是否小于30？
    您的HLA-B*5801是否阳性？
    您是否正在服用利尿剂？
    您在吃利尿药吗？
    您目前是否在使用降尿酸药物？
    您在吃别嘌醇吗？
    您是否正在接受降尿酸治疗？
    您的谷丙转氨酶是否超过120 U/L？
    您是否同时有痛风石和肾结石？
    您不喝酒，是吗？
  value: |
    您的血尿酸是多少？ => 540
    过去一年痛风发作了几次？ => 3
    您目前在用什么降尿酸药？ => 无
    您的eGFR数值是多少？ => 72
  unrelated: |
    您有胆结石吗？
    您经常吃海鲜吗？
    您的谷草转氨酶是否高于40？
    您每天喝酒超过半斤吗？
    您的痛风石破溃了吗？
    您过去一个月发作过2次以上吗？
    您家里人有痛风吗？
- tree: gout-zh
  facts:
    {
      age: 66,
      acute: true,
      urate: 350,
      attacks: 1,
      tophi: false,
      stones: true,
      egfr: 28,
      alt: 130,
      gene: null,
      ulcer: false,
      diuretic: true,
      drug: 非布司他,
      drinks: false,
    }
  yes: |
    您现在关节是否红肿、疼痛？
    您的关节目前有红肿疼痛的症状吗？
    这次是痛风急性发作吗？
    您的血尿酸是否低于360 μmol/L？
    您的尿酸控制在360以内了吗？
    血尿酸是否已达标（<360 μmol/L）？
    过去一年里您的痛风发作是否少于2次？
    过去一年您有没有痛风发作？
    您是否被诊断有肾结石？
    检查有没有发现肾结石？
    您的估算肾小球滤过率是否低于30 mL/min/1.73 m²？
    您的eGFR是否介于15至29之间？
    您的谷丙转氨酶（ALT）是否大于120 U/L？
    您的丙氨酸氨基转移酶超过100了吗？
    您目前有没有使用利尿剂（如氢氯噻嗪、呋塞米）？
    您是否在服用非布司他？
    您已经开始吃降尿酸的药了吗？
    您是否有以下任一情况：痛风石、肾结石、每年发作≥2次？
    您的岁数在60岁以上吗？
    您是否滴酒不沾？
  no: |
    您的血尿酸是否≥360 μmol/L？
    您的尿酸高于7 mg/dL吗？
    您最近一年内痛风发作是否≥2次？
    您有没有长痛风石？
    体检时是否发现痛风石？
    您的eGFR有60吗？
    您是否检测过HLA-B*5801基因？
    您既往是否患过消化性溃疡？
    您有胃溃疡或十二指肠溃疡的病史吗？
    您用的降尿酸药是别嘌醇吗？
    您是否在服用苯溴马隆或别嘌醇？
    您是否饮酒？
    您的谷丙转氨酶是否≤40 U/L？
    您还不到60岁吧？
  unknown: |
    您的HLA-B*5801基因是阳性吗？
  value: |
    您现在吃的是哪种降尿酸药物？ => 非布司他
    您的转氨酶ALT有多高？ => 130
    您今年几岁？ => 66
  unrelated: |
    您对非布司他过敏吗？
    您的非布司他每天吃40 mg以上吗？
    关节疼痛超过24小时了吗？
    您做过肾结石手术吗？
    您的24小时尿尿酸是否高于600 mg？
    您以前喝酒吗？
    您有高血压吗？
