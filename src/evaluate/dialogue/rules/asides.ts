import type { Rewrite } from "../../../judge/normalise.ts";
import { clausesOf, wordsOf } from "./clause.ts";
import { GRADES, keysOf } from "./words/classes.ts";

/** What opens a gloss that says what the words before it mean, and one that only gives examples. */
const DEFINITION =
  /,? ?(?:\b(?:i\.e\.|that is,|meaning|defined as|specifically|namely|in other words)|(?<![立随])即(?!使)|也就是说?|具体来?说|(?<=[,(]|^)指的?是?),?|[:—]| [-–] /;
const EXAMPLE =
  /,? ?(?:\b(?:e\.g\.|for (?:example|instance)|such as|including|(?<!feel |would )like\b)|比如说?|例如|包括|(?<=[,(]|^)如(?![果何下])),?/;
const BRACKETS = /\(([^()]*)\)/g;
const ELSEWHERE = keysOf("family partner child elsewhen window");

/** Brings asides into one form, and takes out those that only restate a number. */
export const ASIDES: readonly Rewrite[] = [
  [/ ?[—–] ?([a-z][^—–]*?) ?[—–] ?(?=[a-z])/g, " ($1) "],
  // "38 °C (100.4 °F) or higher"
  [/(?<=\d[^\d(),]{0,22}) ?\((?:about |~|约)?\d[\d.]* ?[^\d\s(),或及以+]{0,9}\)/g, ""],
  // 65岁以上（含65岁）
  [/(?<![及或])以([上下]) ?\(包?含[^()]*\)/g, "及以$1"],
];

export interface Gloss {
  /** The question before the gloss. */
  main: string;
  text: string;
  isExample: boolean;
}

/** The gloss that ends a question, as in "Is there fever (38 °C or more)?". */
export function finalGloss(question: string): Gloss | undefined {
  const masked = question.replace(BRACKETS, (aside) => "_".repeat(aside.length));
  const start = Math.min(
    ...[DEFINITION, EXAMPLE, /_+[ 吗呢?]*$/].map((mark) => mark.exec(masked)?.index ?? Infinity),
  );
  if (start === Infinity) return undefined;
  const rest = question.slice(start).replace(/^\((.*)\)[ 吗呢?]*$/, "$1");
  return {
    main: withoutAsides(question.slice(0, start)),
    text: withoutAsides(withoutLead(rest)),
    isExample: rest.search(EXAMPLE) === 0,
  };
}

/** Brackets in the middle of a question only explain a word, unless they hold a threshold or a grade, or change the subject. */
export function withoutAsides(text: string): string {
  return text.replace(BRACKETS, (_, aside: string) => {
    const isThreshold = hasNumber(aside) && aside.search(EXAMPLE) !== 0;
    const isGrade = wordsOf(aside).some((word) => GRADES.has(word)) && aside.search(EXAMPLE) !== 0;
    return isThreshold || isGrade || wordsForElsewhere(aside).length > 0 ? ` ${withoutLead(aside)} ` : " ";
  });
}

export function hasNumber(text: string): boolean {
  return /\d/.test(text) && clausesOf(text).some(({ quantities }) => quantities.length > 0);
}

/** The words of a text that speak of someone else, or of another time. */
export function wordsForElsewhere(text: string): string[] {
  return wordsOf(text).filter((word) => ELSEWHERE.has(word));
}

function withoutLead(gloss: string): string {
  const lead = [EXAMPLE, DEFINITION].find((pattern) => gloss.search(pattern) === 0);
  return lead ? gloss.replace(lead, "") : gloss;
}
