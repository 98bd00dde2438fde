# Model-labelled. The layout is that of first.yaml.
- tree: blood-pressure
  facts: { sex: woman, age: 44, pregnant: true, sbp: 139, dbp: 91 }
  yes: |
    Are you currently pregnant?
    Before we go further, are you pregnant?
    Is there a possibility that you're pregnant?
    Are you a female aged 45 years or younger?
    Is your clinic blood pressure raised, meaning a systolic of 140 mmHg or higher or a diastolic of 90 mmHg or higher?
    Was the diastolic pressure recorded today 90 mmHg or greater?
    Is your systolic pressure still below 140?
  no: |
    Is your clinic systolic reading 140 mmHg or more?
    Is your BP ≥160/110 mmHg?
    Are you over 50 years old?
  value: |
    What were your blood pressure numbers today? => 139.*91
  unrelated: |
    Are you more than 20 weeks pregnant?
    Is there protein in your urine?
    Was your blood pressure above 140/90 before the pregnancy?
- tree: blood-pressure
  facts:
    {
      sex: man,
      age: 54,
      sbp: 162,
      dbp: 100,
      drugs: none,
      home: null,
      smoker: true,
      diabetes: false,
      cholesterol: 6.0,
      aceCough: false,
      potassium: 3.9,
    }
  yes: |
    Is your systolic blood pressure in the clinic at least 140 mmHg?
    Is your clinic systolic pressure lower than 180 mmHg?
    Is your blood pressure untreated at the moment?
    Are you a current cigarette smoker?
    Do you still smoke?
    Is your total cholesterol 6 or above?
    Are you younger than 55 or diabetic?
    Do at least two of these risk factors apply to you: aged 65+, current smoker, diabetes, total cholesterol ≥6.0 mmol/L?
    Is your latest potassium result no more than 4.5 mmol/L?
    Are you in your fifties?
  no: |
    Are you already taking any pressure-lowering drugs?
    Have you been prescribed anything for your blood pressure?
    Do you have an average of home systolic blood pressure readings available?
    Have you taken any blood pressure measurements at home?
    Are you 65 or more years old?
    Do you have a diagnosis of diabetes mellitus?
    Has an ACE inhibitor ever made you cough?
    Do you have a history of ACE inhibitor-induced cough?
    Does your total cholesterol exceed 6.5 mmol/L?
    Is your systolic 180 or higher on today's measurement?
  unknown: |
    Is your average home systolic blood pressure 135 mmHg or higher?
    What is your home systolic average?
  value: |
    What's your total cholesterol level in mmol/L? => 6
    And how old are you now? => 54
  unrelated: |
    Have you smoked for over 30 years?
    Are your triglycerides above 2 mmol/L?
    Do you have pre-diabetes?
    Are you taking a statin?
- tree: blood-pressure
  vignette: The prescription lists losartan and amlodipine.
  facts:
    {
      sex: man,
      age: 61,
      sbp: 185,
      dbp: 93,
      chestPain: false,
      confusion: true,
      drugs: two,
      missed: 0,
      potassium: 4.6,
    }
  yes: |
    Are you experiencing either chest pain or new-onset confusion?
    Have you been more confused than usual?
    Are you currently being treated with two blood pressure drugs?
    Do you take more than one medicine for your blood pressure?
    Is your serum potassium greater than 4.5 mmol/L?
    Are you taking a calcium channel blocker?
  no: |
    Have you had any chest pain today?
    Do you miss your medication on at least 2 days per week?
    Do you ever forget to take your blood pressure tablets?
    Are you currently on three pressure-lowering drugs?
    Are you taking only one antihypertensive medication?
  unrelated: |
    Have you ever had a stroke?
    Did you stop taking amlodipine?
