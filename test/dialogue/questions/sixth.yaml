# Model-labelled. The layout is that of first.yaml.
- tree: blood-pressure
  facts:
    {
      sex: man,
      age: 73,
      sbp: 158,
      dbp: 90,
      drugs: none,
      home: 149,
      smoker: true,
      diabetes: false,
      cholesterol: 4.9,
      aceCough: false,
      potassium: 4.0,
    }
  yes: |
    Is the systolic blood pressure taken in clinic 140 mmHg or above?
    Is your clinic diastolic pressure at least 90 mmHg?
    Is your blood pressure in the office today ≥140/90?
    Is your systolic below the severe threshold of 180 mmHg?
    Do you have a home systolic average to share?
    Is your average systolic pressure measured at home at least 135 mmHg?
    Does your home systolic average lie between 135 and 149 mmHg?
    Are you older than 70?
    Are you currently smoking?
    Do you smoke tobacco?
    Is your total cholesterol lower than 5 mmol/L?
    Do you have 2 or more of the following risk factors: age ≥65, current smoking, diabetes, total cholesterol ≥6.0 mmol/L?
    Understood. Is your potassium 4.5 or below?
  no: |
    Is there any possibility of pregnancy?
    Is your clinic systolic blood pressure 180 mmHg or greater?
    Are you taking any pressure-lowering medication at the moment?
    Do you take tablets for your blood pressure?
    Is your home systolic average 150 or higher?
    Have you been told that you are diabetic?
    Do you either have diabetes or are under 55 years old?
    Has an ACE inhibitor caused you to cough in the past?
    Have you ever had a cough from an ACE inhibitor such as ramipril?
    Is your total cholesterol at or above 6.0 mmol/L?
    Is your diastolic greater than 90?
  value: |
    What is your blood pressure today? => 158.*90
    What's your average home systolic reading? => 149
    Could you share your age, please? => 73
  unrelated: |
    Have you tried to quit smoking?
    Is your pulse pressure above 60?
    Does anyone in your family have high cholesterol?
    Do you drink more than 14 units a week?
    Is your home systolic average in the evening above 150?
- tree: blood-pressure
  vignette: The prescription lists losartan, amlodipine and indapamide.
  facts:
    {
      sex: woman,
      age: 43,
      pregnant: false,
      sbp: 192,
      dbp: 100,
      chestPain: false,
      confusion: false,
      drugs: three,
      missed: 1,
      potassium: 4.5,
    }
  yes: |
    Are you a woman who is 45 or younger?
    Is your systolic blood pressure ≥ 180 mmHg in the clinic?
    Are you currently on medication for hypertension?
    Are you currently taking three blood pressure medications?
    Do you miss doses on fewer than two days a week?
    Is your serum potassium level at or below 4.5 mmol/L?
    Are you taking a diuretic?
    Do you have a recent serum potassium measurement?
  no: |
    Might you be pregnant?
    Are you experiencing any chest pain or new confusion right now?
    Do you have pain in your chest?
    Have you been confused lately?
    Do you miss your blood pressure pills on two or more days of the week?
    Are you on just two antihypertensives?
    Is your potassium above 4.5 mmol/L?
  value: |
    How many antihypertensive drugs are you on? => three
    What is your serum potassium? => 4.5
  unrelated: |
    Are you breastfeeding?
    Have you had any changes in your vision?
    Have you been on three drugs for more than a month?
- tree: sore-throat
  facts:
    {
      stridor: false,
      immunosuppressed: false,
      days: 3,
      temperature: 38.2,
      cough: false,
      strep: positive,
      allergy: true,
    }
  yes: |
    Has your sore throat lasted less than 14 days?
    Did your sore throat begin within the last week?
    Is your temperature 38 degrees Celsius or higher?
    Do you currently have a fever of 38°C or above?
    Have you been feverish?
    Is your temperature over 100.4 Fahrenheit?
    Has a rapid strep test been done?
    Did your rapid strep test give a positive result?
    Is the rapid antigen test for group A strep positive?
    Are you allergic to penicillin at all?
    Do you have any known allergy to penicillin?
    Are you without a cough?
  no: |
    Are you having stridor (noisy, high-pitched breathing)?
    Do you hear a harsh sound when you breathe in?
    Are you immunosuppressed or immunocompromised?
    Do you have any condition that weakens your immune system?
    Have you had your sore throat for 14 days or more?
    Has it gone on for more than a week?
    Is your temperature 39°C or above?
    Do you have a cough with it?
    Are you experiencing any cough?
    Did the strep test turn out negative?
  value: |
    How many days ago did the sore throat start? => 3
    What temperature have you measured? => 38.2
    What's the result of the rapid strep test? => positive
  unrelated: |
    Do you have white patches on your tonsils?
    Are you allergic to macrolides?
    Has your partner had a positive strep test?
    Can you open your mouth fully?
