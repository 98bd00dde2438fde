# Model-labelled. The layout is that of first.yaml.
- tree: blood-pressure
  facts:
    {
      sex: man,
      age: 67,
      sbp: 146,
      dbp: 84,
      drugs: none,
      home: 151,
      smoker: false,
      diabetes: true,
      cholesterol: 6.3,
      aceCough: true,
      potassium: null,
    }
  yes: |
    In the clinic, is your systolic blood pressure 140 mmHg or above, or your diastolic 90 mmHg or above?
    Is your clinic systolic BP in the range of 140 to 179 mmHg?
    Is your diastolic blood pressure less than 90?
    Has your systolic reading today come in under 180?
    Do you have home blood pressure readings?
    Is your home systolic blood pressure average 150 mmHg or greater?
    On average, is your systolic pressure at home higher than 135?
    Are you at least 65 years old?
    Are you a male patient?
    Do you suffer from diabetes?
    Has a doctor ever diagnosed you with diabetes?
    Is your total cholesterol ≥ 6.0 mmol/L?
    Have you ever had a cough as a side effect of an ACE inhibitor?
    Did you ever develop a cough when you were on an ACE inhibitor, like ramipril?
    Of the following — age 65 or over, smoking, diabetes, high cholesterol (≥6.0 mmol/L) — do at least two apply to you?
    Thanks for that. One more question: do you have diabetes?
  no: |
    Are you pregnant, or could you be pregnant?
    Is your systolic blood pressure, measured in clinic, 180 mmHg or higher?
    Do you currently take any drugs to lower your blood pressure?
    Are you receiving treatment for hypertension?
    Are you on any BP meds?
    Is your home average under 135 mmHg systolic?
    Are you a smoker at present?
    Do you use tobacco?
    Are you below 55 years of age?
    Has your serum potassium been measured recently?
    Is the lower number 90 or more?
  unknown: |
    Is your potassium level above 4.5 mmol/L?
  value: |
    What is your average systolic blood pressure at home? => 151
    Can you give me your clinic systolic and diastolic readings? => 146.*84
    What is your age? => 67
  unrelated: |
    Do you have a cough at the moment?
    Has an ACE inhibitor ever caused swelling of your lips?
    Is your ambulatory systolic average above 135?
    Do you eat a lot of salt?
    Is your brother diabetic?
- tree: blood-pressure
  facts:
    {
      sex: woman,
      age: 38,
      pregnant: false,
      sbp: 181,
      dbp: 97,
      chestPain: false,
      confusion: false,
      drugs: ramipril,
      missed: 3,
      potassium: 4.4,
    }
  yes: |
    Is your systolic blood pressure in clinic today ≥180 mmHg?
    Are you presently taking medication for your blood pressure?
    Are you on a single blood pressure medication?
    Is the medication you take ramipril?
    Do you miss doses of your blood pressure medication two or more days a week?
    Have you been missing any doses?
    Are you a woman of 45 or under?
    Is your serum K+ 4.5 mmol/L or less?
  no: |
    Are you pregnant at this time?
    Are you having chest pain or feeling newly confused?
    Any pain in the chest?
    Are you currently on three or more antihypertensive medications?
    Are you taking amlodipine?
    Do you take your tablets every day without missing any?
  value: |
    Which blood pressure medicine are you on? => ramipril
    How often do you miss your doses? => 3
  unrelated: |
    Are you taking 10 mg of ramipril?
    Did you have chest pain last month?
    Do you have back pain?
