# Model-labelled. The layout is that of first.yaml.
- tree: blood-pressure
  facts:
    {
      sex: woman,
      age: 59,
      sbp: 148,
      dbp: 79,
      drugs: none,
      home: 134,
      smoker: false,
      diabetes: true,
      cholesterol: 5.9,
      aceCough: true,
      potassium: 4.7,
    }
  yes: |
    Is your clinic systolic blood pressure 140 mmHg or higher, or your clinic diastolic blood pressure 90 mmHg or higher?
    Is today's systolic reading above 140 mmHg?
    Is your systolic BP under 180 mm Hg?
    Was the bottom number below 90?
    Have you done any home blood pressure monitoring?
    Is your home systolic average less than 135 mmHg?
    Are you 55 or older?
    Do you have diabetes of any type?
    Are you known to have diabetes?
    Is your total cholesterol under 6.0 mmol/L?
    Have you ever had to stop an ACE inhibitor because of a cough?
    Has taking an ACE inhibitor previously caused you a cough?
    Is your potassium over 4.5 mmol/L?
    Just to confirm, you are not taking any blood pressure medication?
  no: |
    Are you pregnant right now?
    Is your clinic systolic pressure at or over 180 mmHg?
    Are you currently taking any medication to lower your blood pressure?
    Are you on treatment for high blood pressure?
    When you measure at home, is your average systolic 135 or more?
    Is your average home systolic pressure ≥150 mmHg?
    Are you aged sixty-five or over?
    Do you smoke at all?
    Are you currently a smoker?
    Do you have at least two of these four risk factors: age 65 or older, current smoking, diabetes, and total cholesterol of 6.0 mmol/L or higher?
    Is your cholesterol 240 mg/dL or more?
  value: |
    What is your clinic systolic blood pressure? => 148
    What does your systolic pressure average at home? => 134
    What was your most recent potassium result? => 4.7
  unrelated: |
    Do you vape?
    Is your non-HDL cholesterol above 4?
    Did your mother have diabetes?
    Do you have kidney disease?
    Is your blood pressure different between your arms?
- tree: blood-pressure
  facts:
    {
      sex: man,
      age: 48,
      sbp: 180,
      dbp: 98,
      chestPain: true,
      confusion: false,
      drugs: amlodipine,
      missed: 2,
      potassium: null,
    }
  yes: |
    Is your systolic blood pressure 180 mmHg or more?
    Do you have chest pain or any new confusion at the moment?
    Does your chest hurt?
    Are you taking any antihypertensive medicine at present?
    Do you miss doses on two or more days each week?
    Are you on one blood pressure drug only?
    Is the drug you are taking amlodipine?
    Is your diastolic 95 or above?
  no: |
    Is your systolic higher than 180?
    Have you had any new confusion?
    Are you feeling disoriented?
    Are you taking two blood pressure-lowering drugs?
    Are you currently on three different antihypertensives?
    Is your current medication ramipril?
    Do you have a recent potassium level on record?
    Do you skip your medication three or more days a week?
  unknown: |
    Is your serum potassium ≤ 4.5 mmol/L?
  value: |
    What are you taking for your blood pressure? => amlodipine
    On how many days a week do you miss a dose? => 2
  unrelated: |
    Is the chest pain worse when you breathe in?
    Do you get ankle swelling from amlodipine?
    Do you have a severe headache?
- tree: sore-throat
  facts:
    {
      stridor: false,
      immunosuppressed: true,
      days: 21,
      temperature: 37.9,
      cough: true,
      strep: negative,
      allergy: true,
    }
  yes: |
    Do you have a weakened immune system, for example from chemotherapy or an organ transplant?
    Would you consider yourself immunocompromised?
    Has your sore throat lasted for two weeks or more?
    Have you had this for at least 14 days?
    Did your throat start hurting more than two weeks ago?
    Is your temperature lower than 38 °C?
    Do you have a cough?
    Have you developed a cough?
    Was your rapid strep test result negative?
    Have you already had a rapid strep test?
    Do you have a penicillin allergy?
    Have you ever had an allergic reaction after taking penicillin?
    Is your temperature above 37.5 degrees?
  no: |
    Do you have stridor, meaning a harsh or high-pitched noise when breathing?
    Is there any stridor present?
    Has your sore throat been present for under two weeks?
    Is your temperature 38°C or more?
    Do you have a fever of 100.4°F or higher?
    Have you got a fever?
    Is your rapid strep test positive?
    Did the rapid test detect strep?
    Do you have fever and no cough?
  value: |
    How long has your throat been sore? => 21
    What is your temperature today? => 37.9
    What was the outcome of your rapid strep test? => negative
  unrelated: |
    Is the pain only on one side?
    Are you coughing up phlegm?
    Do you have a sulfa allergy?
    Was the monospot test positive?