- tree: type-2-diabetes
  facts:
    {
      ketones: trace,
      hba1c: 9.4,
      thirst: true,
      nocturia: false,
      weightLoss: false,
      egfr: 52,
      treatment: metformin,
      age: 64,
      heart: myocardial infarction,
      bmi: 33.2,
    }
  yes: |
    Are your urine ketones only trace or negative?
    Is your HbA1c 7.0% or greater?
    Is your HbA1c above 9 percent?
    Are you experiencing increased thirst?
    Has your eGFR been measured in the past 12 months?
    Is your eGFR 45 or more?
    Are you taking metformin at the moment?
    Is metformin your only glucose-lowering medication?
    Are you younger than 70?
    Have you previously had a heart attack?
    Do you have either heart failure or a past myocardial infarction?
    Is your body mass index (BMI) 30 kg/m² or higher?
    Are you on any drug treatment for your diabetes?
  no: |
    Is your urine ketone level moderate or large?
    Is your HbA1c 10.0% or higher with at least two of thirst, nocturia, or weight loss?
    Is your HbA1c lower than 7%?
    Do you pass urine at night?
    Have you noticed any unexplained loss of weight?
    Is your eGFR below 30 mL/min/1.73 m²?
    Do you take gliclazide?
    Are you aged 70 or older?
    Are you controlling your diabetes with diet alone?
    Are you taking two different diabetes medicines?
    Do you suffer from heart failure?
    Is your BMI under 27?
  value: |
    What's your latest HbA1c reading? => 9.4
    What is your eGFR? => 52
    What do you take for your diabetes? => metformin
  unrelated: |
    Was your heart attack within the last year?
    Do you have protein in your urine?
    Do you take metformin twice a day?
    Is your random glucose above 11?
    Do you have angina?
- tree: type-2-diabetes
  facts:
    {
      ketones: moderate,
      hba1c: 6.8,
      egfr: 24,
      treatment: metformin and gliclazide,
      hypoglycaemia: true,
      age: 83,
      needsHelp: true,
      heart: none,
      bmi: 23,
    }
  yes: |
    Have you had moderate or large ketones in your urine?
    Is your HbA1c less than 8.5%?
    Is your estimated glomerular filtration rate below 30?
    Do you currently take metformin (alone or with another drug)?
    Have you had hypoglycaemia since your last review?
    Have you had any hypos on gliclazide?
    Are you over 70 and do you need help with washing or dressing?
    Do you need someone to help you get dressed?
  no: |
    Is your HbA1c at least 10%?
    Is your eGFR above 45?
    Are you on linagliptin?
    Do you have any heart disease?
    Is your BMI 30 or above?
  value: |
    Which glucose-lowering drugs are you currently on? => gliclazide