- tree: sore-throat
  facts:
    {
      stridor: true,
      immunosuppressed: false,
      days: 16,
      temperature: 37.2,
      cough: false,
      strep: positive,
      allergy: true,
    }
  yes: |
    Do you have any stridor or noisy breathing?
    Is there a harsh, high-pitched sound when you breathe?
    Has your sore throat been going on for 14 days or more?
    Have you had your sore throat for longer than two weeks?
    Has the soreness lasted at least 2 weeks?
    Is your temperature less than 38°C?
    Is your temperature normal (under 38 °C)?
    Are you free of fever?
    Was your rapid strep test positive?
    Did the strep swab show a positive result?
    Have you been tested for strep?
    Do you have an allergy to penicillin?
    Have you ever reacted badly to penicillin?
    Are you known to be penicillin-allergic?
  no: |
    Are you immunosuppressed (e.g., due to chemotherapy, HIV, or immunosuppressive drugs)?
    Is your immune system compromised?
    Did your sore throat start less than 14 days ago?
    Is your temperature 38 °C (100.4 °F) or above?
    Do you currently have a fever of at least 38 degrees?
    Have you been running a temperature?
    Do you have a cough along with the sore throat?
    Is a cough present?
    Was the strep test negative?
    Have you had the symptoms for 3 weeks or more?
  value: |
    How many days has your throat been sore? => 16
    What's your current body temperature? => 37.2
  unrelated: |
    Do you have a runny nose?
    Are you allergic to amoxicillin?
    Have you had a positive COVID test?
    Did you have strep throat last winter?
- tree: type-2-diabetes
  facts:
    {
      ketones: large,
      hba1c: 10.8,
      thirst: true,
      nocturia: true,
      weightLoss: false,
      egfr: 29,
      treatment: metformin and gliclazide,
      hypoglycaemia: true,
      age: 81,
      needsHelp: true,
      heart: none,
      bmi: 24.1,
    }
  yes: |
    Are your urine ketone levels moderate or large?
    Has a urine test shown moderate or large ketones?
    Do you have ketones in your urine?
    Is your current HbA1c at or above 10.0%?
    Is your A1C over 8.5%?
    Have you been feeling very thirsty lately?
    Do you have to get up at night to pee?
    Do you have two or more of these symptoms: thirst, nocturia, unintentional weight loss?
    Is your most recent eGFR below 30 mL/min/1.73 m²?
    Has your eGFR been checked within the past year?
    Do you take metformin, either alone or with another drug?
    Is gliclazide part of your current treatment?
    Have you had any hypoglycaemic episodes since your last review?
    Have you experienced hypoglycemia while taking gliclazide since the last review?
    Are you 70 or older?
    Do you need any help washing or getting dressed?
    Are you taking both metformin and gliclazide?
    Are you currently on two medications to lower your blood sugar?
    Is your BMI less than 25?
  no: |
    Is your HbA1c under 7.0%?
    Have you been losing weight without meaning to?
    Is your eGFR 30 or higher?
    Are you treated with diet alone?
    Are you taking only metformin?
    Have you ever suffered a heart attack?
    Do you have a diagnosis of heart failure?
    Do you have either heart failure or a prior MI?
    Do you have a body mass index of 30 or higher?
  value: |
    What is your most recent eGFR value? => 29
    What medications do you currently take for diabetes? => metformin and gliclazide
    What level of ketones did your urine test show? => large
  unrelated: |
    Have you ever been hospitalised for a hypo?
    Is your urine glucose positive?
    Has your eGFR dropped by more than 10 in the last year?
    Do you have diabetic retinopathy?
    Do you need help with eating?
    Are you allergic to gliclazide?
- tree: asthma-attack
  facts:
    {
      age: 34,
      flow: 45,
      spo2: 93,
      rate: 27,
      pulse: 118,
      sentences: false,
      silent: false,
      drowsy: false,
      icu: true,
      puffs: 16,
      preventer: true,
      alone: false,
      response: partial,
    }
  yes: |
    Is your peak flow 50% or less of your personal best?
    Is your peak expiratory flow between 33% and 50% of best?
    Is your PEF below 75% of your best?
    Is your oxygen saturation 92% or higher?
    Are your sats above 90?
    Is your respiratory rate 25 breaths per minute or more?
    Are you breathing faster than 25 times a minute?
    Is your heart rate at least 110 beats per minute?
    Is your pulse over 110?
    Are you unable to speak in full sentences?
    Do you have trouble speaking in complete sentences?
    Have you ever been admitted to intensive care?
    Have you had a previous ICU admission?
    Have you ever been admitted to the ICU for your asthma?
    Have you taken more than 10 puffs of salbutamol in the last 24 hours?
    Have you used salbutamol in the past 24 hours?
    Do you use an inhaled corticosteroid?
    Are you on a steroid inhaler?
    Was your response to the nebuliser only partial?
    Is your heart rate ≥110 bpm or your respiratory rate ≥25/min?
    Are you under 40?
  no: |
    Is your peak flow less than 33% of your best?
    Is your SpO2 below 92%?
    Can you speak in full sentences?
    Are you able to complete a full sentence?
    Do you have a silent chest?
    Is the chest silent on auscultation?
    Are you feeling drowsy?
    Do you feel unusually sleepy?
    Do you have any of the following: a silent chest, drowsiness, or oxygen saturation under 92%?
    Are there any life-threatening features?
    Do you live alone?
    Do you live by yourself?
    Did you have a good response to the nebuliser?
    Did you respond well to the nebulizer?
    Is your heart rate below 100?
  value: |
    What is your peak flow as a percentage of your best? => 45
    What is your oxygen saturation? => 93
    How many puffs of salbutamol have you used in the last 24 hours? => 16
    How did you respond to the nebuliser? => partial
  unrelated: |
    Is your peak flow below 200 L/min?
    Are you taking oral corticosteroids?
    Have you been admitted to intensive care in the past year?
    Do you have a tight chest?
    Have you used more than 10 puffs of ipratropium today?
    Do you live with a smoker?
