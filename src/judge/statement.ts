import { type Item, readMeasurements } from "./measurements.ts";
import { complement, exactly, isThreshold, isValue, type Quantity } from "./quantity.ts";
import { tokensOf } from "./tokens.ts";
import { DAY } from "./words/units.ts";

export interface Term {
  /** The same for all words of one meaning. */
  readonly key: string;
  readonly text: string;
  readonly generic: boolean;
  /** A `topic` stands beside a negation but outside it, as "liver" does in "the liver is not enlarged". */
  readonly stance: "affirmed" | "negated" | "topic";
}

export interface Clause {
  readonly terms: readonly Term[];
  readonly quantities: readonly Quantity[];
  readonly negative: boolean;
  /** The keys of what it is about. A clause such as "which is above 160" has those of the one before. */
  readonly subject: ReadonlySet<string>;
}

/** What a step says. */
export interface Statement {
  readonly text: string;
  /** Outcomes such as "Yes" have no content words, and agree only by being the same but for case and a full stop. */
  readonly spelling: string;
  readonly clauses: readonly Clause[];
  readonly terms: readonly Term[];
  readonly keys: ReadonlySet<string>;
  /** The first letter of each term, where an abbreviation may be found. */
  readonly initials: string;
  /** Whether it asks and does not answer. */
  readonly isQuestion: boolean;
  /** How much of the text was read, from 0 to 1. */
  readonly shareRead: number;
}

/** No step is this long, and reading no further bounds the work on junk. */
export const MOST_CHARACTERS = 2000;

/** The items between two marks of punctuation or conjunctions. */
interface Span {
  readonly items: Item[];
  readonly end: "and" | "comma" | "stop" | "question";
  /** Set from outside the span: by an answer, or by the list that it is part of. */
  answer?: "yes" | "no";
}

export function analyse(text: string): Statement {
  const spans = spansOf(readMeasurements(tokensOf(text.slice(0, MOST_CHARACTERS))));
  const said = attachAnswers(spans);
  negateLists(said);
  const isQuestion = said.at(-1)?.end === "question" && !said.at(-1)?.answer;

  const clauses: Clause[] = [];
  const terms: Term[] = [];
  for (const span of said) {
    const clause = clauseOf(span, clauses.at(-1));
    const isRhetorical = span.end === "question" && !span.answer && !isQuestion;
    // In "Is it above 160? It is 150", the question gives the subject and claims nothing.
    const heard = isRhetorical ? asTopic(clause) : clause;
    clauses.push(heard);
    terms.push(...heard.terms);
  }
  return {
    text,
    spelling: text
      .trim()
      .toLowerCase()
      .replace(/[.。]$(?<=..)/, ""),
    clauses,
    terms,
    keys: new Set(terms.map((term) => term.key)),
    initials: terms.map((term) => term.text[0] ?? " ").join(""),
    isQuestion,
    shareRead: Math.min(1, MOST_CHARACTERS / text.length),
  };
}

function asTopic(clause: Clause): Clause {
  return { ...clause, terms: clause.terms.map((term) => ({ ...term, stance: "topic" })), quantities: [] };
}

/** The clauses that share the most with a subject. */
export function closest(clauses: readonly Clause[], subject: ReadonlySet<string>): Clause[] {
  if (clauses.length === 1) return [...clauses];
  const shared = clauses.map((clause) => {
    let count = 0;
    for (const key of clause.subject) if (subject.has(key)) count++;
    return count;
  });
  const most = Math.max(...shared);
  return clauses.filter((_, index) => shared[index] === most);
}

function spansOf(items: readonly Item[]): Span[] {
  const spans: Span[] = [];
  let current: Item[] = [];
  const close = (end: Span["end"]): void => {
    const last = spans.at(-1);
    if (current.length > 0) spans.push({ items: current, end });
    else if (last && end === "question") spans[spans.length - 1] = { ...last, end };
    current = [];
  };
  for (const item of items) {
    const { kind } = item;
    if (kind === "and" || kind === "comma" || kind === "stop" || kind === "question") close(kind);
    else current.push(item);
  }
  close("stop");
  return spans;
}

/** Drops the spans that say only yes or no, and gives their answer to the span before. */
function attachAnswers(spans: readonly Span[]): Span[] {
  const said: Span[] = [];
  for (const span of spans) {
    const asked = said.at(-1);
    if (!asked || has(span, "word", "quantity")) said.push(span);
    else if (has(span, "not", "absent")) asked.answer ??= "no";
    else asked.answer ??= "yes";
  }
  return said;
}

