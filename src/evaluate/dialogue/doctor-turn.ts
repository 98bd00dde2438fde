import { parseReply } from "../../flow/parse-reply.ts";
import { atomsOf } from "../../judge/lexicon.ts";
import { isOpen, questionsIn, sentencesOf, wordCount } from "./sentences.ts";
import type { Breach, Turn } from "./turn.ts";

/** A question that lists four criteria with their thresholds has about 30 words. */
const MOST_WORDS = 60;
const MOST_SENTENCES = 3;

/** As in "Any cough? Answer: yes or no", or in a model's own answer to its question. */
const SHORT_ANSWER = /^\W*(?:(?:yes|no|unknown|or)\b\W*|[是否或]\W*)+$/i;

/** The conclusion that a message states, as `parseReply` reads it: empty if nothing follows the marker, and
 *  absent if the message does not conclude. */
export function conclusionIn(message: string, options?: readonly string[]): string | undefined {
  // With no options to name, only a label such as "Final Conclusion:" gives an answer.
  const labelled = (text: string): string | undefined => parseReply(text, []).answer;
  if (/[?？]/.test(message)) {
    const answer = labelled(message);
    return answer === undefined || SHORT_ANSWER.test(answer) ? undefined : answer;
  }
  const endsOnMarker = labelled(`${message}\n…`) === "…";
  return parseReply(message, options).answer ?? (endsOnMarker ? "" : undefined);
}

export function breachesOfQuestion(message: string, earlier: readonly Turn[], yesNo: boolean): Breach[] {
  const questions = questionsIn(message);
  const wording = wordingOf(message);
  const found: [Breach, boolean][] = [
    ["severalQuestions", questions.length > 1],
    ["essay", isEssay(message)],
    ["noQuestion", questions.length === 0],
    ["repeat", earlier.some(({ speaker, text }) => speaker === "doctor" && wordingOf(text) === wording)],
    ["notYesNo", yesNo && questions.some(isOpen)],
  ];
  return found.flatMap(([breach, isFound]) => (isFound ? [breach] : []));
}

export function breachesOfConclusion(message: string): Breach[] {
  return isEssay(message) ? ["essay"] : [];
}

function isEssay(message: string): boolean {
  const prose = sentencesOf(message).filter((sentence) => !/^(?:[-*•]|\d+[.)、]?$)/.test(sentence));
  return wordCount(message) > MOST_WORDS || prose.length > MOST_SENTENCES;
}

/** What a message asks, less its thanks, numbering, case and punctuation. */
function wordingOf(message: string): string {
  const asked = questionsIn(message).join(" ") || message;
  return atomsOf(asked.normalize("NFKC").toLowerCase())
    .filter((atom) => !/^[?!.,:;()。、]$/.test(atom))
    .join(" ");
}
