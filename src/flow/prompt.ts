import type { Case } from "../benchmark/case.ts";
import type { Language } from "../support/language.ts";

export type Presentation = Pick<Case, "vignette" | "question" | "options" | "language">;

interface Phrases {
  guideline(text: string): string;
  case(vignette: string): string;
  question: string;
  writeFlow: string;
  thenWrite: string;
  write: string;
  option: string;
  outcome: string;
  thenStop: string;
  underHeadings: string;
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
    thenWrite: ", then ",
    write: "Write ",
    option: '"Answer:" and one option.',
    outcome: '"Answer:" and one short conclusion.',
    thenStop: ", with no answer.",
    underHeadings:
      "Rely only on what the guideline states, and pass over any noise from its conversion. " +
      'Under the heading "### Clinical Decision Process:", number short, formal steps from 1. Each ties one ' +
      "finding of this patient to one variable or threshold of the guideline. Under the heading " +
      '"### Clinical Decision Outcome:", give the one conclusion that the guideline reaches, or say that it ' +
      "does not apply. Add no alternatives, likelihoods or remarks.",
    flow: "Decision flow:",
    answer: "Answer: ",
  },
  zh: {
    guideline: (text) =>
      `<guideline>\n${text}\n</guideline>\n\n请只依据这份指南判断下面的病例。按指南的顺序逐项核对条件，并简要说明患者是否符合每一项。\n\n`,
    case: (vignette) => `病例：${vignette}`,
    question: "下一步应如何处理？",
    writeFlow: "先写“决策流程：”，把核对的每个条件写成带编号的一行",
    thenWrite: "，再写",
    write: "写出",
    option: "“答案：”和一个选项。",
    outcome: "“答案：”和一句简短的结论。",
    thenStop: "，不要写答案。",
    underHeadings:
      "只依据指南明确写出的内容，忽略格式转换留下的杂乱文字。在标题“### 临床决策过程：”下，从 1 开始编号写出简短、规范的步骤，" +
      "每一步把患者的一项情况与指南的一个指标或阈值对应起来。在标题“### 临床决策结论：”下，写出指南给出的唯一结论，" +
      "或说明指南不适用。不要补充其他方案、可能性或评论。",
    flow: "决策流程：",
    answer: "答案：",
  },
};

export function letterOf(option: number): string {
  return String.fromCharCode(65 + option);
}

/** What a prompt asks for: GUIDER's flow and answer, MEGA-CDP's two headings, the answer alone, or no form at all. */
export const REPLY_FORMS = ["flow", "headings", "answer", "free"] as const;
export type ReplyForm = (typeof REPLY_FORMS)[number];

/** What all the prompts of one guideline start with. */
export function preamble(language: Language, guideline?: string): string {
  return guideline ? PHRASES[language].guideline(guideline) : "";
}

/** The guideline comes first and the case second, so that cases share one prefix and roles a longer one. */
function opening({ vignette, question, language }: Presentation, guideline?: string): string {
  const phrases = PHRASES[language];
  return `${preamble(language, guideline)}${phrases.case(vignette)}\n${question ?? phrases.question}\n\n`;
}

/** Asks for a flow and an answer, unless `form` says otherwise. Evaluation and training both use it. */
export function policyPrompt(
  presentation: Presentation,
  guideline?: string,
  form: ReplyForm = "flow",
): string {
  const { writeFlow, thenWrite, write, option, outcome, underHeadings } = PHRASES[presentation.language];
  const options = presentation.options?.map((text, index) => `${letterOf(index)}. ${oneLine(text)}`);
  const answer = options ? option : outcome;
  const tasks = {
    flow: writeFlow + thenWrite + answer,
    answer: write + answer,
    headings: underHeadings,
    free: "",
  };
  return opening(presentation, guideline) + [options?.join("\n"), tasks[form]].filter(Boolean).join("\n\n");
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
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
