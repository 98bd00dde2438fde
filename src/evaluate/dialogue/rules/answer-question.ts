import { rewrite } from "../../../judge/normalise.ts";
import { type Answer, atLeast, combined } from "./answer.ts";
import { answerList } from "./answer-list.ts";
import { ASIDES, finalGloss, type Gloss, hasNumber, withoutAsides, wordsForElsewhere } from "./asides.ts";
import { clausesOf, merged } from "./clause.ts";
import { type CountedList, countedListIn, LIST_WORDS } from "./counted-list.ts";
import type { Topic } from "./topic.ts";
import { FRAMES } from "./words/classes.ts";

type Answerer = (text: string) => Answer | undefined;

/** Answers one question, already made `plain`. `earlier` holds the words for what "it" may stand for. */
export function answerQuestion(
  question: string,
  topics: readonly Topic[],
  earlier: readonly string[],
): Answer | undefined {
  const text = rewrite(question, ASIDES);
  const list = countedListIn(text);
  if (list) return answerCounted(list, topics);
  const answer: Answerer = (part) => answerList(clausesOf(part), topics, { earlier });
  const gloss = finalGloss(text);
  // An aside may also hold the name itself: "Is your kidney function (eGFR) below 30?"
  return gloss ? answerGlossed(gloss, answer) : (answer(withoutAsides(text)) ?? answer(text));
}

function answerCounted(
  { items, count, others, joiner }: CountedList,
  topics: readonly Topic[],
): Answer | undefined {
  const counted = answerList(items, topics, { count });
  if (counted === undefined || others.length === 0) return counted;
  const other = answerList(others, topics);
  return other && combined([other, counted], atLeast(joiner === "or" ? 1 : 2));
}

function answerGlossed({ main, text, isExample }: Gloss, answer: Answerer): Answer | undefined {
  const { words, quantities, negations } = merged(clausesOf(main));
  // A gloss can stand in for a plain name, but not for "free of", "allergic to" or "above 30".
  const isPlainName =
    quantities.length + negations.length === 0 &&
    words.every((word) => !FRAMES.has(word) || LIST_WORDS.has(word));
  const byGloss = isPlainName ? answer(isExample ? text.replace(/\band\b|、/g, " or ") : text) : undefined;
  const byMain = answer(main);
  // Examples are not the whole of a thing, so they can prove it and cannot rule it out.
  const byExamples = byGloss?.verdict === "no" ? { ...byGloss, verdict: "unknown" as const } : byGloss;

  if (hasNumber(text)) {
    // The doctor's own number counts for more than the tree's meaning of "fever".
    const together = answer(`${main} ${text}`);
    // In "no fever (below 38 °C)" and "no fever (38 °C or more)", the number stands for opposite things.
    if (merged(clausesOf(`${main} ${text}`)).negations.length > 0 && negations.length > 0) return byMain;
    if (isExample) return together ?? byGloss ?? byMain;
    return together ?? byGloss ?? (quantities.length > 0 ? byMain : undefined);
  }
  if (isExample) return byMain ?? byExamples;
  if (byGloss && byGloss.verdict !== "unknown") return byGloss;
  return wordsForElsewhere(text).length > 0 ? answer(`${main} ${text}`) : (byMain ?? byGloss);
}