- tree: type-2-diabetes
  facts:
    {
      ketones: negative,
      hba1c: 8.5,
      egfr: 61,
      treatment: metformin and gliclazide,
      hypoglycaemia: false,
      age: 76,
      needsHelp: true,
      heart: heart failure,
      bmi: 28.4,
    }
  yes: |
    Is your urine free of ketones?
    Is your HbA1c less than 10.0%?
    Is your most recent HbA1c 8.5% or higher?
    Do you have an eGFR measurement from the last year?
    Is your eGFR 30 mL/min/1.73 m² or higher?
    Are you currently taking metformin, alone or in combination with another drug?
    Are you on gliclazide?
    Are you 70 years of age or above?
    Do you need help with washing or dressing yourself?
    Do you need assistance to bathe or dress?
    Are you currently taking two glucose-lowering medications?
    Have you been diagnosed with heart failure?
    Do you have heart failure or a previous myocardial infarction (heart attack)?
    Is your BMI below 30 kg/m²?
  no: |
    Are your urine ketones moderate or large on dipstick testing?
    Does your urine test positive for ketones?
    Is your HbA1c below 8.5%?
    Is your HbA1c within the target of less than 7.0%?
    Is your latest eGFR under 45?
    Have you had any episodes of hypoglycaemia since your last review?
    Since your last visit, have you had any low blood sugar episodes?
    Is your diabetes managed by diet alone?
    Are you on metformin monotherapy?
    Do you have a history of myocardial infarction?
    Is your body mass index at least 30?
    Are you fully independent with washing and dressing?
  value: |
    What is your HbA1c level? => 8.5
    Could you list your current diabetes medications? => gliclazide
    What is your body mass index? => 28.4
  unrelated: |
    Do you check your blood sugar at home?
    Are you taking more than 160 mg of gliclazide a day?
    Do you have foot ulcers?
    Is your ejection fraction below 40%?
    Does your wife need help with dressing?
- tree: back-pain
  facts:
    {
      age: 68,
      weeks: 9,
      score: 7,
      retention: false,
      saddle: false,
      weakness: true,
      cancer: true,
      loss: true,
      temperature: 37.0,
      trauma: false,
      steroids: false,
      esr: 64,
      painkiller: ibuprofen,
      physio: true,
    }
  yes: |
    Are you over the age of 50?
    Has your back pain lasted more than 6 weeks?
    Have you had the back pain for longer than six weeks?
    Has the pain been going on for over a month?
    Did the pain begin at least 8 weeks ago?
    Is your pain score 7 or higher?
    On a scale from 0 to 10, is your pain above 5?
    Do you have any weakness in your legs?
    Have your legs become weak?
    Do you have urinary retention, saddle numbness, or leg weakness?
    Do you have a history of cancer?
    Have you ever been diagnosed with cancer?
    Have you had cancer in the past?
    Have you had any unexplained weight loss?
    Have you been losing weight without trying?
    Do you have any red flags?
    Is your ESR above 50 mm/h?
    Is your erythrocyte sedimentation rate greater than 40?
    Has your ESR been checked?
    Are you taking any painkillers?
    Are you currently taking ibuprofen?
    Are you using an NSAID?
    Have you tried physiotherapy?
    Have you already had physical therapy?
  no: |
    Have you had the pain for less than 4 weeks?
    Has it lasted three months or more?
    Is your pain 9 out of 10 or worse?
    Do you have urinary retention?
    Are you unable to pass urine?
    Do you have any numbness in the saddle area?
    Have you noticed saddle anaesthesia?
    Is your temperature 38 °C or higher?
    Do you have a fever of 38 degrees or more?
    Have you had any recent trauma?
    Have you been injured recently?
    Are you on long-term steroids?
    Have you been taking corticosteroids long term?
    Is your ESR under 20 mm/hr?
    Are you taking codeine?
    Do you take acetaminophen?
  value: |
    How long have you had the back pain? => 9
    How would you rate your pain from 0 to 10? => 7
    Which painkiller are you taking? => ibuprofen
    What is your ESR? => 64
  unrelated: |
    Do you have weakness in your arms?
    Is there a family history of cancer?
    Does the pain wake you at night?
    Did physiotherapy help?
    Is your CRP above 10?
    Have you had neck pain for more than 6 weeks?
    Are you allergic to ibuprofen?