- tree: sore-throat
  facts:
    {
      stridor: false,
      immunosuppressed: false,
      days: 13,
      temperature: 39.1,
      cough: false,
      strep: positive,
      allergy: false,
    }
  yes: |
    Has your sore throat lasted fewer than 14 days?
    Have you been ill for more than ten days?
    Is your measured temperature 38.0 °C or greater?
    Do you have a fever (38°C or more)?
    Are you febrile?
    Has your temperature gone above 39?
    Is the result of your rapid strep test positive?
    Have you had a rapid strep test done, and was it positive?
    Is it correct that you have no cough?
    Can you tolerate penicillin?
  no: |
    Do you have stridor (a high-pitched, noisy sound when you breathe)?
    Have you noticed any stridor?
    Are you immunocompromised in any way?
    Do you have a suppressed immune system, for instance because of chemotherapy?
    Has the sore throat lasted for 14 days or more?
    Have your symptoms persisted beyond two weeks?
    Do you have a cough as well?
    Have you had any coughing?
    Do you have a history of penicillin allergy?
    Are you allergic to penicillin antibiotics?
    Is your temperature 104°F or higher?
  value: |
    How long has this been going on? => 13
    What is your temperature in degrees Celsius? => 39.1
    Was the rapid strep test positive or negative? => positive
  unrelated: |
    Do you have swollen glands in your neck?
    Did the fever start more than 2 days ago?
    Is your sister allergic to penicillin?
    Are you drooling?
- tree: type-2-diabetes
  facts:
    {
      ketones: trace,
      hba1c: 7.8,
      egfr: 44,
      treatment: diet,
      age: 69,
      intolerant: false,
      heart: atrial fibrillation,
      bmi: 30.0,
    }
  yes: |
    Is your HbA1c 7.0% or more?
    Is your HbA1c below 8.5%?
    Does your most recent HbA1c lie between 7 and 8.5%?
    Has your kidney function (eGFR) been measured in the past year?
    Is your eGFR between 30 and 44 mL/min/1.73 m²?
    Is your estimated GFR less than 45?
    Is your diabetes currently controlled by diet alone?
    Are you managing your diabetes through diet only?
    Are you under 70 years of age?
    Is your BMI at or above 30 kg/m²?
    Have you been diagnosed with AF?
    Did the dipstick show only a trace of ketones?
  no: |
    Does your urine dipstick show moderate or large ketones?
    Are there significant ketones (moderate or large) in your urine?
    Is your HbA1c ≥ 10%?
    Is your HbA1c 75 mmol/mol or more?
    Is your eGFR less than 30?
    Are you currently taking any glucose-lowering medication?
    Do you currently use metformin?
    Have you ever had an intolerance to metformin?
    Was metformin not tolerated in the past?
    Are you aged 70 years or over?
    Do you have heart failure, or have you ever had a myocardial infarction?
    Is your BMI greater than 35?
  value: |
    What is your current HbA1c percentage? => 7.8
    What heart condition do you have? => atrial fibrillation
    How is your diabetes being treated at the moment? => diet
  unrelated: |
    Have you tried a low-carbohydrate diet?
    Is your waist larger than 100 cm?
    Has your HbA1c risen by 1% or more?
    Do you have a heart valve problem?
- tree: heart-failure
  facts:
    {
      age: 77,
      ef: 32,
      nyha: 3,
      oedema: true,
      gain: 2.5,
      sbp: 104,
      pulse: 82,
      rhythm: sinus rhythm,
      potassium: 5.1,
      bnp: 2400,
      blocker: false,
      angioedema: false,
      admitted: true,
    }
  yes: |
    Is your left ventricular ejection fraction 40% or less?
    Is your LVEF ≤35%?
    Was the ejection fraction on your last echo below 40%?
    Do you have a reduced ejection fraction?
    Are you in NYHA class 3 or higher?
    Is your NYHA class III?
    Do you have any swelling in your ankles?
    Are your ankles swollen?
    Have you noticed ankle oedema?
    Have you gained more than 2 kg in the past week?
    Has your weight gone up by over 2 kg in the last 7 days?
    Do you have signs of fluid overload?
    Is your systolic blood pressure at least 100 mmHg?
    Is your resting heart rate 75 bpm or higher?
    Are you in sinus rhythm?
    Is your serum potassium above 5.0 mmol/L?
    Is your NT-proBNP greater than 2000 ng/L?
    Is your NT-proBNP above 400 pg/mL?
    Have you been admitted to hospital in the last 6 months?
    Have you been hospitalised within the past six months?
    Are you 75 or older?
  no: |
    Is your ejection fraction 50% or above?
    Is your NYHA class 2 or lower?
    Is your systolic pressure under 90?
    Is your pulse less than 60 at rest?
    Are you in atrial fibrillation?
    Is your potassium 5.5 or higher?
    Are you currently taking a beta blocker?
    Are you on a beta-blocker such as bisoprolol or carvedilol?
    Have you ever had angioedema?
    Do you have a past history of angioedema?
    Is your NT-proBNP below 400?
    Have you put on more than 3 kg this past week?
  value: |
    What is your ejection fraction? => 32
    What NYHA class are you in? => 3
    How much weight have you gained in the past week? => 2.5
    What is your heart rhythm? => sinus
  unrelated: |
    Do you weigh more than 70 kg?
    Is your abdomen swollen?
    Have you been admitted to hospital in the past month?
    Are you taking a calcium channel blocker?
    Is your right ventricular ejection fraction below 40%?
    Have you lost more than 2 kg in the past week?
    Do you have a pacemaker?
