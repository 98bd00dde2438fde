import type { Case } from "../../benchmark/case.ts";
import type { Language } from "../../support/language.ts";
import type { Tree } from "../../tree/tree.ts";
import { verdictOf } from "../../tree/verdict.ts";
import { type Answer, entriesIn } from "./rules/answer.ts";
import { answerQuestion } from "./rules/answer-question.ts";
import { wordsForElsewhere } from "./rules/asides.ts";
import { chartOf, type Entry } from "./rules/chart.ts";
import { plain } from "./rules/clause.ts";
import { topicsOf } from "./rules/topics.ts";
import { ABOUT_A_CHILD, ADVICE, COURTESIES, DENIAL } from "./rules/words/phrasing.ts";
import { isOpen, questionsIn } from "./sentences.ts";
import { type Patient, type PatientSettings, SHORT_ANSWERS } from "./turn.ts";

const PHRASES = {
  en: { yes: "Yes, that is so", no: "No, that is not so", colon: ": ", semicolon: "; " },
  zh: { yes: "是，确实如此", no: "否，并非如此", colon: "：", semicolon: "；" },
} as const;

/** How many messages back "it" may find what it stands for. */
const MOST_FOLLOW_UPS = 3;

/** A patient that needs no model. It answers from the case's facts, and says "unknown" to any question that
 *  has a word it cannot account for. */
export function rulePatient(
  clinicalCase: Pick<Case, "facts" | "vignette" | "language">,
  tree: Tree | undefined,
  { yesNo }: PatientSettings,
): Patient {
  const { language } = clinicalCase;
  const [short, phrases] = [SHORT_ANSWERS[language], PHRASES[language]];
  const chart = chartOf(clinicalCase, tree);
  const topics = topicsOf(chart);

  function understand(question: string, subject: readonly string[]): Answer | undefined {
    const whole = plain(question, chart.isChild ? ABOUT_A_CHILD : []);
    const text = plain(whole, COURTESIES);
    // "As for your mother, …" is no mere courtesy.
    const hasLostSense = wordsForElsewhere(text).length < wordsForElsewhere(whole).length;
    return ADVICE.test(text) || hasLostSense ? undefined : answerQuestion(text, topics, subject);
  }

  function replyTo(question: string, subject: readonly string[]): string {
    const answer = understand(question, subject);
    if (answer === undefined) return short.unknown;
    if (isOpen(question) || answer.wantsValue)
      return yesNo ? short.unknown : valuesOf(entriesIn(answer), language);
    // A bare "Yes" to "Are you not pregnant?" could be taken either way.
    const needsWords = !yesNo && DENIAL.test(plain(question, COURTESIES));
    return needsWords && answer.verdict !== "unknown" ? phrases[answer.verdict] : short[answer.verdict];
  }

  /** The words for the one measurement that a message asks about, which "Is it above 150?" may go on with. */
  function subjectAfter(subject: readonly string[], message: string): readonly string[] {
    const answer = understand(questionsIn(message).at(-1) ?? "", subject);
    const topic = answer && entriesIn(answer).length === 1 ? answer.topics[0] : undefined;
    return topic?.kind === "measurement" ? topic.needs : [];
  }

  function repliesTo(message: string, earlier: readonly string[]): string[] {
    const own = chart.questions.filter(({ ask }) => plain(ask) === plain(message));
    if (own.length > 0) {
      // Two of a tree's questions may have one wording and two tests.
      const [verdict, other] = new Set(own.map(({ test }) => verdictOf(test, chart.facts, chart.variables)));
      if (verdict && !other) return [short[verdict]];
    }
    const subject = earlier.slice(-MOST_FOLLOW_UPS).reduce(subjectAfter, []);
    return questionsIn(message).map((question) => replyTo(question, subject));
  }

  return async (message, earlier) => {
    const asked = earlier.flatMap(({ speaker, text }) => (speaker === "doctor" ? [text] : []));
    const replies = repliesTo(message, asked);
    if (new Set(replies).size <= 1) return { text: replies[0] ?? short.unknown, broken: [] };
    return { text: yesNo ? short.unknown : replies.join(phrases.semicolon), broken: [] };
  };
}

function valuesOf(entries: readonly Entry[], language: Language): string {
  const { colon, semicolon } = PHRASES[language];
  const { yes, no, unknown } = SHORT_ANSWERS[language];
  const stated = entries.flatMap(({ variable: { label, unit }, value }) => {
    if (value === undefined || value === null) return [];
    const shown = typeof value === "boolean" ? (value ? yes : no) : `${value} ${unit ?? ""}`;
    return [label + colon + shown.trim()];
  });
  return stated.join(semicolon) || unknown;
}
