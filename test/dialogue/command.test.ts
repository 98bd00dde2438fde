import { expect, test } from "vitest";
import { exampleProject } from "../evaluate/support.ts";
import { project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

/** A doctor whose next message depends only on what the patient has said since the opening. */
function doctorBy(next) {
  return chatServer((_, { body: { messages } }) =>
    next(messages.slice(1).flatMap(({ role, content }) => (role === "user" ? content : []))),
  );
}

const evaluate = (work, benchmark, doctor, flags = "") =>
  work.json(`eval ${benchmark} --model ${doctor.model} --judge lexical --setting multi --out run${flags}`);

/** Each question, the reply that ends the visit, and the outcome then. None is in the tree's words. */
const SORE_THROAT = [
  ["Is your breathing noisy?", /^Yes/, "Emergency department"],
  [
    "Thank you. Do you have a weakened immune system (e.g. from chemotherapy)?",
    /^Yes/,
    "Same-day blood count",
  ],
  ["Has this been going on for two weeks or longer?", /^Yes/, "Refer to a specialist"],
  ["Is your temperature at least 100.4 °F?", /^No/, "Self-care"],
  ["Have you been coughing?", /^Yes/, "Fluids and paracetamol"],
  ["Did your strep swab come back negative?", /^Yes/, "Throat culture"],
  ["Are you allergic to penicillin?", /^Yes/, "Give azithromycin"],
];

test.each(["", " --protocol mega-cdp"])(
  "a doctor with its own words and units reaches every outcome:%s",
  async (flags) => {
    const work = await exampleProject("sore-throat.yaml");
    const doctor = await doctorBy((replies) => {
      const [, ending, outcome] = SORE_THROAT[replies.length - 1] ?? [];
      if (ending?.test(replies.at(-1))) return `Final Conclusion: ${outcome}`;
      return SORE_THROAT[replies.length]?.[0] ?? "Final Conclusion: Give penicillin";
    });
    const [result] = (await evaluate(work, "bench", doctor, flags)).results;
    expect(result).toMatchObject({ patient: "rule", scored: 16, metrics: { accuracy: { value: 1 } } });
    expect(Object.values(result.diagnosis.dialogues.doctor).filter(Boolean)).toEqual([]);
  },
);

const CHINESE_CASE = {
  vignette: "女，34岁，收缩压150 mmHg，已怀孕。",
  facts: { 年龄: 34, 收缩压: 150, 妊娠: true, 血钾: null },
  questions: ["收缩压是否达到140 mmHg？", "是否妊娠？"],
  outcome: "转产科",
};
const ASKED = [
  "高压超过160了吗？",
  "您怀孕了吗？",
  "您今年多大年纪？",
  "血钾高于5吗？",
  "您母亲有高血压吗？",
];

test.each([
  ["", ["否", "是", "年龄：34", "不清楚", "不清楚"], 0],
  [" --protocol mega-cdp", ["否", "是", "不清楚", "不清楚", "不清楚"], 1],
])(
  "facts with no tree answer in Chinese, and a case with unknowns is still scored:%s",
  async (flags, replies, notYesNo) => {
    const work = project({ "cases.jsonl": [CHINESE_CASE] });
    const doctor = await doctorBy(({ length }) => ASKED[length] ?? "最终结论：转产科");
    const [result] = (await evaluate(work, "cases.jsonl", doctor, flags)).results;
    expect(result).toMatchObject({
      errors: 0,
      metrics: { accuracy: { value: 1 } },
      diagnosis: { dialogues: { doctor: { notYesNo } } },
    });
    const [{ dialogue }] = work.rows("run/results.jsonl");
    expect(dialogue.slice(1).flatMap(({ speaker, text }) => (speaker === "patient" ? text : []))).toEqual(
      replies,
    );
  },
);
