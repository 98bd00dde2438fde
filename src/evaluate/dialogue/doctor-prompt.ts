import type { Case } from "../../benchmark/case.ts";
import { letterOf, oneLine } from "../../flow/prompt.ts";
import type { Language } from "../../support/language.ts";

/** All that the doctor may know of a case. The vignette is not in it. */
export type Visit = Pick<Case, "language" | "opening" | "options">;

export interface Briefing {
  guideline?: string;
  /** The decision to be made: a tree's title, or a case's question. */
  focus?: string;
  yesNo: boolean;
}

interface Phrases {
  role: string;
  byGuideline: string;
  byMemory: string;
  askClosed: string;
  askFreely: string;
  method: readonly string[];
  conclude: string;
  focus: string;
  options: string;
  patient: string;
  greeting: string;
  marker: string;
}

const PHRASES: Readonly<Record<Language, Phrases>> = {
  en: {
    role: "You are a doctor with a patient of whom you know nothing yet. Question the patient until you can decide.",
    byGuideline:
      "Go only by what the guideline above says outright. Pass over any scraps left by its conversion to text.",
    byMemory: "Go by the clinical guideline that applies.",
    askClosed:
      "Ask one clear question in each message, about one criterion, that yes or no can answer. " +
      "To learn about a number, ask whether it passes the threshold.",
    askFreely:
      "Ask one clear question in each message, about one criterion. " +
      'The patient answers with yes, no, a value or "unknown".',
    method: [
      "Take the criteria in the guideline's order. Leave none out, and ask none twice.",
      "An answer stands once it is given. Assume nothing that you have not asked.",
      "Keep asking while an answer could still change the decision, and no longer.",
      "Write only the question or the conclusion, and none of your reasoning.",
    ],
    conclude:
      'To finish, write "Final Conclusion:" and one short conclusion. If no rule of the guideline applies, say so there.',
    focus: "The visit is about: ",
    options: "Your conclusion must be one of these:",
    patient: "Patient: ",
    greeting: "Hello, doctor. Ask me whatever you need to know.",
    marker: "Final Conclusion: ",
  },
  zh: {
    role: "你是一名医生，对面前的患者还一无所知。请向患者提问，直到能够作出决定。",
    byGuideline: "只依据上面指南中明确写出的内容，格式转换留下的杂乱文字不必理会。",
    byMemory: "依据适用的临床指南。",
    askClosed:
      "每条消息只提一个明确的问题，只涉及一项条件，且能用“是”或“否”回答。涉及数值时，问它是否达到阈值。",
    askFreely: "每条消息只提一个明确的问题，只涉及一项条件。患者会回答“是”“否”、具体数值或“不清楚”。",
    method: [
      "按指南的顺序逐项询问，不要遗漏，也不要重复。",
      "已经得到的回答不再改变；没有问过的事不要假设。",
      "只要还有回答可能改变决定，就继续问；决定一旦确定，就不再问。",
      "只写问题或结论，不要写推理过程。",
    ],
    conclude: "结束时写“最终结论：”和一句简短的结论。如果指南中没有适用的规则，就在结论中说明。",
    focus: "本次就诊的主题：",
    options: "结论必须是下列选项之一：",
    patient: "患者：",
    greeting: "医生您好，需要了解什么请尽管问。",
    marker: "最终结论：",
  },
};

export function openingOf({ opening, language }: Visit): string {
  return opening ?? PHRASES[language].greeting;
}

export function writeConclusion(language: Language, outcome: string): string {
  return PHRASES[language].marker + oneLine(outcome);
}

/** The doctor's first message, as the part that all cases of a guideline share and the part that is this case's. */
export function doctorPrompt(
  visit: Visit,
  { guideline, focus, yesNo }: Briefing,
): [shared: string, own: string] {
  const phrases = PHRASES[visit.language];
  const rules = [
    guideline ? phrases.byGuideline : phrases.byMemory,
    yesNo ? phrases.askClosed : phrases.askFreely,
    ...phrases.method,
    phrases.conclude,
  ];
  const options = visit.options?.map((option, index) => `${letterOf(index)}. ${oneLine(option)}`);
  const shared = [
    guideline && `<guideline>\n${guideline}\n</guideline>`,
    [phrases.role, ...rules.map((rule) => `- ${rule}`)].join("\n"),
  ];
  const own = [
    focus && phrases.focus + oneLine(focus),
    options && [phrases.options, ...options].join("\n"),
    phrases.patient + openingOf(visit),
  ];
  return [`${shared.filter(Boolean).join("\n\n")}\n\n`, own.filter(Boolean).join("\n\n")];
}