- tree: back-pain
  facts:
    {
      age: 35,
      weeks: 2,
      score: 4,
      retention: true,
      saddle: true,
      weakness: false,
      cancer: false,
      loss: false,
      temperature: 38.4,
      trauma: true,
      steroids: true,
      esr: null,
      painkiller: none,
      physio: false,
    }
  yes: |
    Are you younger than 50 years old?
    Has your back pain been present for 6 weeks or less?
    Did the back pain start within the past month?
    Have you had the pain for more than 10 days?
    Is your pain score below 5?
    Are you experiencing urinary retention?
    Have you had any retention of urine?
    Do you have saddle numbness?
    Is there any numbness around the saddle region?
    Do you have any signs of cauda equina syndrome, such as urinary retention or saddle numbness?
    Is your temperature at least 38°C?
    Do you have a fever?
    Do you have a history of cancer, unexplained weight loss, or a temperature of 38°C or more?
    Did you suffer any trauma recently?
    Was there a recent injury?
    Do you use steroids long-term?
    Are you on long-term corticosteroid therapy?
    Is your pain between 3 and 5 out of 10?
  no: |
    Is the duration of your pain greater than 6 weeks?
    Has your back been hurting for over 12 weeks?
    Would you score your pain as 7 or more?
    Any leg weakness?
    Do your legs feel weak?
    Have you ever had cancer?
    Any previous history of malignancy?
    Have you lost weight for no apparent reason?
    Have you noticed any unintentional weight loss?
    Is your temperature above 39 °C?
    Have you had an ESR test?
    Are you currently using any pain medication?
    Are you taking paracetamol or ibuprofen?
    Have you tried any physiotherapy so far?
    Have you seen a physiotherapist?
    Are you 65 or above?
    Do you have both saddle numbness and leg weakness?
  unknown: |
    Is your ESR greater than 50?
  value: |
    For how many weeks have you had the pain? => 2
    What is your pain score? => 4
    What's your temperature? => 38.4
    How old is the patient? => 35
  unrelated: |
    Do you have urinary incontinence?
    Do you have numbness in your foot?
    Do you use inhaled steroids?
    Have you had back surgery?
    Have you gained weight recently?
    Was the trauma a fall from a height?
- tree: type-2-diabetes
  facts:
    {
      ketones: large,
      hba1c: 10.0,
      thirst: false,
      nocturia: true,
      weightLoss: true,
      egfr: 30,
      treatment: diet,
      age: 51,
      intolerant: true,
      heart: none,
      bmi: 36,
    }
  yes: |
    Did you have moderate or large ketones on your urine test?
    Is your HbA1c equal to or greater than 10%?
    Are you waking up at night to pass urine?
    Have you experienced unintended weight loss?
    Of thirst, nocturia and unintended weight loss, do you have at least two?
    Is your eGFR lower than 45 mL/min/1.73 m²?
    Are you currently managed on diet alone, with no diabetes medication?
    Have you been unable to tolerate metformin in the past?
    Did metformin cause you side effects before?
    Is your BMI 35 or over?
  no: |
    Are you thirsty a lot?
    Is your eGFR below 30?
    Are you on any medication for diabetes at the moment?
    Are you 70 or over?
    Have you ever had heart failure or a heart attack?