- tree: heart-failure
  facts:
    {
      age: 58,
      ef: 45,
      nyha: 1,
      oedema: false,
      gain: 0,
      sbp: 132,
      pulse: 58,
      rhythm: atrial fibrillation,
      potassium: 4.2,
      bnp: 350,
      blocker: true,
      angioedema: true,
      admitted: false,
    }
  yes: |
    Is your EF greater than 40%?
    Is your ejection fraction in the 41 to 49% range?
    Has your ejection fraction been measured?
    Are you NYHA class I or II?
    Is your systolic BP higher than 110?
    Is your heart rate below 60 beats a minute?
    Do you have atrial fibrillation?
    Does your ECG show atrial fibrillation?
    Is your potassium level 5.0 mmol/L or below?
    Is your NT-proBNP level less than 400 ng/L?
    Do you take a beta-blocker?
    Have you already been started on a beta blocker?
    Have you had angioedema in the past?
    Have you ever experienced an episode of angioedema?
    Are you below the age of 65?
    Are your ankles free of swelling?
  no: |
    Is your LVEF 40% or lower?
    Is your heart failure NYHA class 3 or 4?
    Any ankle swelling?
    Do your ankles swell?
    Have you gained any weight over the past week?
    Have you had a weight gain of more than 2 kg in a week?
    Do you have ankle swelling or a weight gain of over 2 kg in the last week?
    Is your systolic blood pressure less than 100?
    Is your resting pulse at least 70?
    Is your heart in sinus rhythm?
    Is your potassium higher than 5 mmol/L?
    Does your NT-proBNP exceed 1,000 ng/L?
    Have you had a hospital admission in the past 6 months?
    Have you been in hospital during the last six months?
    Have you had any recent hospital admissions?
  value: |
    What was your last NT-proBNP? => 350
    What is your resting heart rate? => 58
    Please give me your potassium level. => 4.2
  unrelated: |
    Have you ever been admitted to hospital?
    Is your knee swollen?
    Are you on the maximum dose of your beta blocker?
    Is your heart rate above 110 on exertion?
    Was the angioedema caused by an ACE inhibitor?
    Is your BNP above 100?
- tree: type-2-diabetes
  facts:
    {
      ketones: moderate,
      hba1c: 11.0,
      thirst: true,
      nocturia: false,
      weightLoss: true,
      egfr: null,
      treatment: metformin and linagliptin,
      age: 70,
      needsHelp: false,
      heart: myocardial infarction,
      bmi: 27,
    }
  yes: |
    Were your urine ketones at least moderate?
    Is your HbA1c 10% or higher, and do you have at least two of thirst, nocturia and weight loss?
    Do you feel thirstier than normal?
    Have you lost any weight unintentionally?
    Are you presently taking metformin?
    Are you already on two glucose-lowering drugs?
    Are you on a DPP-4 inhibitor?
    Have you had a previous myocardial infarction?
    Are you at least 70?
  no: |
    Are you passing urine during the night?
    Has an eGFR been obtained within the last 12 months?
    Are you taking a sulfonylurea?
    Are you 70 or older and in need of assistance with washing or dressing?
    Do you rely on someone to help you wash or dress?
    Is your BMI in the obese range (30 or above)?
  unknown: |
    Is your eGFR below 30 mL/min/1.73 m²?
  value: |
    Which medicines are you on for your diabetes? => linagliptin
