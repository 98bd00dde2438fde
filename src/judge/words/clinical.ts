/**
 * Plain and technical names for the same part of the body, measurement or test, in both languages. Diseases
 * and drugs are not listed: they are the encoder's work.
 */
export const CLINICAL_SYNONYMS: Readonly<Record<string, string>> = {
  kidney: "kidney, renal, 肾",
  liver: "liver, hepatic, 肝",
  heart: "heart, cardiac, myocardial, pulse, 心, 心动, 心肌, 心跳, 脉搏",
  lung: "lung, pulmonary, 肺",
  brain: "brain, cerebral, intracranial, 脑, 颅内",
  stomach: "stomach, gastric, 胃",
  bowel: "bowel, intestine, intestinal, 肠",
  spleen: "spleen, splenic, 脾",
  pancreas: "pancreas, pancreatic, 胰腺",
  head: "head, cranial, 头, 头颅",
  neck: "neck, 颈, 脖子",
  chest: "chest, thorax, thoracic, 胸, 胸口",
  abdomen: "abdomen, abdominal, belly, 腹",
  arm: "arm, upper limb, upper extremity, 上肢, 手臂",
  leg: "leg, lower limb, lower extremity, 下肢, 腿",
  eye: "eye, ocular, 眼, 眼睛",
  ear: "ear, 耳, 耳朵",
  skin: "skin, cutaneous, 皮肤",
  artery: "artery, arterial, 动脉",
  urine: "urine, urinary, 尿, 尿液, 小便",
  stool: "stool, faeces, feces, faecal, fecal, 大便, 粪便, 粪",
  sodium: "sodium, na, natraemia, natremia, 钠",
  potassium: "potassium, kalaemia, kalemia, 钾",
  calcium: "calcium, calcaemia, calcemia, 钙",
  magnesium: "magnesium, magnesaemia, magnesemia, 镁",
  glucose: "glucose, sugar, glycaemia, glycemia, 血糖",
  haemoglobin: "haemoglobin, hb, hgb, 血红蛋白, 血色素",
  hba1c:
    "hba1c, a1c, glycated haemoglobin, glycated hemoglobin, haemoglobin a1c, hemoglobin a1c, 糖化血红蛋白",
  platelet: "platelet, plt, 血小板",
  leukocyte:
    "leukocyte, leucocyte, wbc, white cell, white cells, white blood cell, white blood cells, 白细胞",
  erythrocyte: "erythrocyte, rbc, red cell, red cells, red blood cell, red blood cells, 红细胞",
  egfr: "egfr, gfr, glomerular filtration rate, estimated glomerular filtration rate, 肾小球滤过率",
  lvef: "lvef, ef, ejection fraction, 射血分数",
  bmi: "bmi, body mass index, 体重指数, 体质指数",
  saturation: "saturation, oxygen saturation, spo2, sao2, sats, 血氧饱和度, 氧饱和度, 血氧",
  temperature: "temperature, temp, 体温",
  weight: "weight, weigh, 体重",
  ecg: "ecg, ekg, electrocardiogram, electrocardiography, 心电图",
  eeg: "eeg, electroencephalogram, 脑电图",
  xray: "xray, x ray, radiograph, radiography, x线, x光, x线片",
  ct: "ct, computed tomography",
  mri: "mri, magnetic resonance, magnetic resonance imaging, 磁共振, 核磁共振, 核磁",
  ultrasound: "ultrasound, ultrasonography, sonography, sonogram, 超声, b超, 彩超",
  pregnant: "pregnant, gestation, gestational, 怀孕, 妊娠, 孕, 孕妇, 身孕",
  infant: "infant, baby, 婴儿",
  fever: "fever, febrile, pyrexia, pyrexial, feverish, 发热, 发烧",
  pain: "pain, ache, hurt, sore, 疼痛, 痛, 疼",
  bleed: "bleed, bled, haemorrhage, hemorrhage, 出血, 流血",
  breath: "breath, respiratory, respiration, 呼吸",
  swelling: "swelling, swollen, oedema, edema, 水肿, 浮肿, 肿胀",
  vomit: "vomit, emesis, 呕吐",
  conscious: "conscious, consciousness, 意识, 神志",
  allergy: "allergy, allergic, 过敏",
  smoke: "smoke, tobacco, 吸烟, 抽烟",
};

const DRUG_ENDINGS = `cillin ycin micin cycline xacin azole pril sartan olol ipine statin parin aban farin
  mab nab nib vir semide thiazide olone sone azepam etine profen grel platin terol`;

/**
 * The shapes of names, which an encoder knows too little to tell apart: the endings of generic drug names, the
 * characters that spell them in Chinese, and codes such as "B12" or "AST".
 */
export const NAME_SHAPES: readonly RegExp[] = [
  new RegExp(`(?:${DRUG_ENDINGS.split(/\s+/).join("|")})\\b|\\bcef`),
  /[唑嗪啶胺酮酯肼呋哌喹苷]|西林|霉素|沙星|普利|沙坦|洛尔|地平|他汀|头孢|单抗|替尼|沙班/,
  /\d|^[a-z]{1,3}$|^[甲乙丙丁]$/,
];