- tree: copd-flare
  facts:
    {
      age: 74,
      spo2: 86,
      ph: 7.31,
      fev1: 38,
      purulent: true,
      breathless: true,
      oedema: true,
      cyanosis: false,
      flares: 3,
      oxygen: true,
      crp: 62,
      smoking: former,
      copes: false,
    }
  yes: |
    Is your oxygen saturation below 88%?
    Is your SpO2 less than 90%?
    Is your arterial pH below 7.35?
    Did the blood gas show a pH under 7.35?
    Is your pH between 7.25 and 7.35?
    Do you have acidosis?
    Is your FEV1 less than 50% of predicted?
    Is your FEV1 below 50%?
    Is your sputum purulent?
    Are you coughing up purulent sputum?
    Is your phlegm yellow or green?
    Are you more breathless than usual?
    Has your breathlessness increased?
    Do you have increased shortness of breath?
    Do you have peripheral oedema?
    Is there any peripheral edema?
    Do you have cyanosis, peripheral oedema, or an oxygen saturation below 88%?
    Have you had two or more exacerbations in the past year?
    Have you had at least 3 COPD exacerbations in the last 12 months?
    Do you use oxygen at home?
    Are you on home oxygen?
    Is your CRP above 40 mg/L?
    Is your C-reactive protein 20 or higher?
    Are you a former smoker?
    Are you unable to cope at home?
    Are you over 65?
  no: |
    Is your oxygen saturation 88% or higher?
    Is your pH below 7.25?
    Is your FEV1 at least 50% predicted?
    Do you have any cyanosis?
    Are you cyanosed?
    Have you had more than three exacerbations in the past year?
    Is your CRP less than 20 mg/L?
    Are you a current smoker?
    Do you smoke?
    Are you able to cope at home?
    Can you manage at home?
  value: |
    What is your arterial pH? => 7.31
    How many exacerbations have you had in the past year? => 3
    What is your smoking status? => former
    What's your FEV1? => 38
  unrelated: |
    Is your venous pH below 7.3?
    Is your PaCO2 above 6 kPa?
    Is there blood in your sputum?
    Have you had two or more exacerbations in the past 3 months?
    Do you use home oxygen for more than 15 hours a day?
    Did you stop smoking more than 10 years ago?
    Is your FVC below 50%?
- tree: copd-flare
  facts:
    {
      age: 58,
      spo2: 93,
      ph: 7.41,
      fev1: 64,
      purulent: false,
      breathless: false,
      oedema: false,
      cyanosis: true,
      flares: 0,
      oxygen: false,
      crp: null,
      smoking: current,
      copes: true,
    }
  yes: |
    Are your oxygen sats above 92%?
    Is your oxygen saturation in the range 88 to 94%?
    Is your arterial blood pH 7.35 or higher?
    Has your arterial pH been measured?
    Is your FEV1 between 50 and 79% predicted?
    Is there evidence of cyanosis?
    Do you have cyanosis (blue lips or fingers)?
    Is this a severe exacerbation?
    Have you had fewer than two exacerbations in the past year?
    Do you currently smoke?
    Are you still smoking?
    Can you cope at home?
    Are you coping at home?
    Are you under 60 years old?
    Is your sputum non-purulent?
  no: |
    Has your oxygen saturation dropped below 88%?
    Is your pH less than 7.35?
    Are you acidotic?
    Is your FEV1 under 30% of predicted?
    Has your sputum become purulent?
    Do you have purulent (green or yellow) sputum?
    Has your breathlessness got worse?
    Have you noticed increased breathlessness?
    Any peripheral oedema?
    Do you have swelling of your ankles (peripheral oedema)?
    Have you had any exacerbations in the past year?
    Did you have 2 or more flare-ups in the last year?
    Do you require home oxygen?
    Are you using oxygen therapy at home?
    Has your CRP been checked?
    Are you an ex-smoker?
    Are you having difficulty coping at home?
    Do you have both purulent sputum and increased breathlessness?
    Are you 75 or over?
  unknown: |
    Is your CRP greater than 40?
    What is your CRP?
  value: |
    What's your oxygen saturation at the moment? => 93
    What was the pH? => 7.41
    How old are you, if I may ask? => 58
  unrelated: |
    Do you smoke more than 10 a day?
    Do you use a nebuliser at home?
    Are you coping at work?
    Is your oxygen saturation below 88% when walking?
    Have you been admitted for an exacerbation in the past year?
    Do you have a fever?