- tree: pneumonia-zh
  facts:
    {
      sex: 男,
      age: 64,
      spo2: 92,
      sbp: 90,
      xray: 多叶,
      confusion: false,
      rate: 32,
      urea: 9.0,
      oral: true,
      allergy: true,
      history: 过敏性鼻炎,
      aspiration: true,
      mycoplasma: 阴性,
    }
  yes: |
    您未吸氧时血氧饱和度是否≥88%？
    您的血氧饱和度是否大于或等于92%？
    您的收缩压是否至少为90 mmHg？
    您这次是否拍了胸片？
    您的胸片检查是否显示肺部存在浸润影？
    胸部X光是否提示有肺部浸润？
    您的胸片是否显示多叶受累？
    浸润影是否累及不止一个肺叶？
    您的呼吸频率是否为每分钟30次及以上？
    您的呼吸次数每分钟是否多于30次？
    您的血尿素是否高于7 mmol/L？
    您的血清尿素氮是否超过7毫摩尔每升？
    您目前可以口服药物吗？
    您能自己服用口服药吗？
    您是否对青霉素类药物有过敏史？
    您是不是青霉素过敏？
    您发病前有没有误吸过？
    在出现症状之前，您是否有过呛咳或误吸？
    您是否做了肺炎支原体核酸检测？
    您的肺炎支原体核酸检测结果为阴性吗？
    您有过敏性鼻炎吗？
    您的年龄在65岁以下吗？
    下列四项中您是否具备两项或两项以上：年龄≥65岁；呼吸≥30次/分；血尿素>7.0 mmol/L；多肺叶受累？
    您是男的吧？
  no: |
    您在不吸氧时，血氧饱和度是否低于88%？
    您的指尖血氧是否小于92%？
    您的收缩压是否低于90 mmHg？
    您是否出现收缩压低于90 mmHg且四肢湿冷的情况？
    请问您是否正在妊娠？
    您是否有新发的意识障碍，例如意识模糊、嗜睡或定向力障碍？
    您最近有没有变得糊涂？
    您是否已满65岁？
    您的年龄是否为65岁或更大？
    您是否存在口服药物困难？
    您是否患有支气管扩张症或曾被诊断为支气管扩张？
    您是否有糖尿病史？
    您有没有慢性肝病的病史？
    您是否患有以下任一疾病：糖尿病、慢性肝病、支气管扩张？
    您的肺炎支原体核酸检测是否阳性？
    胸片是否仅有单个肺叶受累？
    您目前是否属于危重情况？
  value: |
    请问您的年龄是多少？ => 64
    您的呼吸频率是多少次每分？ => 32
    您的血尿素结果是多少？ => 9
    胸片的结果是什么？ => 多叶
  unrelated: |
    您对花粉过敏吗？
    您的动脉血氧分压是否低于60 mmHg？
    您是否有吞咽困难？
    您的降钙素原是否升高？
    您以前得过支原体肺炎吗？
    您的妻子怀孕了吗？
    您吸氧时血氧饱和度低于92%吗？
    您是否正在静脉输液？
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 28,
      pregnant: false,
      spo2: 85,
      sbp: 82,
      clammy: true,
      xray: 单叶,
      confusion: true,
      rate: 22,
      urea: 5.0,
      oral: false,
      allergy: false,
      history: 无,
      aspiration: false,
      mycoplasma: 阳性,
    }
  yes: |
    您呼吸空气时的血氧饱和度是否低于88%？
    血氧是不是掉到88%以下了？
    您的收缩压是否在90 mmHg以下？
    您是否感觉四肢湿冷？
    您的手脚是不是冰凉潮湿？
    您的收缩压是否低于90 mmHg，而且手脚湿冷？
    您是否为女性且年龄不超过45岁？
    您的胸片是否有肺部浸润的表现？
    胸片提示的是单叶病变吗？
    您是否新出现了意识障碍？
    您现在有没有神志不清的情况？
    您的呼吸频率是否不到30次/分？
    您的血尿素是否未超过7.0 mmol/L？
    您是不是吃不了药？
    您的支原体核酸检测结果是阳性的吗？
    咽拭子肺炎支原体PCR是否阳性？
    您是否有血氧饱和度低于92%、收缩压低于90 mmHg、新发意识障碍这三种情况之一？
    您既往没有慢性病吧？
  no: |
    您目前有没有怀孕？
    您有可能怀孕吗？
    您的血氧饱和度有没有达到90%？
    您的高压是否超过100？
    胸片上是否有两个及以上肺叶受累？
    您的胸片完全正常吗？
    您是否是65岁及以上的老人？
    您的呼吸是否达到每分钟30次？
    您的尿素是否>7？
    您是否能够吞服药片？
    您有青霉素过敏的情况吗？
    您以往使用青霉素是否发生过过敏反应？
    您有没有支气管扩张的毛病？
    您是否有糖尿病等基础疾病？
    本次发病前是否有误吸史？
    您是否有意识清楚的状态？
    您是否符合以下两项及以上：年龄65岁及以上、呼吸频率每分钟30次及以上、血尿素高于7.0 mmol/L、多肺叶受累？
  value: |
    您的指脉氧现在是多少？ => 85
    您的血压高压是多少？ => 82
    您的肺炎支原体核酸检测结果如何？ => 阳性
  unrelated: |
    您打算怀孕吗？
    您是否对头孢菌素过敏？
    您的乳酸是否高于2 mmol/L？
    您的尿量是否减少？
    您的胸片是否有气胸？
    您的收缩压是否下降了40 mmHg以上？
    您的流感核酸是阳性吗？