- tree: asthma-attack
  facts:
    {
      age: 72,
      flow: 80,
      spo2: 89,
      rate: 18,
      pulse: 88,
      sentences: true,
      silent: true,
      drowsy: true,
      icu: false,
      puffs: 0,
      preventer: false,
      alone: true,
      response: good,
    }
  yes: |
    Is your peak flow more than 75% of your best value?
    Is your oxygen level less than 92% on pulse oximetry?
    Has your oxygen saturation fallen below 90%?
    Is your breathing rate under 25?
    Are you able to talk in full sentences?
    Can you finish a whole sentence?
    Is there a silent chest on examination?
    Have you become drowsy?
    Is the patient drowsy or confused?
    Are you living alone?
    Do you live on your own?
    Was there a good response to nebuliser treatment?
    Is your resting heart rate between 60 and 100?
    Are you 65 years or older?
    Is this attack life-threatening?
  no: |
    Is your PEFR at or below 50% of best?
    Is your oxygen saturation at least 94%?
    Is your respiratory rate greater than 25 per minute?
    Is your pulse rate 110 or more?
    Are you too breathless to speak in full sentences?
    Have you been in intensive care before?
    Any history of ICU admission?
    Have you needed any salbutamol in the last 24 hours?
    Have you had over 8 puffs of salbutamol in the past day?
    Are you currently taking inhaled steroids?
    Do you regularly use an inhaled corticosteroid (e.g., beclometasone)?
    Was there no response to the nebuliser?
  value: |
    What's your pulse? => 88
    How fast are you breathing? => 18
    What is your respiratory rate per minute? => 18
  unrelated: |
    Is your oxygen saturation above 94% on oxygen?
    Do you have a nebuliser at home?
    Are you wheezing?
    Have you ever been intubated?
    Was your heart rate over 120 yesterday?
    Did you respond well to prednisolone?
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 58,
      spo2: 87,
      sbp: 102,
      xray: 多叶,
      confusion: false,
      rate: 30,
      urea: 7.1,
      oral: true,
      allergy: false,
      history: 慢性肝病,
      aspiration: false,
      mycoplasma: null,
    }
  yes: |
    在未吸氧的情况下，您的血氧饱和度是否低于88%？
    您呼吸室内空气时SpO₂是否＜92%？
    夹手指测的血氧是不是不到90？
    您的收缩压是否在90 mmHg及以上？
    您的高压有100吗？
    您是否已经完成胸片检查？
    您的胸部X线片是否显示肺部浸润？
    拍的片子上有没有看到浸润影？
    胸片显示的病变是否涉及多个肺叶？
    是否为多肺叶受累？
    您的呼吸频率是否达到或超过每分钟30次？
    您现在呼吸每分钟是不是不少于30次？
    您的血尿素是否超过7.0 mmol/L？
    化验单上尿素是否大于7？
    您能够口服药物吗？
    您现在吃药没问题吧？
    您是否有慢性肝病？
    您是否合并糖尿病、慢性肝病或支气管扩张？
    您有没有基础疾病，例如糖尿病、慢性肝病、支气管扩张？
    您的年龄是否未满65岁？
    您是否在45岁以上？
    在年龄≥65岁、呼吸频率≥30次/分、血尿素>7.0 mmol/L和多肺叶受累这四项中，您是否至少符合两项？
    您是否存在下列情况之一：血氧饱和度<88%；收缩压<90 mmHg且四肢湿冷？
    明白了。那您的神志是清楚的吗？
    您的血氧饱和度是否低于92%，或收缩压低于90 mmHg，或有新发意识障碍？
  no: |
    您是否怀有身孕？
    您是否是45岁或以下的女性？
    您的收缩压是否低于90 mmHg并且四肢湿冷？
    您的血氧能达到92%吗？
    您的胸片是否未见异常？
    胸片上只有一个肺叶有病变吗？
    您是否有新近出现的意识障碍？
    家属有没有发现您最近意识不清？
    您的年龄是否达到65岁？
    请问您是否已年满六十五岁？
    您的呼吸频率是否超过30次/分？
    您对青霉素有过敏反应吗？
    您是否有青霉素类抗生素过敏史？
    您是否被确诊过支气管扩张？
    您有没有得糖尿病？
    在这次生病之前，您是否有误吸的情况？
    发病前是否曾有呛咳或误吸？
    您是否已进行肺炎支原体核酸检测？
    您有没有肺炎支原体核酸的检测结果？
    您是否因呕吐而无法口服药物？
  unknown: |
    您的支原体核酸检测是否呈阳性？
  value: |
    您未吸氧时的血氧饱和度为多少？ => 87
    您的呼吸频率是每分钟多少次？ => 30
    您的胸片显示什么？ => 多叶
    您有什么基础病？ => 慢性肝病
    方便告诉我您的年龄吗？ => 58
  unrelated: |
    您有肝硬化吗？
    您的血肌酐是否升高？
    您是否对阿奇霉素过敏？
    您活动后血氧会低于90%吗？
    您发烧几天了？
    您上个月拍过胸片吗？
    您是否接种过肺炎疫苗？
    您的痰培养是阳性吗？