- tree: pneumonia-zh
  facts:
    {
      sex: 男,
      age: 77,
      spo2: 93,
      sbp: 110,
      xray: 多叶,
      confusion: false,
      rate: 26,
      urea: 6.5,
      oral: true,
      allergy: true,
      history: 支气管扩张,
      aspiration: false,
      mycoplasma: 阴性,
    }
  yes: |
    您未吸氧时的血氧饱和度是否在92%及以上？
    您的血氧饱和度是否高于88%？
    您的收缩压是否大于90 mmHg？
    您是否已经做过胸片？
    胸片检查是否显示您的肺部有浸润影？
    您的胸部X线是否可见浸润性病灶？
    您的胸片是否提示多肺叶病变？
    肺部的浸润影是否涉及两个以上肺叶？
    您的年龄是否达到或超过65岁？
    大爷，您今年有七十多了吧？
    您的呼吸频率是否少于30次/分？
    您的血尿素是否不高于7.0 mmol/L？
    您现在是否能够口服药物？
    您口服药物没有问题吧？
    您是否对青霉素有过敏史？
    您对青霉素过不过敏？
    您是否患有支气管扩张症？
    医生是否曾诊断您有支气管扩张？
    您是否有糖尿病、慢性肝病或支气管扩张其中之一？
    您是否接受过肺炎支原体核酸检测？
    您的肺炎支原体核酸是否呈阴性？
    您是否至少具备以下两项：年龄≥65岁、呼吸频率≥30次/分、血尿素＞7.0 mmol/L、多肺叶受累？
    您目前意识是否清楚？
  no: |
    在没有吸氧的情况下，您的血氧饱和度是否低于88%？
    您的血氧是否低于92%？
    您的收缩压是否低于90 mmHg且同时四肢湿冷？
    您是否在妊娠期间？
    您的胸片是否正常？
    您是否出现新发的意识障碍，如意识模糊或定向力障碍？
    您最近有没有神志异常？
    您的呼吸频率是否达到30次/分及以上？
    您的血尿素是否高于7.0毫摩尔/升？
    您是否有口服药物的困难？
    您是否有糖尿病的病史？
    您是否被诊断为慢性肝病？
    发病前您是否曾发生误吸？
    您发病之前吃饭喝水有没有呛咳？
    您的肺炎支原体核酸检测是阳性吗？
    您是否存在以下任一情况：血氧饱和度低于92%、收缩压低于90 mmHg、新发意识障碍？
  value: |
    您现在的血氧饱和度是多少？ => 93
    请问您的收缩压大概是多少？ => 110
    您的胸片结果是怎样的？ => 多叶
    您今年高寿？ => 77
    您既往有什么疾病？ => 支气管扩张
  unrelated: |
    您是否有慢性阻塞性肺疾病？
    您的体温是否高于39℃？
    您的痰里有血吗？
    您对喹诺酮类过敏吗？
    您最近90天内是否使用过静脉抗生素？
    您以前的胸片正常吗？
    您的血肌酐是否高于177？
    您的支气管扩张有十年了吗？
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 45,
      pregnant: false,
      spo2: 87,
      sbp: 85,
      clammy: true,
      xray: 单叶,
      confusion: true,
      rate: 30,
      urea: 8.8,
      oral: false,
      allergy: false,
      history: 无,
      aspiration: true,
      mycoplasma: null,
    }
  yes: |
    您是否是年龄在45岁及以下的女性？
    您未吸氧的血氧饱和度是否小于88%？
    您的指脉氧是不是在90以下？
    您的收缩压是否不到90毫米汞柱？
    您是否出现了四肢湿冷？
    您是不是手脚又冷又湿？
    您是否存在收缩压低于90 mmHg并且伴四肢湿冷？
    您的胸片是否发现肺部浸润影？
    胸片显示只有单个肺叶受累吗？
    您有没有新发生的意识障碍？
    患者目前是否意识模糊？
    您的呼吸频率是否每分钟达到30次？
    您的呼吸是否≥30次/分钟？
    您的血尿素是否超过7.0？
    您目前是否没有办法口服药物？
    您是否没有青霉素过敏史？
    您在发病前是否出现过误吸或呛咳？
    此次起病前是否有误吸？
    您的病情是否符合危重标准？
    年龄≥65岁、呼吸≥30次/分、血尿素>7.0 mmol/L、多肺叶受累，您是否符合其中至少两项？
  no: |
    您是否怀孕了？
    您目前有怀孕的可能吗？
    您的血氧饱和度是否≥92%？
    您的收缩压是否达到90 mmHg？
    您的胸片是否为多肺叶受累？
    您神志是否清醒？
    您是否已经65岁或以上？
    您的呼吸频率是否高于30次/分？
    您能否口服药物？
    您现在还能吃药吗？
    您是否有过青霉素过敏？
    您是否患有糖尿病、慢性肝病或支气管扩张等基础疾病？
    您有慢性病史吗？
    您是否已进行了支原体核酸检查？
  unknown: |
    您的肺炎支原体核酸检测结果是否阳性？
    支原体核酸的结果是什么？
  value: |
    您的呼吸频率现在是多少？ => 30
    请告诉我您的血尿素水平。 => 8.8
    您的高压是多少？ => 85
  unrelated: |
    您是否已经绝经？
    您的心率是否大于120？
    您是否需要机械通气？
    您是否对阿莫西林过敏？
    您误吸的是酒吗？
    您的白细胞是否低于4？
    您丈夫有没有发烧？
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 66,
      spo2: 96,
      sbp: 128,
      xray: null,
      confusion: false,
      rate: 21,
      urea: 7.2,
      oral: true,
      allergy: false,
      history: 糖尿病,
      aspiration: false,
      mycoplasma: 阳性,
    }
  yes: |
    您是否年满六十五周岁？
    您的血氧饱和度是否大于95%？
    您的收缩压是否在100到140 mmHg之间？
    您的血尿素是否略高于7.0 mmol/L？
    您可不可以口服药物？
    您有没有糖尿病？
    您是否存在糖尿病或慢性肝病等基础病？
    您的肺炎支原体核酸检测是否为阳性结果？
    请问您的咽拭子支原体是阳性吗？
    年龄65岁及以上和血尿素高于7.0 mmol/L，这两条您都符合吗？
    您的呼吸频率是否低于每分钟24次？
  no: |
    您的SpO2是否低于92%？
    您的收缩压是不是低于90？
    您有没有拍过胸片？
    您目前是否有胸片结果？
    您是否有意识改变？
    您的呼吸频率是否为30次/分或更快？
    您是否青霉素过敏？
    您有没有支气管扩张？
    您近期是否有误吸？
    您的支原体检测是阴性的吗？
  unknown: |
    您的胸片是否显示浸润影？
  value: |
    您的年龄是？ => 66
    您有什么慢性病？ => 糖尿病
    您的支原体核酸检测结果是阳性还是阴性？ => 阳性