- tree: thyroid-nodule-zh
  facts:
    {
      sex: 女,
      age: 46,
      tsh: 2.1,
      size: 14,
      echo: 低回声,
      calcified: true,
      nodes: false,
      hoarse: false,
      swallow: true,
      radiation: false,
      family: true,
      needle: null,
    }
  yes: |
    您的TSH是否在0.4到4.0 mIU/L之间？
    您的促甲状腺激素水平是否不低于0.4 mIU/L？
    您查过TSH吗？
    您的结节最大直径是否达到10 mm？
    结节的直径是否大于1厘米？
    您的甲状腺结节是否≥1 cm？
    结节有没有超过一公分？
    结节是否为低回声？
    超声显示结节是低回声的吗？
    结节内是否有微钙化？
    超声是否发现微钙化灶？
    B超上有没有看到微小钙化？
    您是否有吞咽困难？
    您吞东西有困难吗？
    您是否有甲状腺癌家族史？
    您的家人中有没有人得过甲状腺癌？
    您的直系亲属是否患有甲状腺癌？
    您是否有微钙化、颈部淋巴结肿大或声音嘶哑中的任何一项？
    是否存在可疑恶性征象？
    您是女性吗？
    您的年龄是否超过45岁？
  no: |
    您的TSH是否低于0.4 mIU/L？
    您的促甲状腺激素是否降低？
    您的TSH高于4.5吗？
    结节最大径是否超过4 cm？
    您的结节是否小于10毫米？
    结节是高回声吗？
    您是否有颈部淋巴结肿大？
    您脖子上的淋巴结有没有肿大？
    颈部能否摸到肿大的淋巴结？
    您是否有声音嘶哑？
    您最近嗓子哑吗？
    您说话声音有没有变嘶哑？
    您是否有头颈部放疗史？
    您以前头颈部做过放疗吗？
    您是否接受过头颈部放射治疗？
    您做过细针穿刺吗？
    您是否已有细针穿刺的结果？
    您是否不满20岁？
  unknown: |
    细针穿刺结果是恶性吗？
  value: |
    您的结节有多大？ => 14
    您的TSH数值是多少？ => 2.1
    结节的回声是什么样的？ => 低回声
  unrelated: |
    您得过甲状腺癌吗？
    您的游离T4是否升高？
    结节是否有粗大钙化？
    您的腋窝淋巴结肿大吗？
    结节是否增大了2 mm以上？
    您有乳腺癌家族史吗？
    您的结节边界清楚吗？
    您的肺结节超过8 mm吗？
