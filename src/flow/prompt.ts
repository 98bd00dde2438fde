import type { Case } from "../benchmark/case.ts";
import type { Language } from "../support/language.ts";

export type Presentation = Pick<Case, "vignette" | "question" | "options" | "language">;

interface Phrases {
  guideline(text: string): string;
  case(vignette: string): string;
  question: string;
  writeFlow: string;
  thenOption: string;
  thenOutcome: string;
  thenStop: string;
  flow: string;
  answer: string;
}

const PHRASES: Readonly<Record<Language, Phrases>> = {
  en: {
    guideline: (text) =>
      `<guideline>\n${text}\n</guideline>\n\nDecide the case below by this guideline alone. Check its conditions ` +
      "one at a time and in its order, and say briefly of each whether it holds for this patient.\n\n",
    case: (vignette) => `Case: ${vignette}`,
    question: "What is the next step?",
    writeFlow: 'Write "Decision flow:" and each condition checked as a numbered line',
    thenOption: ', then "Answer:" and one option.',
    thenOutcome: ', then "Answer:" and one short conclusion.',
    thenStop: ", with no answer.",
    flow: "Decision flow:",
    answer: "Answer: ",
  },
  zh: {
    guideline: (text) =>
      `<guideline>\n${text}\n</guideline>\n\n请只依据这份指南判断下面的病例。按指南的顺序逐项核对条件，并简要说明患者是否符合每一项。\n\n`,
    case: (vignette) => `病例：${vignette}`,
    question: "下一步应如何处理？",
    writeFlow: "先写“决策流程：”，把核对的每个条件写成带编号的一行",
    thenOption: "，再写“答案：”和一个选项。",
    thenOutcome: "，再写“答案：”和一句简短的结论。",
    thenStop: "，不要写答案。",
    flow: "决策流程：",
    answer: "答案：",
  },
};

export function letterOf(option: number): string {
  return String.fromCharCode(65 + option);
}

/** The guideline comes first and the case second, so that cases share one prefix and roles a longer one. */
function opening({ vignette, question, language }: Presentation, guideline?: string): string {
  const phrases = PHRASES[language];
  return `${guideline ? phrases.guideline(guideline) : ""}${phrases.case(vignette)}\n${question ?? phrases.question}\n\n`;
}

/** Asks for a flow and an answer. Evaluation and training both use it. */
export function policyPrompt(presentation: Presentation, guideline?: string): string {
  const { writeFlow, thenOption, thenOutcome } = PHRASES[presentation.language];
  const options = presentation.options
    ?.map((option, index) => `${letterOf(index)}. ${oneLine(option)}\n`)
    .join("");
  const task = options ? `${options}\n${writeFlow}${thenOption}` : `${writeFlow}${thenOutcome}`;
  return opening(presentation, guideline) + task;
}

/** Asks for a flow alone, and shows no options. */
export function controllerPrompt(presentation: Presentation, guideline?: string): string {
  const { writeFlow, thenStop } = PHRASES[presentation.language];
  return opening(presentation, guideline) + writeFlow + thenStop;
}

/** A reply as the prompts ask for it: a target to train on. */
export function writeReply(
  language: Language,
  { steps = [], answer }: { steps?: readonly string[]; answer?: string },
): string {
  const phrases = PHRASES[language];
  return [
    ...(steps.length > 0 ? [phrases.flow] : []),
    ...steps.map((step, index) => `${index + 1}. ${oneLine(step)}`),
    ...(answer === undefined ? [] : [phrases.answer + oneLine(answer)]),
  ].join("\n");
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