- tree: pneumonia-zh
  facts:
    {
      sex: 男,
      age: 80,
      spo2: 95,
      sbp: 84,
      clammy: false,
      xray: 正常,
      confusion: true,
      rate: 19,
      urea: 6.2,
      oral: false,
      allergy: true,
      history: 糖尿病,
      aspiration: true,
      mycoplasma: 阳性,
    }
  yes: |
    患者的年龄是否在65岁或以上？
    您是不是已经80岁了？
    患者收缩压是否低于90mmHg？
    您量的血压，收缩压是否不足90？
    患者的血氧饱和度是否不低于92%？
    您的胸片是否没有浸润影？
    胸片检查结果是否正常？
    患者是否存在新发的意识障碍？
    患者近来是否出现神志不清？
    您的呼吸频率是否少于每分钟30次？
    您的血尿素是否小于等于7.0 mmol/L？
    患者是否无法经口服药？
    您是否对青霉素过敏或有青霉素过敏史？
    您以前使用青霉素时是否出现过过敏？
    您是糖尿病患者吗？
    您既往是否有糖尿病病史？
    患者发病前是否存在误吸？
    您这次发病前有没有被食物呛到？
    您的肺炎支原体核酸是否为阳性？
    支原体的核酸结果是阳性还是阴性？ => 阳性
    您是否有以下任何一种情况：血氧饱和度低于92%，收缩压低于90 mmHg，新发意识障碍？
  no: |
    您是否有四肢湿冷的表现？
    您的手脚摸起来是不是湿冷的？
    您是否同时存在收缩压<90 mmHg和四肢湿冷？
    您的静息血氧饱和度是否低于88%？
    胸片是否提示肺部有浸润性病变？
    胸片上有没有多个肺叶的浸润？
    您的意识是否清醒？
    您每分钟呼吸是否在30次或以上？
    您的血尿素氮（BUN）是否高于7.0 mmol/L？
    您是否可以口服给药？
    您自己能把药吃下去吗？
    您对青霉素不过敏吧？
    您是否有支气管扩张或慢性肝病？
    您肝脏有慢性病吗？
    肺炎支原体检测结果是否为阴性？
    您是女性患者吗？
    年龄≥65岁、呼吸频率≥30次/分、血尿素>7.0 mmol/L、多肺叶受累，这些危险因素您是否有2个及以上？
  value: |
    您的收缩压测出来是多少？ => 84
    您的尿素是多少mmol/L？ => 6.2
    患者多大岁数了？ => 80
  unrelated: |
    您的糖尿病控制得好吗？
    您的血糖是否高于11.1？
    您是否长期卧床？
    您以前有过意识障碍吗？
    您的支原体抗体是阳性吗？
    您是否在养老院居住？
    您的收缩压比平时低40以上吗？
