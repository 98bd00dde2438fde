import { exactly, isValue, type Quantity } from "../../../judge/quantity.ts";
import { atLeast } from "./answer.ts";
import { withoutAsides } from "./asides.ts";
import { type Clause, clausesOf, merged } from "./clause.ts";
import { EMPTY, keysOf, SOFT } from "./words/classes.ts";

/** "Is HbA1c 10% or more, with at least two of thirst, nocturia and weight loss?" */
export interface CountedList {
  items: readonly Clause[];
  count: Quantity;
  /** What else is asked, outside the list. */
  others: readonly Clause[];
  joiner: "and" | "or";
}

const FEW = "(?:one|two|three|four|five|[1-5])";
const BOUND = "(?:at least|at most|(?:no )?(?:more|fewer|less) than|exactly|any|[<>≥≤]=?)";
const THINGS = "(?:factors?|criteri\\w+|symptoms?|signs?|features?|findings?|conditions?|flags?)";
const OF_THINGS = ` (?:[a-z-]+ ){0,2}${THINGS}(?: present)?,? ?(?:among|from|out of|such as|including|(?=[:(—-]))`;
const CHINESE_BOUND =
  "(?:至少|不少于|超过|不足|少于)?(?:有|具备|符合|满足|存在|出现)?(?:其中的?)?(?:任意|任何)?";
const CHINESE_THINGS = "(?:[项条]|[个种](?=[及或以:(?]|情况|症状|危险|表现|$))(?:[及或]?以上|或更多)?";
const COUNT = new RegExp(
  [
    `(?<![\\w.])(?<few>(?:${BOUND} ?)?${FEW}(?: or (?:more|fewer)|\\+)?)(?: (?:out )?of\\b|${OF_THINGS}|(?= ?\\?| apply| (?:are )?(?:present|true)))`,
    `\\b(?:any|either|(?<all>all(?: ${FEW})?|both|each)|(?<none>none|neither)) of\\b`,
    `(?<chinese>${CHINESE_BOUND}[一两二三四1-5] ?${CHINESE_THINGS})`,
    "任一[项条种个]?|之一|(?<every>[都均](?:有|符合|满足|具备|存在))",
  ].join("|"),
);

/** "These four" is no count of how many hold. */
const SIZE_OF_LIST =
  /(?<=这|以[上下]|下列|上述)(?<!至少.{2,6})[两二三四五六2-6][项条个种](?![及或以])|[两二三四1-5][项条个种]或(?=[两二三四1-5][项条个种]以上)|(?<=these|following) (?:two|three|four|five|six)\b/g;

/** What points to a list, and what may describe one. Neither says anything about the patient. */
const POINTERS =
  /\b(?:(?:out )?of )?(?:the following|these|those)\b|(?<![\d及或]|\d[^\d,]{1,6})以[上下]|下列|[上下]述|如下|其中/g;
export const LIST_WORDS =
  keysOf(`list item risk factor warning danger red flag limit apply among classic additional
  concern alarm 危险 因素 高危 警示 具备 满足 几 这`);
/** From the count up to the colon or bracket that opens its list. */
const OPENING =
  /^[^,、]*?(?:[:?—]|(?<=^|following|these|factors|signs|symptoms|\p{sc=Han}) ?\(| - )(?=.*\p{L})/u;
const ENDS_IN_OR = /(?:\bor(?! (?:\w+er|more|less|above|below)\b)|或(?![以更]))[^,]{0,20}$/;

/** Nothing, unless the question has both a count and a list. The list may stand after the count or before it. */
export function countedListIn(question: string): CountedList | undefined {
  const text = question.replace(SIZE_OF_LIST, " ");
  const found = COUNT.exec(text);
  if (found === null) return undefined;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  const opening = OPENING.exec(after)?.[0] ?? "";
  const following = after.slice(opening.length);
  const colon = before.lastIndexOf(":") + 1;
  const [list, around] =
    clausesOf(following).length > 1
      ? [following, `${before} ${opening}`]
      : [before.slice(colon), `${before.slice(0, colon)} ${after}`];

  const saysSomething = ({ words, quantities, negations }: Clause): boolean =>
    quantities.length + negations.length > 0 ||
    words.some((word) => !LIST_WORDS.has(word) && !EMPTY.has(word) && !SOFT.has(word));
  const read = (text: string): Clause[] =>
    clausesOf(withoutAsides(text).replace(POINTERS, " ")).filter(saysSomething);
  const items = read(list);
  if (items.length < 2) return undefined;
  const count = countOf(found.groups ?? {}, items.length);
  return { items, count, others: read(around), joiner: ENDS_IN_OR.test(before) ? "or" : "and" };
}

function countOf(
  { few, chinese, all, every, none }: Record<string, string | undefined>,
  size: number,
): Quantity {
  if (all ?? every) return atLeast(size);
  if (none) return exactly(0);
  const wording = few ?? chinese ?? "";
  const [count = atLeast(1)] = merged(clausesOf(wording)).quantities;
  return isValue(count) && !wording.includes("exactly") ? atLeast(count.low) : count;
}
