import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lexicalJudge } from "../../src/judge/lexical.ts";
import { lexicalScore } from "./support/lexical-score.ts";

const HIGH = "Systolic pressure is 160 mmHg or higher";
const LOW = "Systolic pressure is below 160 mmHg";

/** A reference, a text that agrees with it, and one that contradicts it. */
type Contrast = [reference: string, same: string, different: string];

const CONTRASTS: Record<string, Contrast[]> = {
  negation: [
    ["fever", "Fever is present", "no fever"],
    ["No fever", "The patient is afebrile", "The patient is febrile"],
    ["No pain", "Pain-free", "In pain"],
    ["The patient smokes", "A smoker", "A non-smoker"],
    ["Do not give aspirin", "Aspirin is contraindicated", "Give aspirin"],
    ["Give aspirin", "Aspirin is recommended", "Aspirin shouldn't be given"],
    ["Continue metformin", "Do not stop metformin", "Stop metformin"],
    ["fever but no cough", "No cough, but has a fever", "cough but no fever"],
    ["No cough", "No fever, cough or rash", "No fever, but a cough"],
    ["No fever", "Fever and cough are absent", "Fever is present and cough is absent"],
    ["The patient is not pregnant", "Pregnancy test: negative", "Pregnancy status is unknown"],
    ["No danger sign is present", "Danger signs: none", "At least one danger sign is present"],
    ["No improvement within 3 days", "Not improved within 72 hours", "Improvement within 3 days"],
    ["No fever for at least 48 hours", "Afebrile for 2 days or more", "Fever for at least 48 hours"],
    ["Refer to hospital", "Refer to hospital without delay", "No need to refer to hospital"],
    ["无发热", "否认发烧", "有发热"],
    ["患者无力", "有乏力", "患者没有乏力"],
    ["胸部不适", "有胸部不适", "无胸部不适"],
    ["对青霉素过敏", "青霉素过敏阳性", "对青霉素不过敏"],
    ["无咳嗽", "无发热、咳嗽", "无发热，有咳嗽"],
  ],
  thresholds: [
    [HIGH, "Systolic pressure is at least 160", "Systolic pressure > 160 mmHg"],
    [HIGH, "SBP >= 160", "DBP >= 160"],
    [HIGH, "Systolic pressure is not below 160", "Systolic pressure is not 160 or higher"],
    ["eGFR < 30", "eGFR is less than thirty", "eGFR > 60"],
    ["Age is 65 or older", "Aged 65+", "Younger than 65 years"],
    ["T-score is below -2.5", "T-score < −2.5", "T-score is below 2.5"],
    ["Fever for 3 or more days", "Fever for at least 72 hours", "Fever for 3 or more weeks"],
    ["收缩压≥160 mmHg", "收缩压不低于一百六十毫米汞柱", "收缩压＞１６０ mmHg"],
    ["收缩压低于160", "收缩压为150", "收缩压为170"],
    ["收缩压≥160 mmHg", "收缩压在160以上", "收缩压未达到160"],
  ],
  "a patient's values": [
    [HIGH, "Systolic pressure is 172 mmHg", "Systolic pressure is 152 mmHg"],
    [HIGH, "Pressure is 172 mmHg, which is at least 160", "Pressure is 152 mmHg, which is below 160"],
    [HIGH, "Systolic pressure of 172 is above the threshold of 160", "Systolic pressure is 172, above 140"],
    [LOW, "Systolic pressure is 159 mmHg", "Systolic pressure is 160 mmHg"],
    [LOW, "Blood pressure is 150/96 mmHg", "Blood pressure is 172/96 mmHg"],
    [LOW, "Systolic pressure is 150 and pulse is 170", "Systolic pressure is 170 and pulse is 90"],
    [HIGH, "Systolic BP 172 mmHg (≥160), so treatment is needed at once", "Systolic BP 150 mmHg (<160)"],
    ["Age is 65 or older", "The patient is a 72-year-old man", "The patient is a 58-year-old man"],
    ["Heart rate is 60 to 100", "Heart rate is 80 bpm", "Heart rate is 110 bpm"],
    ["收缩压≥160 mmHg", "患者收缩压为172 mmHg，达到160 mmHg", "患者收缩压为150 mmHg"],
  ],
  questions: [
    ["The patient is not pregnant", "Is the patient pregnant? No", "Is the patient pregnant? Yes"],
    ["The patient is pregnant", "Pregnant: yes", "Pregnant: no"],
    ["The patient is not pregnant", "Is she pregnant? No, she is not.", "Is she pregnant? Yes, she is."],
    ["No fever", "Is there a fever? There is no fever.", "Is there a fever? There is a fever."],
    [LOW, "Is systolic pressure 160 or higher? No (150)", "Is systolic pressure 160 or higher? Yes"],
    [LOW, "Is systolic pressure above 160? It is 150", "Is systolic pressure below 160? It is 172"],
    ["Is systolic pressure 160 or higher?", "What is your systolic pressure?", "Is diastolic pressure high?"],
    ["Is the patient pregnant?", "Are you pregnant?", "Are you diabetic?"],
    ["患者是否吸烟？", "您抽不抽烟？", "您喝不喝酒？"],
    ["患者未怀孕", "是否怀孕？否", "是否怀孕？是"],
  ],
  "numbers and units": [
    ["Start two drugs", "Begin 2 medications", "Start one drug"],
    ["Measure again in four weeks", "Recheck in 28 days", "Measure again in 4 months"],
    ["Review in a week", "Review within 7 days", "Review in a month"],
    ["Give 1,500 mg", "Give 1.5 g", "Give 1.5 mg"],
    ["Give two hundred and fifty mcg", "Give 0.25 mg", "Give 200 mcg"],
    ["Temperature above 38 °C", "Temperature above 100.4°F", "Temperature above 38 °F"],
    ["Treat for 5-7 days", "Treat for between five and seven days", "Treat for 5-10 days"],
    ["Give 500 mg twice a day", "Give 500 mg q12h", "Give 500 mg once daily"],
    ["Give 5 mg", "Give five milligrams", "Give 5 mL"],
    ["Give 20 mL/kg of saline", "Give 20 mL of saline per kg", "Give 20 mL of saline"],
    ["3 attacks in 12 months", "Three attacks over the past year", "3 attacks in 12 weeks"],
    ["每3年查一次", "间隔三年查一遍", "间隔五年查一遍"],
    ["血糖为11.1 mmol/L", "血糖为每升11.1毫摩尔", "血糖为每分升11.1毫克"],
    ["每公斤体重给药15毫克", "给药15 mg/kg", "给药15毫克"],
    ["每半年查一次", "六个月查一回", "三个月查一回"],
    ["病程超过2年", "病程两年多了", "病程两年都不到"],
    ["每日两次", "每12小时一次", "一日三次"],
  ],
  "order and logic": [
    ["Switch from intravenous to oral", "Switch to oral from intravenous", "Switch from oral to intravenous"],
    ["Cultures before antibiotics", "Before antibiotics, take cultures", "Antibiotics before cultures"],
    ["Give aspirin and heparin", "Give heparin and aspirin", "Give aspirin or heparin"],
    ["获益大于风险", "获益高于风险", "风险大于获益"],
  ],
  names: [
    ["HbA1c is above 7%", "HbA1c is 8%", "HbA1c is 6%"],
    ["CURB-65 is below 2", "CURB65 score of 1", "CURB-65 is 3"],
    ["Type 2 diabetes", "Type II diabetes", "Type 1 diabetes"],
    ["The patient has chronic kidney disease", "CKD is present", "The patient has chronic liver disease"],
    [
      "Give oral amoxicillin for five days",
      "Amoxicillin by mouth for 5 days",
      "Give oral doxycycline for five days",
    ],
    [
      "Raise the insulin and lower the steroid",
      "Reduce steroid, increase insulin",
      "Lower the insulin and raise the steroid",
    ],
    ["Start metformin", "Give metformin", "Continue metformin"],
    ["Yes", "yes.", "No"],
    ["左侧肢体无力", "左侧肢体乏力", "右侧肢体无力"],
    ["十二指肠溃疡", "患有十二指肠溃疡", "胃溃疡"],
  ],
};