- tree: stomach-bleed-zh
  facts:
    {
      age: 63,
      hematemesis: true,
      melena: true,
      syncope: false,
      pulse: 124,
      sbp: 96,
      hb: 68,
      inr: 1.8,
      cirrhosis: true,
      nsaid: false,
      hours: 10,
      pylori: null,
      scope: 静脉曲张,
    }
  yes: |
    您有没有呕血？
    您是否出现过吐血的情况？
    您是否有黑便？
    您的大便是不是黑色的？
    最近有没有解柏油样便？
    您是否有呕血或黑便？
    您的心率是否超过120次/分？
    您的脉搏每分钟有没有超过100下？
    您的心跳是否快于每分钟110次？
    您的收缩压是否低于100 mmHg？
    您的收缩压是否低于90 mmHg，或心率大于120次/分？
    您目前是否存在血流动力学不稳定？
    您的血红蛋白是否低于70 g/L？
    您的血色素不到7 g/dL吗？
    血常规显示Hb是否<80 g/L？
    您的INR是否大于1.5？
    您的国际标准化比值是否在1.5到2.0之间？
    您是否患有肝硬化？
    您有肝硬化病史吗？
    出血是否已经持续6小时以上？
    您出血的时间是否在24小时以内？
    您做过胃镜吗？
    胃镜检查是否发现静脉曲张？
    胃镜下有没有异常？
    您的年龄是否≥60岁？
  no: |
    您是否发生过晕厥？
    您有没有晕倒过？
    这次出血后您是否有过意识丧失？
    您的收缩压是否小于90 mmHg？
    您的心率是否在100次/分以下？
    您的血红蛋白是否达到100 g/L？
    您的血红蛋白是否在70至90 g/L之间？
    您的INR是否≥2.5？
    您是否正在服用非甾体抗炎药？
    您最近有没有吃非甾体类抗炎药（如布洛芬、双氯芬酸）？
    您是否在使用NSAIDs？
    出血已经超过一天了吗？
    您是否做过幽门螺杆菌检测？
    胃镜是否提示溃疡？
    胃镜结果正常吗？
    您是否既有呕血又有晕厥？
  unknown: |
    您的幽门螺杆菌是阳性吗？
  value: |
    您的血红蛋白是多少？ => 68
    您出血多长时间了？ => 10
    胃镜看到了什么？ => 静脉曲张
    您现在心率多少？ => 124
  unrelated: |
    您呕血的量超过500毫升吗？
    您有腹水吗？
    您的血小板是否低于50？
    您的糖化血红蛋白是否高于7%？
    您做过肠镜吗？
    您去年有过黑便吗？
    您下肢有静脉曲张吗？
    您在吃华法林吗？
