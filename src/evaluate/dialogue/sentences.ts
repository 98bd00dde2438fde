import { MOST_CHARACTERS } from "../../judge/statement.ts";

const END_OF_SENTENCE =
  /(?<=[?？!！。][*_"”)）]{0,3})(?![*_"”)）?？!！])|(?<=(?<!\b(?:e\.g|i\.e|vs|dr|approx))\.)\s|\n/i;

export function sentencesOf(text: string): string[] {
  return text
    .slice(0, MOST_CHARACTERS)
    .split(END_OF_SENTENCE)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
}

/** A Chinese word has about two characters. */
export function wordCount(text: string): number {
  return text.match(/\p{sc=Han}{1,2}|[\p{sc=Latin}\d][\p{sc=Latin}\d.'’/-]*/gu)?.length ?? 0;
}

const LIST_ITEM = /([?？:：])?[ *]{0,4}\n\s{0,8}(?:[-*•]|\d{1,2}[.)、]) ?(?![^\n]*[?？]\s*\n)(?=\D)/g;

const ASKS_WITHOUT_MARK =
  /^\W*(?:is|are|was|were|do|does|did|has|have|can|could|what|how|please|tell me)\b|是否|有无|有没有|能否|请问|请告|多少|[吗呢]\W*$/i;

/** The sentences that ask something. Where none has a question mark, their wording decides. */
export function questionsIn(text: string): string[] {
  // The items of a list belong to the line above them.
  const listed = text.slice(0, MOST_CHARACTERS).replace(LIST_ITEM, (_, mark) => (mark ? ": " : ", "));
  const sentences = sentencesOf(listed.replace(/[?？](?= ?[(（][^()（）?？]*[)）]\s*$)/, ""));
  const marked = sentences.filter((sentence) => /[?？]/.test(sentence));
  return marked.length > 0 ? marked : sentences.filter((sentence) => ASKS_WITHOUT_MARK.test(sentence));
}

const OPEN_QUESTION = new RegExp(
  [
    /(?:^\W*|[,:;] |\b(?:and|me|know|ask|for|at|on) )(?:what|how|why|where)\b/,
    /(?:^\W*|\b(?:me|know) )(?:which|when|who)\b(?![^?]*, (?:is|are|was|do|does|did|has|have)\b)/,
    /^\W*(?:please |(?:can|could|may) (?:you|i) (?:please )?)?(?:tell|give|provide|describe|state|list|share)\b(?!.*\b(?:if|whether)\b)/,
    /\b(?:above or below|higher or lower|over or under|more or less than)\b/,
    /多少|多[大高久长重]|(?<![这近前])几[岁天次种个周年度级]|(?<!没有?|有)什么|(?<!没)有什么[^吗]*$|哪[些个种一里]|如何|怎么?样|还是(?!没有?|不是?|否)[^吗]*$/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "i",
);

/** Whether a question asks for a value or a description, which yes or no cannot give. */
export function isOpen(question: string): boolean {
  return OPEN_QUESTION.test(question);
}
