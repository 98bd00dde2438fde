import type { Language } from "../support/language.ts";

/** The stock phrases of vignettes, for variables with no `say` of their own. */
export interface Wording {
  measured: readonly string[];
  present: readonly string[];
  absent: readonly string[];
  unknown: readonly string[];
  /** Details that no guideline turns on, and that fit a patient however ill. Age, sex, work, habits and
   *  how someone arrived can all matter, so none is among them. */
  asides: readonly string[];
  fullStop: string;
  betweenSentences: string;
}

export const WORDINGS: Readonly<Record<Language, Wording>> = {
  en: {
    measured: [
      "{label} is {value}",
      "{label}: {value}",
      "the chart gives {label} as {value}",
      "recorded {label} is {value}",
    ],
    present: [
      "{label}: yes",
      "the notes confirm {label}",
      "{label} is recorded as present",
      "positive for {label}",
    ],
    absent: [
      "{label}: no",
      "the notes rule out {label}",
      "{label} is recorded as absent",
      "negative for {label}",
    ],
    unknown: [
      "{label}: not recorded",
      "the chart has no entry for {label}",
      "{label} could not be established",
    ],
    asides: [
      "seen in room {number}",
      "this is entry {number} in the log",
      "identity was checked",
      "the address is unchanged",
      "contact details are on file",
      "next of kin is listed",
      "the note was typed",
    ],
    fullStop: ".",
    betweenSentences: " ",
  },
  zh: {
    measured: ["{label}为{value}", "{label}：{value}", "病历记录{label}{value}", "本次{label}为{value}"],
    present: ["{label}：有", "病历记载有{label}", "经确认有{label}"],
    absent: ["{label}：无", "病历记载无{label}", "经确认无{label}"],
    unknown: ["{label}：未记录", "病历中查不到{label}", "{label}无法确认"],
    asides: [
      "在{number}号诊室接诊",
      "登记序号为{number}",
      "已核对身份",
      "住址没有变动",
      "联系方式已登记",
      "已登记紧急联系人",
      "病历为电子录入",
    ],
    fullStop: "。",
    betweenSentences: "",
  },
};
