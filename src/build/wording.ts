import type { Language } from "../support/language.ts";

/** The stock phrases of vignettes, for variables with no `say` of their own. */
export interface Wording {
  measured: readonly string[];
  present: readonly string[];
  absent: readonly string[];
  unknown: readonly string[];
  /** Details that no guideline turns on. Age, sex, work and habits can all matter, so none is among them. */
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
      "came by bus",
      "a neighbour came along",
      "waited {number} minutes at reception",
      "the home address is unchanged",
      "asks for a parking ticket",
      "the visit is on a Tuesday",
      "wants letters by post",
      "brought a library book",
      "holds queue ticket {number}",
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
      "在{number}号诊室就诊",
      "乘公交车前来",
      "由邻居陪同",
      "候诊{number}分钟",
      "住址没有变动",
      "询问在哪里停车",
      "周二前来就诊",
      "排队号为{number}",
    ],
    fullStop: "。",
    betweenSentences: "",
  },
};
