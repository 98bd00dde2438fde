import { isThreshold } from "../../../judge/quantity.ts";
import { type Answer, atLeast, combined, denied, UNREAD } from "./answer.ts";
import { type Clause, isNegated } from "./clause.ts";
import { AVAILABLE, holdsWord, KINDS, type Topic } from "./topic.ts";
import { EMPTY, HEADS, INVESTIGATIONS, keyOf, keysOf } from "./words/classes.ts";

const [SYSTOLIC, DIASTOLIC, PRESSURE] = [keyOf("systolic"), keyOf("diastolic"), keyOf("pressure")];
const [AGE, SEX, TIMESPAN] = [keyOf("age"), keyOf("sex"), keyOf("timespan")];
const SEXES = keysOf("male female");
/** No diastolic threshold is this high, so one number for a blood pressure is the systolic. */
const SURELY_SYSTOLIC = 125;

/** Nothing, unless some topic accounts for every word of the clause. It may take the words it lacks from `nearby`. */
export function answerClause(
  clause: Clause,
  topics: readonly Topic[],
  nearby: readonly string[] = [],
): Answer | undefined {
  const answer = (one: Clause): Answer | undefined => bestAnswer(one, topics, nearby);
  return (
    answer(clause) ??
    answer(withImpliedWords(clause)) ??
    answerIfTestedLately(clause, topics) ??
    answer(withoutSource(clause)) ??
    answerParts(pressuresIn(clause), clause, answer) ??
    answerParts(sexAndRest(clause), clause, answer)
  );
}

/** A topic that accounts for a clause. Of two fits, the one whose rank is higher at the first difference wins. */
interface Fit {
  answer: Answer;
  rank: readonly number[];
}

function bestAnswer(clause: Clause, topics: readonly Topic[], nearby: readonly string[]): Answer | undefined {
  const order = (a: Fit, b: Fit): number =>
    b.rank.map((value, index) => value - (a.rank[index] ?? 0)).find(Boolean) ?? 0;
  const fits = topics.flatMap((topic) => fitOf(topic, clause, nearby) ?? []).sort(order);
  const [first] = fits;
  if (first === undefined) return undefined;
  // Where equal fits disagree, the question could mean either.
  const best = fits.filter((fit) => order(fit, first) === 0).map(({ answer }) => answer);
  const agree = best.every(({ verdict }) => verdict === first.answer.verdict);
  return { ...combined(best, atLeast(1)), verdict: agree ? first.answer.verdict : "unknown" };
}

function fitOf(topic: Topic, clause: Clause, nearby: readonly string[]): Fit | undefined {
  const { kind, needs, allows } = topic;
  const lacking = needs.filter((word) => !holdsWord(clause.words, word));
  const mayBorrow = (word: string): boolean =>
    nearby.includes(word) && (kind === "measurement" || kind === "choice" || HEADS.has(word));
  const isAccountedFor = (word: string): boolean =>
    EMPTY.has(word) || allows.has(word) || needs.includes(word);
  const result = lacking.every(mayBorrow) && clause.words.every(isAccountedFor) && topic.answer(clause);
  if (!result) return undefined;

  const wantsValue = result === "value";
  const answer: Answer = { verdict: wantsValue ? "unknown" : result, topics: [topic], wantsValue };
  const isHint = kind === "hint";
  return {
    answer: isNegated(clause) === topic.isNegated ? answer : denied(answer),
    rank: [
      // A bare value, and then a hint, gives way to any other topic. Then the fullest name wins.
      -Number(wantsValue || (isHint && result === "unknown")),
      -Number(isHint),
      needs.length - lacking.length,
      lacking.length,
      -KINDS.indexOf(kind),
    ],
  };
}

/** A case's results are current, so "is there one from the past year?" only asks whether there is one. */
function answerIfTestedLately(clause: Clause, topics: readonly Topic[]): Answer | undefined {
  if (!clause.words.includes(AVAILABLE) || clause.quantities.length > 0) return undefined;
  const words = clause.words.filter((word) => !word.startsWith("window"));
  return bestAnswer(
    { ...clause, words },
    topics.filter(({ kind }) => kind === "measurement"),
    [],
  );
}

/** "Does the ECG show atrial fibrillation?" asks about the fibrillation. */
function withoutSource(clause: Clause): Clause {
  const isFinding = clause.hasResult || clause.quantities.length > 0;
  return isFinding ? { ...clause, words: clause.words.filter((word) => !INVESTIGATIONS.has(word)) } : clause;
}

/** What the number itself shows to be measured. */
function withImpliedWords(clause: Clause): Clause {
  const {
    words,
    quantities: [asked, ...others],
  } = clause;
  if (asked === undefined || others.length > 0) return clause;
  const threshold = Number.isFinite(asked.low) ? asked.low : asked.high;
  const implied = [
    asked.unit?.dimension === "temperature" && keyOf("temperature"),
    asked.unit?.dimension === "mass" &&
      asked.unit.scale > 1 &&
      words.includes(keyOf("change")) &&
      keyOf("weight"),
    asked.unit?.dimension === "time" && !words.includes(AGE) && TIMESPAN,
    words.includes(PRESSURE) && !words.includes(DIASTOLIC) && threshold >= SURELY_SYSTOLIC && SYSTOLIC,
    words.includes(keyOf("breath")) && asked.unit?.dimension !== "time" && keyOf("breathrate"),
  ];
  return { ...clause, words: [...words, ...implied.filter((word) => word !== false)] };
}

interface Parts {
  clauses: Clause[];
  needed: number;
}

/** A pressure is above 140/90 if either number is, and below it only if both are. */
function pressuresIn(clause: Clause): Parts | undefined {
  const { words, quantities } = clause;
  const isPair = quantities.length === 2 && quantities.every(({ label }) => label);
  if (!isPair && !(quantities.length === 0 && words.includes(PRESSURE))) return undefined;
  const clauses = [SYSTOLIC, DIASTOLIC].map((word, index) => ({
    ...clause,
    words: [...words, word],
    quantities: quantities.slice(index, index + 1),
  }));
  const isAbove = quantities.some((one) => isThreshold(one) && one.high === Infinity);
  return { clauses, needed: isAbove ? 1 : 2 };
}

/** "A woman under 45" says two things with no "and". */
function sexAndRest(clause: Clause): Parts | undefined {
  const sex = clause.words.filter((word) => SEXES.has(word));
  const rest = clause.words.filter((word) => !SEXES.has(word) && word !== SEX);
  if (sex.length !== 1) return undefined;
  const isBareNumber = clause.quantities.length > 0 && rest.every((word) => EMPTY.has(word));
  return {
    clauses: [
      { ...clause, words: sex, quantities: [] },
      { ...clause, words: isBareNumber ? [AGE] : rest },
    ],
    needed: 2,
  };
}

function answerParts(
  parts: Parts | undefined,
  whole: Clause,
  answer: (clause: Clause) => Answer | undefined,
): Answer | undefined {
  const answers = parts?.clauses.map((clause) => answer({ ...clause, negations: [] })) ?? [];
  if (parts === undefined || answers.every((one) => one === undefined)) return undefined;
  // Where only the systolic is known, it may still settle the question.
  if (answers.includes(undefined) && !whole.words.includes(PRESSURE) && whole.quantities.length < 2)
    return undefined;
  const counted = answers.flatMap((one) => one ?? (whole.quantities.length > 0 ? UNREAD : []));
  const result = combined(counted, atLeast(Math.min(parts.needed, counted.length)));
  return isNegated(whole) ? denied(result) : result;
}
