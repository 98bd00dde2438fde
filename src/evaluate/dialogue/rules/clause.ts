import { type Item, readMeasurements } from "../../../judge/measurements.ts";
import { type Rewrite, rewrite } from "../../../judge/normalise.ts";
import type { Quantity } from "../../../judge/quantity.ts";
import { tokensOf } from "../../../judge/tokens.ts";
import { DAY, MINUTE } from "../../../judge/words/units.ts";
import { getOrSet } from "../../../support/collections.ts";
import { EMPTY, keyOf, keysOf } from "./words/classes.ts";
import { IDIOMS } from "./words/phrasing.ts";
import { SMALL_TALK } from "./words/small-talk.ts";
import { THESAURUS } from "./words/thesaurus.ts";

/** How a clause is joined to the one before. `list` is 、 and 和, which may mean either "and" or "or". */
export type Joiner = "and" | "or" | "list" | "comma";

/** A stretch of a question or a name, between two conjunctions or commas. */
export interface Clause {
  /** The keys of its words, in their order. */
  words: readonly string[];
  quantities: readonly Quantity[];
  /** Each "not" before a thing, and each "absent" after one. */
  negations: readonly ("not" | "absent")[];
  /** Whether it says how a test came out. */
  hasResult: boolean;
  hasVerb: boolean;
  joiner?: Joiner;
  followsComma: boolean;
}

/** The start of the key for a window of time, as in "in the past 4 weeks", and for a period, as in "a week". */
export const WINDOW = "window ";
export const PERIOD = "per ";

const SYNONYMS = Object.entries({ ...THESAURUS, "": SMALL_TALK }).map(([meaning, source]) => ({
  meaning,
  pattern: new RegExp(
    `(?:(?<![a-z])|(?![a-z]))(?:${source.replace(/\n\s*/g, "")})(?:(?![a-z])|(?<![a-z]))`,
    "g",
  ),
}));

/** The judge reads these as negations. But one who has not stopped a drug may never have taken it. */
const ENDS_SOMETHING =
  /^(?:stop|discont|ceas|avoid|withh|hold|omit|refus|declin|abst|refrain|no longer|resolved|contraind|停|暂|戒|避免|禁|忌|拒绝|中止|不再|消失)/;
/** "Intolerant of X" denies "tolerates X", but "unstable angina" does not deny "stable angina". */
const DENIED_BY_PREFIX = keysOf("tolerate abnormal ability");

/** Alone, these say no more than "on" or "in". The thesaurus has them where they name a part of the body. */
const POSTPOSITION = /^[上下内]$/;

export function plain(text: string, rewrites: readonly Rewrite[] = []): string {
  const spaced = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/’/g, "'")
    .replaceAll("*", "")
    .replace(/\s+/g, " ");
  return rewrite(spaced.trim(), rewrites).trim();
}

/** Every patient of a tree reads the same names, so recent texts are remembered. */
const remembered = new Map<string, readonly Clause[]>();
const MOST_REMEMBERED = 5000;

export function clausesOf(text: string): readonly Clause[] {
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  return getOrSet(remembered, text, () => readClauses(text));
}

function readClauses(text: string): Clause[] {
  const clauses: Clause[] = [];
  let current: Item[] = [];
  let link: Pick<Clause, "joiner" | "followsComma"> = { followsComma: false };
  const close = (): void => {
    const clause = { ...contentOf(current), ...link };
    current = [];
    if (isEmpty(clause)) return;
    clauses.push(clause);
    link = { followsComma: false };
  };
  for (const item of readMeasurements(tokensOf(withSynonyms(plain(text, IDIOMS))))) {
    const joiner = joinerOf(item);
    if (joiner === undefined) {
      current.push(item);
      continue;
    }
    close();
    if (clauses.length === 0) continue;
    if (joiner === "comma") link = { joiner: link.joiner ?? joiner, followsComma: true };
    else link = { ...link, joiner };
  }
  close();
  return clauses;
}