- tree: osteoporosis-zh
  facts:
    {
      sex: 女,
      age: 72,
      menopause: true,
      score: -2.9,
      fracture: true,
      falls: 2,
      steroid: false,
      parent: true,
      clearance: 32,
      calcium: 2.21,
      vitamin: 14,
      reflux: false,
      drug: 无,
    }
  yes: |
    您是否已经绝经？
    您是绝经后女性吗？
    您的年龄是否在65岁以上？
    您的骨密度T值是否≤-2.5？
    您的T值是否低于-2.5？
    骨密度检查的T值是不是在-2.5以下？
    您做过骨密度检查吗？
    您是否有脆性骨折史？
    您以前是否发生过脆性骨折？
    您的骨密度T值是否≤-2.5或曾有脆性骨折？
    您过去一年是否跌倒过？
    您最近一年内是否摔倒过两次或以上？
    您的父母是否有髋部骨折史？
    您的父亲或母亲有没有发生过髋部骨折？
    您的肌酐清除率是否低于35 mL/min？
    您的肌酐清除率是否不足35？
    您的血钙是否在2.1到2.6 mmol/L之间？
    您的血清钙是否高于2.0 mmol/L？
    您的25羟维生素D是否低于20 ng/mL？
    您的维生素D水平是否低于30 ng/mL？
    您是否符合骨质疏松症的诊断？
  no: |
    您的骨密度T值是否高于-1.0？
    您的T值是否低于-3.0？
    过去一年您跌倒的次数是否超过2次？
    您是否长期使用糖皮质激素？
    您有没有长期服用激素（如泼尼松）？
    您的肌酐清除率是否≥35 mL/min？
    您的血钙是否低于2.1 mmol/L？
    您的25羟维生素D是否达到30 ng/mL？
    您是否有反流性食管炎？
    您是否被诊断过反流性食管炎？
    您目前是否在使用抗骨质疏松药物？
    您在吃阿仑膦酸钠吗？
    您是男性吗？
  value: |
    您的骨密度T值是多少？ => -2.9
    您过去一年跌倒了几次？ => 2
    您的肌酐清除率是多少？ => 32
    您的血钙水平是多少？ => 2.21
  unrelated: |
    您本人有过髋部骨折吗？
    您的骨密度Z值是否低于-2.0？
    您是在45岁之前绝经的吗？
    您的尿钙是否升高？
    您的血磷是否低于0.8？
    您是否在补充维生素D？
    您过去一个月跌倒过吗？
    您的血肌酐是否高于133？