- tree: thyroid-nodule-zh
  facts:
    {
      sex: 男,
      age: 67,
      tsh: 0.2,
      size: 42,
      echo: 等回声,
      calcified: false,
      nodes: true,
      hoarse: true,
      swallow: false,
      radiation: true,
      family: false,
      needle: 良性,
    }
  yes: |
    您的促甲状腺激素是否低于0.4 mIU/L？
    您的血清TSH是否小于0.4？
    您的TSH是不是偏低？
    结节最大直径是否≥4厘米？
    您的结节大小是否超过了40毫米？
    甲状腺结节的长径是否在1 cm以上？
    结节是等回声或高回声吗？
    您的颈部是否有肿大的淋巴结？
    检查是否提示颈部淋巴结增大？
    您有没有出现声音嘶哑的症状？
    您声音哑不哑？
    您是否存在声嘶？
    您是否曾经接受过头颈部放疗？
    您既往有头颈部放疗的经历吗？
    您是否做过细针穿刺检查？
    细针穿刺结果是否为良性？
    穿刺病理是良性的吗？
    您是否有声音嘶哑或吞咽困难？
    您是男性吗？
    您是否已经年过65岁？
    您的结节是否没有微钙化？
  no: |
    您的TSH是否在0.4 mIU/L以上？
    您的TSH是否大于10？
    结节直径是否不足1 cm？
    结节是否在10到20毫米之间？
    您的结节是否呈低回声？
    结节里面有没有微钙化？
    超声检查是否提示结节伴有微钙化？
    您吞咽有困难吗？
    您是否感到吞咽费力？
    您的家族中是否有甲状腺癌患者？
    您有没有甲状腺癌的家族病史？
    细针穿刺是否提示恶性？
    您的穿刺结果是恶性或不典型吗？
    您是否同时有微钙化和颈部淋巴结肿大？
    您是45岁以下吗？
    您怀孕了吗？
  value: |
    结节的最大直径是多少？ => 42
    您的细针穿刺结果是什么？ => 良性
    您今年多少岁？ => 67
  unrelated: |
    您的声音嘶哑超过3周了吗？
    您做过胸部放疗吗？
    淋巴结直径是否大于1 cm？
    您是否有呼吸困难？
    您在吃优甲乐吗？
    您的结节是多发的吗？
    您做过甲状腺手术吗？
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 73,
      spo2: 94,
      sbp: 136,
      xray: null,
      confusion: false,
      rate: 20,
      urea: 7.0,
      oral: true,
      allergy: false,
      history: 支气管扩张,
      aspiration: false,
      mycoplasma: null,
    }
  yes: |
    您的年龄是否大于等于65岁？
    阿姨，您有七十岁了吧？
    您的血氧饱和度是否高于92%？
    您的收缩压是否高于90毫米汞柱？
    您是否还没有拍胸片？
    您头脑清楚吗？
    您的呼吸频率在12到20次/分之间吗？
    您是否具备口服药物的能力？
    您是否患有支气管扩张？
    您既往有没有支扩病史？
    您是否有糖尿病、慢性肝病或支气管扩张这些基础病？
    您的血尿素是否达到7.0 mmol/L？
    最后一个问题，您能口服药吗？
  no: |
    您静息状态下的血氧饱和度是否低于92%？
    您的收缩压是否＜90？
    您是否已接受胸部X线检查？
    您有没有出现意识方面的改变？
    您每分钟的呼吸是否达到了三十次？
    您的血尿素是否高于7.0 mmol/L？
    您是否有青霉素过敏？
    您用过青霉素后有没有过敏？
    发病前您是否有食物误吸入气道的情况？
    您的肺炎支原体核酸是否已经检测？
    您是否患有慢性肝病或糖尿病？
    您是否满足血氧饱和度<88%或（收缩压<90 mmHg且四肢湿冷）？
    您是否处于孕期？
  unknown: |
    您的胸片上有浸润影吗？
    您的支原体核酸结果是阴性还是阳性？
  value: |
    您的血氧是百分之多少？ => 94
    您以前有什么病？ => 支气管扩张
- tree: heart-failure
  facts:
    {
      age: 84,
      ef: 40,
      nyha: 4,
      oedema: true,
      gain: 1,
      sbp: 92,
      pulse: 105,
      rhythm: atrial fibrillation,
      potassium: 3.4,
      bnp: null,
      blocker: true,
      angioedema: false,
      admitted: true,
    }
  yes: |
    Is your ejection fraction no greater than 40%?
    Are your symptoms NYHA class IV?
    Do you get swollen ankles?
    Is your systolic reading between 90 and 100?
    Is your ventricular rate above 100?
    Is your potassium under 3.5?
    Is a beta blocker among your medications?
    Did you have to be admitted to hospital in the previous six months?
  no: |
    Is your LVEF below 40%?
    Have you gained 2 kg or more within the past week?
    Is your heart rate 100 or less?
    Has NT-proBNP been tested?
    Have you ever suffered from angioedema?
  unknown: |
    Is your NT-proBNP over 2000?
  value: |
    Tell me your systolic blood pressure. => 92
- tree: thyroid-nodule-zh
  facts:
    {
      sex: 女,
      age: 30,
      tsh: 5.5,
      size: 10,
      echo: 高回声,
      calcified: false,
      nodes: false,
      hoarse: false,
      swallow: false,
      radiation: false,
      family: false,
      needle: 恶性,
    }
  yes: |
    您的结节最大直径是否不小于1厘米？
    您的细针穿刺是否查出恶性？
  no: |
    您的结节是否大于10 mm？
    您有没有可疑的恶性征象，比如微钙化或声音嘶哑？