/** Several clauses read as one, as "help with washing" has to be. */
export function merged(clauses: readonly Clause[]): Clause {
  return {
    words: clauses.flatMap(({ words }) => words),
    quantities: clauses.flatMap(({ quantities }) => quantities),
    negations: clauses.flatMap(({ negations }) => negations),
    hasResult: clauses.some(({ hasResult }) => hasResult),
    hasVerb: clauses.some(({ hasVerb }) => hasVerb),
    joiner: clauses[0]?.joiner,
    followsComma: clauses[0]?.followsComma ?? false,
  };
}

export function wordsOf(text: string): readonly string[] {
  return merged(clausesOf(text)).words;
}

export function isNegated({ negations }: Clause): boolean {
  return negations.length % 2 === 1;
}

function isEmpty({ words, quantities, negations, hasResult }: Clause): boolean {
  return words.every((word) => EMPTY.has(word)) && quantities.length + negations.length === 0 && !hasResult;
}

function withSynonyms(text: string): string {
  const matches = SYNONYMS.flatMap(({ meaning, pattern }) =>
    [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
      meaning,
      start: index,
      end: index + found.length,
    })),
  ).sort((a, b) => a.start - b.start || b.end - a.end);
  let [result, position] = ["", 0];
  for (const { meaning, start, end } of matches) {
    if (start < position) continue;
    result += `${text.slice(position, start)} ${meaning} `;
    position = end;
  }
  return result + text.slice(position);
}

/** "When" and "because" join nothing: pain when coughing is one thing, and not pain and a cough. */
function joinerOf(item: Item): Joiner | undefined {
  if (item.kind === "quantity") return undefined;
  if (item.kind === "or") return /^(?:、|和|及|与|以及)$/.test(item.text) ? "list" : "or";
  if (item.kind === "and" || /^(?:with|but|;|但是?)$/.test(item.text)) return "and";
  return item.kind === "comma" ? "comma" : undefined;
}

function contentOf(items: readonly Item[]): Omit<Clause, "joiner" | "followsComma"> {
  const words: string[] = [];
  const quantities: Quantity[] = [];
  const negations: Clause["negations"][number][] = [];
  const named = items.filter((item) => item.kind === "word" && !item.generic && !EMPTY.has(item.key));
  for (const [index, item] of items.entries()) {
    if (item.kind === "quantity") {
      const { low, unit } = item.quantity;
      const length = lengthOf(low * (unit?.scale ?? 0));
      if (words.at(-1) === "window") words.push(WINDOW + length);
      else if (unit?.dimension !== "period") quantities.push(item.quantity);
      else if (unit.scale !== MINUTE) words.push(PERIOD + length);
    } else if (item.kind === "not" || item.kind === "absent") {
      if (ENDS_SOMETHING.test(item.text)) words.push(keyOf("quit"));
      else negations.push(item.kind);
    } else if (item.kind === "word" && item.text !== "" && !POSTPOSITION.test(item.text)) {
      const hasAffix = items[index - 1]?.kind === "un" || items[index + 1]?.kind === "less";
      const isDenied = hasAffix && (named.length === 1 || DENIED_BY_PREFIX.has(item.key));
      // In "normal, below 140", the number says it all.
      if (isDenied && item.key === keyOf("abnormal") && items.some(({ kind }) => kind === "quantity"))
        continue;
      if (isDenied) negations.push("absent");
      words.push(hasAffix && !isDenied ? `non ${item.key}` : item.key);
    }
  }
  const says = (pattern: RegExp): boolean => items.some((item) => "text" in item && pattern.test(item.text));
  return {
    words,
    quantities,
    negations,
    hasResult: says(/^(?:positive|negative|show(?:s|ed)?|[阳阴]性|发现|显示|提示)$/),
    hasVerb: items.some((item) => item.kind === "verb"),
  };
}

/** One name for lengths of time that are taken to be the same, as four weeks and a month are. */
function lengthOf(seconds: number): string {
  const days = seconds / DAY;
  return days < 28 ? `${days.toFixed(2)} days` : `${Math.round(days / 30.4)} months`;
}