describe.each(Object.entries(CONTRASTS))("%s", (_, contrasts) => {
  test.each(contrasts)("%s: accepts %j and rejects %j", (reference, same, different) => {
    expect.soft(lexicalScore(reference, same)).toBeGreaterThanOrEqual(lexicalJudge.gamma);
    expect.soft(lexicalScore(reference, different)).toBeLessThan(0.3);
  });
});

test("compare gives a row for each reference text, and 0 for empty or unrelated text", async () => {
  expect(await lexicalJudge.compare([HIGH, ""], ["", HIGH, "Order a chest film"])).toEqual([
    [0, 1, 0],
    [0, 0, 0],
  ]);
});

test("a step that leaves out the threshold is no match", () => {
  expect(lexicalScore(HIGH, "Systolic pressure was measured")).toBeLessThan(lexicalJudge.gamma);
});

test("a step may give its reason, but may not list everything", () => {
  const reference = "The patient is not pregnant";
  const reasoned = "The patient is not pregnant, so an ACE inhibitor can be used safely";
  const everything = `Not pregnant, systolic pressure high, kidney function reduced, diabetic, smoker, chest pain,
    ankle swelling, headache, blurred vision, raised cholesterol`;
  expect(lexicalScore(reference, reasoned)).toBeGreaterThan(0.7);
  expect(lexicalScore(reference, everything)).toBeLessThan(lexicalJudge.gamma);
});

test.each(["a", "1", "1,", "no ", "non", "不", "十", "one ", "1-", "a, or ", "left 1 mg,", "("])(
  "100 kB of %j is scored, and not as a match",
  (piece) => {
    const junk = piece.repeat(100_000 / piece.length);
    expect(lexicalScore(junk, `${junk}x`)).toBeLessThan(0.1);
  },
);

describe("any text", () => {
  const words = Object.values(CONTRASTS)
    .flat(2)
    .flatMap((text) => text.split(" "));
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(fc.constantFrom(...words, "constructor", "0", "/")).map((chosen) => chosen.join(" ")),
  );
  const settings = { seed: 1, numRuns: 500 };

  test("scores from 0 to 1", () => {
    const isInRange = (score: number): boolean => score >= 0 && score <= 1;
    fc.assert(
      fc.property(text, text, (first, second) => isInRange(lexicalScore(first, second))),
      settings,
    );
  });

  test("scores 1 against itself, unless it is blank", () => {
    fc.assert(
      fc.property(text, (same) => lexicalScore(same, same) === (same.trim() === "" ? 0 : 1)),
      settings,
    );
  });
});