- tree: pneumonia-zh
  facts:
    {
      sex: 男,
      age: 69,
      spo2: 91,
      sbp: 124,
      xray: 单叶,
      confusion: false,
      rate: 28,
      urea: 7.8,
      oral: true,
      allergy: false,
      history: 糖尿病,
      aspiration: false,
      mycoplasma: 阳性,
    }
  yes: |
    您在未吸氧时的血氧饱和度是否低于92%？
    您目前的血氧饱和度是否在88%至92%之间？
    不吸氧测的指脉氧有没有到90%？
    您的收缩压是否高于或等于90 mmHg？
    您是否做过胸部X光检查？
    您的胸片是否显示有肺部浸润影？
    您的胸部X光片上是否存在浸润影？
    您的肺部浸润是否局限于单个肺叶？
    您的年龄是否在65岁或以上？
    您是否为65岁及以上？
    您的呼吸频率是否小于每分钟30次？
    您的血尿素是否大于7.0 mmol/L？
    您的血尿素氮水平有没有高过7？
    您是否能口服药物？
    您目前能否正常服用口服药物？
    您是否患有糖尿病？
    您有没有被医生诊断过糖尿病？
    您是否有糖尿病、慢性肝病或支气管扩张中的任意一种？
    您的肺炎支原体核酸检测结果是否呈阳性？
    您的支原体核酸是不是阳性？
    您是否具备以下危险因素中的至少两项：年龄65岁及以上、呼吸频率≥30次/分、血尿素高于7.0 mmol/L、多肺叶受累？
    您是否有血氧饱和度低于92%、收缩压低于90 mmHg或新发意识障碍？
    您现在神志清醒吗？
  no: |
    您未吸氧状态下血氧饱和度是否<88%？
    您的收缩压是否低于90 mmHg且伴有四肢湿冷？
    您的血压收缩压低于90吗？
    您是否已怀孕？
    您的胸片是否显示多个肺叶受累？
    您的胸片是否显示两个或两个以上肺叶有浸润？
    您是否有新出现的意识障碍？
    您最近是否出现过意识模糊或定向障碍？
    您的呼吸频率是否每分钟30次及以上？
    您是否对青霉素过敏？
    您既往有无青霉素过敏史？
    您吃青霉素类的药会不会过敏？
    您是否患有支气管扩张？
    您是否有慢性肝脏病？
    您在发病前是否有误吸（比如呛食、呛水）？
    这次发病之前有没有呛到过？
    您是否不能吃药？
  value: |
    您的血氧饱和度具体是多少？ => 91
    请问您的呼吸频率是多少？ => 28
    您的血尿素是多少mmol/L？ => 7.8
    您有哪些基础疾病？ => 糖尿病
    您多大了？ => 69
  unrelated: |
    您是否在使用胰岛素？
    您的C反应蛋白是否超过100？
    您咳嗽超过两周了吗？
    您是否对左氧氟沙星过敏？
    您的军团菌抗原是阳性吗？
    您的舒张压是否不超过60？
    您最近是否住过院？
    您的儿子有糖尿病吗？
- tree: pneumonia-zh
  facts:
    {
      sex: 女,
      age: 40,
      pregnant: true,
      spo2: 97,
      sbp: 89,
      clammy: false,
      xray: 多叶,
      confusion: true,
      rate: 33,
      urea: 3.9,
      oral: false,
      allergy: true,
      history: 慢性肝病,
      aspiration: true,
      mycoplasma: null,
    }
  yes: |
    您目前是否怀孕？
    您是否处于妊娠状态？
    您现在是不是怀着孕？
    您是45岁以下的女性吗？
    您的血氧饱和度是否不低于92%？
    您的收缩压是否小于90 mmHg？
    您量血压的时候高压是不是低于90？
    胸片是否显示肺部有浸润阴影？
    您的肺炎是否累及多个肺叶？
    您是否有新发意识障碍（如意识模糊、定向力障碍）？
    您这两天是不是有些糊涂？
    您的呼吸频率是否大于或等于30次/分？
    您每分钟呼吸是否在三十次以上？
    您的血尿素是否低于7.0 mmol/L？
    您是否无法正常口服药物？
    您对青霉素是否过敏？
    您是否曾因使用青霉素而出现过敏反应？
    您有没有慢性肝病？
    您是否存在基础疾病（糖尿病、慢性肝病或支气管扩张）？
    您发病前是否发生过误吸？
    您在发病前有没有误吸食物或呕吐物？
    请确认：您的年龄是否小于65岁？
    呼吸≥30次/分和多肺叶受累，这两项您是否都有？
  no: |
    您的血氧饱和度是否低于88%（未吸氧）？
    您是否伴有四肢湿冷？
    您的手脚有没有发凉、出冷汗？
    您是否收缩压低于90 mmHg的同时还有四肢湿冷？
    您的胸片是不是没有问题？
    您的意识是清楚的吗？
    您是否年满65岁？
    您的血尿素是否高于7.0？
    您是否可以自行口服药物？
    您现在吃得下药吗？
    您是否有支气管扩张的诊断？
    您是否合并糖尿病？
    您是否已经做了肺炎支原体核酸检测？
    您的支原体核酸结果出来了吗？
    您是否符合危重的标准？
  unknown: |
    您的肺炎支原体核酸检测是否为阳性？
  value: |
    您的收缩压是多少毫米汞柱？ => 89
    您的胸片检查结果如何？ => 多叶
    您的呼吸每分钟多少次？ => 33
  unrelated: |
    您怀的是双胞胎吗？
    您有乙肝吗？
    您的肝功能是否异常？
    您的心率是否超过125次/分？
    您是否用过阿奇霉素？
    您的意识障碍超过一天了吗？
    您是否有咯血？
