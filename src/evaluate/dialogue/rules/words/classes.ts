import { entryByStem } from "../../../../judge/lexicon.ts";
import { tokensOf } from "../../../../judge/tokens.ts";

/** The keys of English and Chinese words, as a clause holds them. */
export function keysOf(words: string): Set<string> {
  return new Set(tokensOf(words).flatMap((token) => (token.kind === "word" ? [token.key] : [])));
}

/** The key of one English word. */
export function keyOf(word: string): string {
  const entry = entryByStem(word);
  return entry.kind === "word" ? entry.key : word;
}

/** Words that change no question's meaning. */
export const EMPTY = keysOf(`i me we yourself would feel felt suffer seem appear find say tell
  aware today recent sign disease kind sort form type time moment actually really definitely like so something
  anything else if know present complain bother here bygone anytime patient start after doctor readings results values
  perform 感 到 觉 自 己 我 们 那 些 样 现象 情形 时候 方面 就 又 人 名 位 一 身 示 里 据 体 出 起 装 犯 长 掉 打 去 给 呀 才 吧 物 看 摸 解 拉 排 拍 等 变`);

/** Words of a name that a question may leave out or add. */
export const SOFT =
  keysOf(`level measure blood body scan limit usual marked clinic total average pcr swab antigen
  rapid dipstick strip spontaneous roomair rest involve active indwelling severity grade stage class category scale rating gene circumference 类 型 级`);

/** Soft words that do change a question about a finding: "coughing blood", "tested for diabetes". */
export const SOFT_FOR_MEASUREMENTS = keysOf("level measure blood scan limit clinic total average rest rapid");

/** Words that a threshold makes idle: "severely raised, at 180 or more". */
export const IDLE_BESIDE_NUMBER =
  keysOf(`high low severe mild moderate fast slow continue perform number figure lab
  laboratory panel work go gone run come show old young heavy abnormal anywhere somewhere within manage
  bring brought dip climb hit between than amount quantity 老年 升 跌 以`);

/** Words that bear on a whole list, and make it about something other than what the patient has now. */
export const FRAMES =
  keysOf(`family partner child anyone someone contact friend history elsewhen window allergy
  tolerate quit risk measure available worry afraid plan want home standing exercise exertion walk night before
  after worse better vaccine surgery admit give cause 担心 运动 活动 疫苗 接触`);

/** The frames that, at the head of a list, hold for each of its items. */
export const LEADING_FRAMES = keysOf(
  "family history anytime elsewhen window allergy tolerate quit home standing",
);

/** What a name may share with its neighbour in a list: "pain in the chest or the abdomen". */
export const HEADS = keysOf(
  "pain allergy bleed swelling infection cancer injury surgery family tolerate weak",
);

/** What does not pass, so that having had it and having it are one thing. */
export const LASTING =
  keysOf(`diabetes htn allergy tolerate asthma copd bronchiectasis chf cad afib infarction stroke
  tia epilepsy chronic comorbidity rhinitis immunosuppression cirrhosis dementia osteoporosis`);

/** The words that go without saying beside a word of a name. */
export const COMPANIONS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    systolic: "blood pressure htn",
    diastolic: "blood pressure htn",
    pressure: "blood measure level",
    temperature: "fever thermometer 烧",
    fever: "run temperature",
    heartrate: "heart",
    breathrate: "breath",
    saturation: "oxygen finger",
    egfr: "kidney function estimate 功能",
    hba1c: "glucose",
    bmi: "obese",
    ketone: "urine measure level",
    strep: "throat fast",
    mycoplasma: "measure",
    xray: "chest lung scan 片 影 像",
    infiltrate: "lung 片 状 斑 阴 影",
    multilobar: "lung infiltrate pneumonia",
    timespan: "start continue ill sick unwell 起",
    age: "adult",
    smoke: "give",
    thirst: "high",
    urine: "wake woken need have toilet",
    pregnant: "ability 可能",
    confusion: "sudden acute mental",
    aspiration: "meal 食 物 喝 水 东 西",
    allergy: "drug antibiotic give",
    tolerate: "ability quit give try drug cause",
    oral: "ability give drug",
    help: "ability need advise someone carer person another 别 需",
    miss: "give drug antihypertensive antidiabetic day",
    immunosuppression: "give drug cause",
    drug: "give different separate",
    give: "drug",
    antihypertensive: "give drug different separate",
    antidiabetic: "give drug different separate oral",
    anticoagulant: "give drug",
    antibiotic: "give drug",
    steroid: "give drug",
    nsaid: "give drug",
    aspirin: "give drug",
    acei: "give drug cause dry continue quit",
    diet: "manage give",
    disease: "abnormal",
    dipstick: "urine",
    catheter: "urine",
    mechanism: "cause",
    glucose: "blood level measure",
    high: "change",
    low: "change",
    respond: "give",
    difference: "high low larger smaller involve swelling between",
    bed: "rest stay continue",
  }).map(([word, companions]) => [keyOf(word), keysOf(companions)]),
);

/** The tests that can show a finding or give a number. */
export const INVESTIGATIONS = keysOf(
  "scan ultrasound xray ct mri ecg echo culture biopsy gastroscopy colonoscopy",
);

/** The class of a drug, by its ending. */
export const DRUG_CLASSES: readonly (readonly [ending: RegExp, name: string])[] = [
  [/pril$/, "acei"],
  [/sartan?$/, "arb"],
  [/dipine?$/, "ccb"],
  [/^gli.*ide?$/, "sulfonylurea"],
  [/gliptin$/, "dpp4"],
  [/gliflozin$/, "sglt2"],
  [/profen$|fenac$|^naproxen$|coxib$/, "nsaid"],
  [/olol$/, "betablocker"],
  [/.statin$/, "statin"],
  [/prazole?$/, "ppi"],
  [/semide?$|thiazide?$|^indapamide?$/, "diuretic"],
  [/aban$|^warfarin$|^dabigatran$|parin$/, "anticoagulant"],
];

/** Values that stand for having nothing. */
export const NOTHING =
  /^(?:none|no|nil|never|absent|negative|normal|diet|untreated|无|没有|从不|否|阴性|正常|未治疗)$/i;
export const POSITIVE = /^(?:positive|present|yes|abnormal|阳性|有|是|异常)$/i;

/** Values that mean nothing without the name of what they grade. */
export const GRADES = keysOf(
  "trace small mild moderate large severe high low left right bilateral 微量 少量 大量",
);

/** What a fact's value rules out, where there is no tree to list the other values. */
export const RIVAL_VALUES: readonly (readonly string[])[] = [
  ["male", "female"],
  ["negative", "positive"],
  ["none", "mild", "moderate", "severe"],
];
