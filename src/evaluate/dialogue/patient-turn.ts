import { analyse } from "../../judge/statement.ts";
import type { Language } from "../../support/language.ts";
import { sentencesOf, wordCount } from "./sentences.ts";
import { type Breach, type PatientReply, SHORT_ANSWERS } from "./turn.ts";

interface Context {
  question: string;
  vignette: string;
  language: Language;
  yesNo: boolean;
}

const SPEAKER = /^[\s*_]*(?:patient|answer|患者|回答)[*_]*[:：]/i;
const OPENS_WITH =
  /^[\s\p{P}]*(?:(?<yes>yes\b|是的?(?!否|不是)|对的?(?![\p{L}])|有(?![\p{L}]))|no\b(?! idea)|否(?!认)|不是|没有)/iu;
const OUT_OF_ROLE =
  /\b(?:vignette|the description|the script|role-?play|language model)\b|根据描述|描述中|剧本|扮演|语言模型/i;

const MOST_WORDS = 25;
const MOST_SENTENCES = 2;
/** An answer may name a few things that the question did not, as "which drugs?" asks it to. */
const MOST_UNASKED_WORDS = 6;

/** What the doctor hears of a model's reply, and what was wrong with it. Nothing, if it is of no use. */
export function readPatientReply(reply: string, context: Context): PatientReply | undefined {
  const written = reply.replace(SPEAKER, "").trim();
  const sentences = sentencesOf(written);
  const opening = OPENS_WITH.exec(written);
  const word = opening ? SHORT_ANSWERS[context.language][opening.groups?.yes ? "yes" : "no"] : undefined;
  if (sentences[0] === undefined || (context.yesNo && word === undefined)) return undefined;

  const broken: Breach[] = [];
  const saysMore = context.yesNo
    ? wordCount(written.slice(opening?.[0].length)) > 0
    : wordCount(written) > MOST_WORDS || sentences.length > MOST_SENTENCES;
  if (saysMore) broken.push("saysMore");
  if (leaksStory(written, context)) broken.push("leaksStory");

  // What the doctor did not ask for would let it skip questions, so it is kept from the doctor.
  if (broken.length === 0) return { text: context.yesNo && word ? word : written, broken };
  const text = word ?? sentences[0];
  return text === written ? { text, broken } : { text, broken, written };
}

function leaksStory(reply: string, { question, vignette }: Context): boolean {
  const wordsOf = (text: string): string[] =>
    analyse(text).terms.flatMap(({ key, generic }) => (generic ? [] : [key]));
  const [asked, story] = [new Set(wordsOf(question)), new Set(sentencesOf(vignette).flatMap(wordsOf))];
  const unasked = new Set(wordsOf(reply).filter((key) => story.has(key) && !asked.has(key)));
  const characters = [...unasked].filter((key) => /\p{sc=Han}/u.test(key)).length;
  return OUT_OF_ROLE.test(reply) || unasked.size - characters / 2 > MOST_UNASKED_WORDS;
}