- tree: anaemia-zh
  facts:
    {
      sex: 女,
      age: 36,
      hb: 78,
      ferritin: 6,
      mcv: 68,
      breathless: true,
      dizzy: true,
      periods: true,
      occult: 阴性,
      gastrectomy: false,
      vegetarian: true,
      weeks: 6,
      intolerant: false,
    }
  yes: |
    您的血红蛋白是否低于110 g/L？
    您的血色素是否在60到90 g/L之间？
    您最近查的Hb是不是不到80？
    您的血清铁蛋白是否低于30 μg/L？
    您的铁蛋白是否小于15 ng/mL？
    您查过铁蛋白吗？
    您是否存在缺铁？
    您的平均红细胞体积是否小于80 fL？
    您的MCV是否低于80？
    您活动后是否会气短？
    您活动之后有没有觉得喘不上气？
    您是否有头晕？
    您平时会不会头晕？
    您是否有月经过多？
    您的月经量多吗？
    您的粪便隐血试验是否为阴性？
    您做过大便潜血检查吗？
    您是素食者吗？
    您平时吃素吗？
    您口服铁剂是否已满4周？
    您吃铁剂有一个月以上了吗？
    您是否有头晕或活动后气短？
    您是否能耐受口服铁剂？
    您是50岁以下的女性吗？
  no: |
    您的血红蛋白是否低于60 g/L？
    您是否属于重度贫血？
    您的血红蛋白是否达到12 g/dL？
    您的血清铁蛋白是否≥30 μg/L？
    您的平均红细胞体积是否超过100 fL？
    您的粪便隐血是阳性吗？
    大便隐血试验是否阳性？
    您是否有胃切除手术史？
    您以前做过胃切除手术吗？
    您的胃有没有做过切除？
    您是否对口服铁剂不耐受？
    您吃铁剂有没有副作用？
    您口服铁剂是否超过三个月？
    您是否有胃切除手术史或口服铁剂不耐受？
    您是否已满60岁？
  value: |
    您的血红蛋白是多少？ => 78
    您的铁蛋白结果是多少？ => 6
    您口服铁剂多久了？ => 6
    您的粪便隐血结果是什么？ => 阴性
  unrelated: |
    您安静时也气短吗？
    您的转铁蛋白饱和度是否低于20%？
    您是否有痛经？
    您做过胆囊切除手术吗？
    您的尿隐血是阳性吗？
    您是否输过血？
    您对静脉铁剂不耐受吗？
    您的维生素B12是否偏低？