/** Spreads one negation over a list: "no fever, cough or rash", "fever and cough are absent". */
function negateLists(spans: readonly Span[]): void {
  const isBare = (span: Span): boolean =>
    !span.answer && !has(span, "verb", "yes", "not", "absent", "quantity");
  const runsOn = (span?: Span): span is Span => span?.end === "comma" || span?.end === "and";
  for (const [index, span] of spans.entries()) {
    const endsWithOr = has(span, "or") && isBare(span);
    const endsWithAbsent = has(span, "absent") && spans[index - 1]?.end === "and";
    if (!endsWithOr && !endsWithAbsent) continue;
    const start = spans.slice(0, index).findLastIndex((other) => !runsOn(other) || !isBare(other));
    const head = spans[start];
    const members = spans.slice(start + 1, endsWithAbsent ? index : index + 1);
    if (endsWithAbsent || (runsOn(head) && has(head, "not")))
      for (const member of members) member.answer = "no";
  }
}

function clauseOf(span: Span, previous?: Clause): Clause {
  const items = foldIntoThresholds(span.answer === "no" ? [...span.items, ABSENT] : span.items);
  const terms = termsOf(items);
  const own = terms.filter((term) => !term.generic).map((term) => term.key);
  return {
    terms,
    quantities: foldFrequency(items.filter((item) => item.kind === "quantity").map((item) => item.quantity)),
    negative: terms.some((term) => term.stance === "negated"),
    subject: new Set(own.length > 0 ? own : [...(previous?.subject ?? []), ...terms.map((term) => term.key)]),
  };
}

const ABSENT: Item = { kind: "absent", text: "" };

/** A negation that bears on a threshold turns it round, and then negates nothing else. */
function foldIntoThresholds(items: readonly Item[]): Item[] {
  const isThresholdItem = (item: Item): boolean => item.kind === "quantity" && isThreshold(item.quantity);
  let folded: Item[] = [];
  for (const item of items) {
    if (item.kind === "absent" && folded.some(isThresholdItem)) folded = folded.map(turned);
    else if (isThresholdItem(item)) {
      // "No improvement within 3 days" and "not given under 16" keep their negation.
      const index = folded.findLastIndex((other) => other.kind === "not" || isClaim(other));
      const isNegated = folded[index]?.kind === "not";
      if (isNegated) folded.splice(index, 1);
      folded.push(isNegated ? turned(item) : item);
    } else folded.push(item);
  }
  return folded;
}

function turned(item: Item): Item {
  const turns = item.kind === "quantity" && isThreshold(item.quantity);
  return turns ? { kind: "quantity", quantity: complement(item.quantity) } : item;
}

function isClaim(item: Item): boolean {
  return item.kind === "word" && (!item.generic || item.key === "give");
}

function termsOf(items: readonly Item[]): Term[] {
  const lastSpecific = items.findLastIndex((item) => item.kind === "word" && !item.generic);
  const isOnWhole = (item: Item, index: number): boolean =>
    item.kind === "absent" || (item.kind === "not" && index > lastSpecific);
  let negated = items.filter(isOnWhole).length % 2 === 1;

  const words: (Omit<Term, "stance"> & { negated: boolean })[] = [];
  for (const [index, item] of items.entries()) {
    if (item.kind === "not" && !isOnWhole(item, index)) {
      // "No fever no cough" has two negations, where "do not stop" has none.
      negated = items[index - 1]?.kind === "not" || !words.at(-1)?.negated ? !negated : negated;
    }
    if (item.kind !== "word") continue;
    const hasAffix = items[index - 1]?.kind === "un" || items[index + 1]?.kind === "less";
    words.push({ key: item.key, text: item.text, generic: item.generic, negated: negated !== hasAffix });
  }
  const otherwise = words.some((word) => word.negated) ? "topic" : "affirmed";
  return words.map(({ key, text, generic, negated }) => ({
    key,
    text,
    generic,
    stance: negated ? "negated" : otherwise,
  }));
}

/** "Twice a day" is "every 12 hours". A count per minute is a measurement, and stays one. */
function foldFrequency(quantities: readonly Quantity[]): readonly Quantity[] {
  const period = quantities.find(({ unit }) => unit?.dimension === "period");
  const count = quantities.find((quantity) => quantity.unit?.dimension === "count" && isValue(quantity));
  if (!period?.unit || !count || (count.low !== 1 && period.unit.scale < DAY)) return quantities;
  const rest = quantities.filter((quantity) => quantity !== period && quantity !== count);
  return [...rest, exactly(period.low / count.low, period.unit)];
}

function has(span: Span, ...kinds: Item["kind"][]): boolean {
  return span.items.some((item) => kinds.includes(item.kind));
}