- tree: stomach-bleed-zh
  facts:
    {
      age: 41,
      hematemesis: false,
      melena: true,
      syncope: true,
      pulse: 92,
      sbp: 118,
      hb: 112,
      inr: 1.0,
      cirrhosis: false,
      nsaid: true,
      hours: 48,
      pylori: 阳性,
      scope: 溃疡,
    }
  yes: |
    您有没有拉黑便？
    您是否排过黑色大便？
    您是否曾经昏倒？
    发病以来是否出现晕厥？
    您的心率是否不超过100次/分？
    您的收缩压是否高于110毫米汞柱？
    您的血流动力学是否稳定？
    您的血红蛋白是否不低于70 g/L？
    您的血红蛋白水平在100以上吗？
    您的INR是否小于1.5？
    您平时是否服用非甾体抗炎药物？
    您有没有在吃布洛芬之类的非甾体抗炎药？
    出血是否已持续两天或更久？
    从开始出血到现在是否超过24小时？
    您的幽门螺杆菌检测是否为阳性？
    您查过幽门螺旋杆菌吗？
    Hp是阳性吗？
    胃镜检查是否显示有溃疡？
    您的胃镜结果是溃疡或肿瘤吗？
    您是否小于60岁？
    呕血、黑便、晕厥这三个症状中，您是否至少有两个？
  no: |
    您有呕血的症状吗？
    您吐过血吗？
    您的心率是否≥100次/分？
    您的脉率大于120吗？
    您的收缩压有没有低于90？
    您的血红蛋白是否已降至70 g/L以下？
    您的凝血指标INR是否超过1.5？
    您是否被诊断为肝硬化？
    医生说过您有肝硬化吗？
    出血时间是否不足12小时？
    您的幽门螺杆菌检测结果是阴性吗？
    胃镜有没有发现肿瘤？
    胃镜下是否可见静脉曲张？
    您是否年过六十？
    您的大便颜色正常，没有黑便，对吗？
  value: |
    您的INR值是多少？ => 1
    您的幽门螺杆菌检测结果如何？ => 阳性
    您的胃镜结果是什么？ => 溃疡
    请问您的收缩压是多少？ => 118
  unrelated: |
    您的黑便每天超过3次吗？
    您是否接受过幽门螺杆菌根除治疗？
    溃疡直径是否大于2厘米？
    您对非甾体抗炎药过敏吗？
    您有上腹痛吗？
    您的舒张压是否低于60？
    您家里有人得过胃癌吗？
- tree: asthma-attack
  facts:
    {
      age: 50,
      flow: 33,
      spo2: 92,
      rate: 25,
      pulse: 110,
      sentences: true,
      silent: false,
      drowsy: false,
      icu: false,
      puffs: 8,
      preventer: true,
      alone: false,
      response: none,
    }
  yes: |
    Is your peak flow at most half of your best?
    Is your O2 saturation 92% or lower?
    Are you taking 25 or more breaths a minute?
    Is your heartbeat 110 a minute or faster?
    Can you still talk in complete sentences?
    Have you taken any puffs of salbutamol over the past 24 hours?
    Have you been prescribed an inhaled corticosteroid?
    Did you fail to respond to the nebuliser?
    Are you aged between 40 and 60?
    Has your peak flow been measured?
    Do you have a respiratory rate of at least 25 or a heart rate of at least 110?
  no: |
    Is your peak flow under 33% of your usual best?
    Does the pulse oximeter read below 92%?
    Is your respiratory rate in excess of 30?
    Does your heart rate exceed 110 bpm?
    Is it hard for you to speak in full sentences?
    Any drowsiness?
    Do you have either a silent chest or drowsiness?
    Have you previously required intensive care admission?
    Have you used 10 or more salbutamol puffs within the last 24 hours?
    Are you someone who lives alone?
    Was the nebuliser response good or partial?
    Have you turned 60?
  value: |
    Could you tell me your current peak flow? => 33
    What are your oxygen sats? => 92
    And your heart rate? => 110
- tree: stomach-bleed-zh
  facts:
    {
      age: 75,
      hematemesis: true,
      melena: false,
      syncope: false,
      pulse: 100,
      sbp: 88,
      hb: 70,
      inr: 3.2,
      cirrhosis: false,
      nsaid: true,
      hours: 3,
      pylori: 阴性,
      scope: null,
    }
  yes: |
    今天您是否呕过血？
    您的心率是否达到100次/分？
    您的收缩压是否已经跌到90 mmHg以下了？
    您的血红蛋白是否≤70 g/L？
    您的INR高于3吗？
    您近期是否服用过非甾体抗炎药？
    出血是在6小时之内开始的吗？
    您的幽门螺杆菌是否阴性？
    您是70岁以上的患者吗？
    您是否有呕血、黑便或晕厥中的至少一项？
  no: |
    您是否解过黑便？
    您的大便有没有发黑？
    您有无晕厥发作？
    您的心率是否大于100次/分？
    您的收缩压是否维持在90 mmHg以上？
    您的Hb是否小于70？
    您有没有肝硬化的病史？
    您是否已经接受了胃镜检查？
    出血有没有超过半天？
  unknown: |
    胃镜是否发现了溃疡？
  value: |
    出血到现在有几个小时了？ => 3
    您的血色素现在是多少？ => 70