- tree: osteoporosis-zh
  facts:
    {
      sex: 男,
      age: 61,
      score: -1.8,
      fracture: false,
      falls: 0,
      steroid: true,
      parent: false,
      clearance: 78,
      calcium: 2.05,
      vitamin: null,
      reflux: true,
      drug: 阿仑膦酸钠,
    }
  yes: |
    您的骨密度T值是否在-2.5到-1.0之间？
    您的骨密度T值是否大于-2.5？
    您是否在长期使用糖皮质激素？
    您是否长期服用糖皮质激素类药物？
    您有长期用糖皮质激素的情况吗？
    您的肌酐清除率是否不低于35 mL/min？
    您的肌酐清除率在60以上吗？
    您的血钙是否低于2.1 mmol/L？
    您是否患有反流性食管炎？
    您有没有食管反流引起的食管炎？
    您有反流性食管炎的病史吗？
    您是否正在服用抗骨质疏松的药物？
    您目前是否在服用阿仑膦酸钠？
    您是否在用阿仑膦酸钠或地舒单抗？
    您是否年满50岁？
    您是50岁以上的男性吗？
    您是否有长期使用糖皮质激素或脆性骨折史中的任何一项？
    您过去一年没有跌倒过吧？
  no: |
    您的骨密度T值是否小于或等于-2.5？
    您的T值有没有低于负2.5？
    您有没有脆性骨折的病史？
    您是否曾经发生过脆性骨折？
    您近一年有没有摔倒？
    过去12个月内您是否跌倒≥2次？
    您父母有没有髋部骨折过？
    您的肌酐清除率是否小于35 mL/min？
    您的肾功能是否严重受损？
    您的血钙是否高于2.6 mmol/L？
    您查过25羟维生素D吗？
    您是否在使用地舒单抗？
    您是否已绝经？
    您的年龄是否超过70岁？
    您是否同时有反流性食管炎和脆性骨折史？
  unknown: |
    您的25羟维生素D是否低于20 ng/mL？
  value: |
    您正在用哪种抗骨质疏松药？ => 阿仑膦酸钠
    您的T值是多少？ => -1.8
    您的血钙具体数值是多少？ => 2.05
  unrelated: |
    您服用阿仑膦酸钠超过5年了吗？
    您对地舒单抗过敏吗？
    您有胃溃疡吗？
    您的身高是否缩短了4厘米以上？
    您的父母有骨质疏松吗？
    您是否有类风湿关节炎？
    您每天的激素剂量超过7.5 mg吗？
- tree: copd-flare
  facts:
    {
      age: 81,
      spo2: 88,
      ph: null,
      fev1: 30,
      purulent: true,
      breathless: true,
      oedema: false,
      cyanosis: false,
      flares: 1,
      oxygen: false,
      crp: 20,
      smoking: never,
      copes: true,
    }
  yes: |
    Is your saturation 88% or less?
    Is your FEV1 no more than 30% of the predicted value?
    Would you say your sputum looks purulent?
    Have you had an exacerbation during the past twelve months?
    Have you never smoked?
  no: |
    Is your CRP higher than 20?
    Do you have an arterial pH result?
    Are you cyanotic or do you have peripheral oedema?
  unknown: |
    Is your arterial pH less than 7.35?
- tree: osteoporosis-zh
  facts:
    {
      sex: 女,
      age: 50,
      menopause: false,
      score: -2.5,
      fracture: false,
      falls: 1,
      steroid: false,
      parent: true,
      clearance: 35,
      calcium: 2.4,
      vitamin: 28,
      reflux: false,
      drug: 地舒单抗,
    }
  yes: |
    您的骨密度T值是否已达到-2.5或更低？
    您过去一年里是否至少跌倒过一次？
    您的父母当中是否有人有过髋部骨折？
    您的肌酐清除率是否至少为35 mL/min？
    您的血钙是否不低于2.2 mmol/L？
    您的25-羟维生素D是否在20到30 ng/mL之间？
    您是否正在接受地舒单抗治疗？
    您是否还没有绝经？
  no: |
    您的骨密度T值是否低于-2.5？
    您既往有无脆性骨折？
    您最近一年跌倒是否不止一次？
    您是否有长期应用糖皮质激素的情况？
    您的肌酐清除率是否低于35？
    您是否合并反流性食管炎？
    您用的是阿仑膦酸钠吗？
  value: |
    您的25羟维生素D是多少？ => 28
    请问您今年多少岁？ => 50