- tree: anaemia-zh
  facts:
    {
      sex: 男,
      age: 71,
      hb: 58,
      ferritin: 45,
      mcv: 84,
      breathless: false,
      dizzy: false,
      occult: 阳性,
      gastrectomy: true,
      vegetarian: false,
      weeks: 0,
      intolerant: true,
    }
  yes: |
    您的血红蛋白是否小于60 g/L？
    您的血红蛋白浓度是否已经低于70？
    您是不是重度贫血？
    您的血清铁蛋白是否不低于30 μg/L？
    您的铁蛋白在30以上吗？
    您的平均红细胞体积是否在80到100 fL之间？
    您的粪便隐血试验结果是否为阳性？
    化验大便有没有查出隐血？
    您是否接受过胃切除手术？
    您既往是否有胃切除史？
    您是否不能耐受口服铁剂？
    您以前口服铁剂时有没有出现不耐受？
    您的年龄是否在70岁以上？
    您是男性患者吗？
    您是否有以下任一情况：胃切除手术史、口服铁剂不耐受？
    您是否没有头晕的症状？
  no: |
    您的血红蛋白是否≥90 g/L？
    您的血清铁蛋白是否低于30？
    您缺铁吗？
    您的MCV是否小于80 fL？
    您有没有活动后气短的症状？
    您活动时会觉得气促吗？
    您有头晕的感觉吗？
    您最近是否感到头昏？
    您是否月经过多？
    您的便隐血是阴性吗？
    您是否长期素食？
    您的饮食是否以素食为主？
    您是否已口服铁剂4周以上？
    您目前是否在口服铁剂？
    您是否既有头晕又有活动后气短？
    您还不到65岁吗？
  value: |
    您最近一次的血红蛋白数值是多少？ => 58
    您的平均红细胞体积是多少？ => 84
    请问您的年纪？ => 71
  unrelated: |
    您是否做过胃镜？
    您的胃切除手术是在5年以内做的吗？
    您的血小板是否低于100？
    您有黑便吗？
    您的家人有贫血吗？
    您的平均红细胞血红蛋白量是否低于27？
    您是否有心悸？
- tree: pneumonia-zh
  facts:
    {
      sex: 男,
      age: 52,
      spo2: 88,
      sbp: 140,
      xray: 正常,
      confusion: false,
      rate: 18,
      urea: 10.2,
      oral: true,
      allergy: true,
      history: 无,
      aspiration: false,
      mycoplasma: 阴性,
    }
  yes: |
    您的血氧饱和度是否≤88%？
    您的SpO2是否未达到92%？
    您的收缩压是否在120 mmHg以上？
    您的胸片结果是否正常？
    您的胸片是否未见浸润影？
    您有胸片的检查结果吗？
    您的血尿素是否超过了7.0 mmol/L？
    您口服药物没有困难吧？
    您有没有对青霉素过敏的病史？
    您的支原体PCR结果是否是阴性？
    您的年龄是否介于45岁和65岁之间？
    您的呼吸频率是否在20次/分以内？
  no: |
    您的血氧饱和度是否小于88%？
    您是否存在低血压（收缩压<90 mmHg）？
    胸片是否显示肺部浸润影？
    您是否存在意识障碍？
    您是否是老年人（65岁及以上）？
    您是否有呼吸急促（呼吸频率≥30次/分）？
    您是否有任何基础疾病？
    您是否有糖尿病或支气管扩张病史？
    您发病前有误吸的经历吗？
    您的肺炎支原体是阳性吗？
    上述危险因素（年龄≥65岁、呼吸≥30次/分、血尿素>7.0 mmol/L、多肺叶受累）您是否有两项及以上？
  value: |
    您的血氧饱和度现在多少？ => 88
    您的血尿素化验值是多少？ => 10.2
- tree: anaemia-zh
  facts:
    {
      sex: 女,
      age: 55,
      hb: 100,
      ferritin: null,
      mcv: 80,
      breathless: true,
      dizzy: false,
      periods: false,
      occult: null,
      gastrectomy: false,
      vegetarian: false,
      weeks: 12,
      intolerant: false,
    }
  yes: |
    您的血红蛋白有没有达到100 g/L？
    您的平均红细胞体积是否不低于80 fL？
    您是否存在活动后气短的情况？
    您服用口服铁剂是否已有8周或更长时间？
  no: |
    您是否检测过血清铁蛋白？
    您的月经是不是过多？
    您是否已经做了粪便隐血试验？
    您是否被切除过胃？
  unknown: |
    您的铁蛋白是否低于30 μg/L？
  value: |
    您已经口服铁剂几周了？ => 12
