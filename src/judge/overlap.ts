import type { Statement, Term } from "./statement.ts";

/** Words of the reference, and the other words that the step has in their place. */
type Swap = readonly [reference: string, predicted: string];

export interface Overlap {
  /** The reference's content, in words. */
  readonly size: number;
  /** The share of the reference's content that the step holds. */
  readonly coverage: number;
  /** 1 for a step that adds nothing, and less the more it adds. */
  readonly focus: number;
  /** Each is either a synonym or another thing: "renal" for "kidney", or "liver" for "kidney". */
  readonly swaps: readonly Swap[];
  /** Whether the step leaves out half of the reference or more, and puts nothing in its place. */
  readonly isFragment: boolean;
}

/** A run of terms that the other text lacks, and the keys of the shared terms on each side of it. */
interface Gap {
  readonly terms: Term[];
  readonly before: string | undefined;
  after?: string;
}

const GENERIC_WEIGHT = 0.2;
/** A Chinese word has about two characters. */
const CHARACTER_WEIGHT = 0.5;
/** Focus is one half when a step adds this many words, and twice the reference's own. */
const SPARE_WORDS = 8;
/** A half, and a little more for generic words. */
const FRAGMENT_SHARE = 0.55;

export function overlapOf(reference: Statement, predicted: Statement): Overlap {
  const shared = sharedKeys(reference, predicted);
  const size = weigh(reference.terms);
  const covered = weigh(reference.terms.filter((term) => shared.has(term.key)));
  // Words that stand in for missing ones are rewording, not padding.
  const added = Math.max(0, weigh(predicted.terms) - size);

  // Whether the numbers agree is for the checks to say. They are content only under a shared subject.
  const hasNumbers = ({ clauses }: Statement): boolean =>
    clauses.some((clause) => clause.quantities.length > 0);
  const numbers = hasNumbers(reference) && hasNumbers(predicted) && (covered > 0 || size === 0) ? 1 : 0;
  const missing = gapsOf(reference, shared);
  return {
    size,
    coverage: size + numbers > 0 ? (covered + numbers) / (size + numbers) : 0,
    focus: (reference.shareRead * predicted.shareRead) / (1 + added / (2 * size + SPARE_WORDS)),
    swaps: missing.length === 0 ? [] : swapsOf(missing, gapsOf(predicted, shared)),
    isFragment: predicted.terms.every((term) => shared.has(term.key)) && covered <= FRAGMENT_SHARE * size,
  };
}

/** A quick test that `coverage` is 0, as it is for most pairs of two pathways' steps. */
export function coversNothing(reference: Statement, predicted: Statement): boolean {
  return reference.terms.length > 0 && sharedKeys(reference, predicted).size === 0;
}

function sharedKeys(first: Statement, second: Statement): Set<string> {
  const shared = new Set<string>();
  for (const key of first.keys) if (second.keys.has(key)) shared.add(key);
  addAbbreviated(first, second, shared);
  addAbbreviated(second, first, shared);
  return shared;
}

/** Adds the key of each abbreviation in `short`, such as "CKD", and of the words in `long` that spell it out. */
function addAbbreviated(short: Statement, long: Statement, shared: Set<string>): void {
  for (const { key, text, generic } of short.terms) {
    const start = generic || text.length > 5 ? -1 : long.initials.indexOf(text);
    if (start < 0 || !/^[a-z]{2,}$/.test(text)) continue;
    const keys = long.terms.slice(start, start + text.length).map((term) => term.key);
    if (!keys.some((other) => short.keys.has(other))) for (const one of [key, ...keys]) shared.add(one);
  }
}

function weigh(terms: readonly Term[]): number {
  const distinct = new Map(terms.map((term) => [term.key, term]));
  let total = 0;
  for (const { key, generic } of distinct.values()) {
    total += generic ? GENERIC_WEIGHT : /\p{sc=Han}/u.test(key) ? CHARACTER_WEIGHT : 1;
  }
  return total;
}

function gapsOf({ clauses }: Statement, shared: ReadonlySet<string>): Gap[] {
  const gaps: Gap[] = [];
  for (const { terms } of clauses) {
    let gap: Gap = { terms: [], before: undefined, after: undefined };
    for (const term of terms.filter(({ generic }) => !generic)) {
      if (shared.has(term.key)) {
        gap.after = term.key;
        gap = { terms: [], before: term.key, after: undefined };
      } else if (gap.terms.push(term) === 1) gaps.push(gap);
    }
  }
  return gaps;
}

/** Pairs gaps that stand beside the same word. A gap that is the only one needs no such word. */
function swapsOf(missing: readonly Gap[], added: readonly Gap[]): Swap[] {
  const isAlone = (gap: Gap): boolean => !gap.before && !gap.after;
  return missing.flatMap((gap): Swap[] => {
    const other =
      added.find(({ before, after }) => before === gap.before && after === gap.after) ??
      added.find(
        ({ before, after }) => (before && before === gap.before) || (after && after === gap.after),
      ) ??
      added.find((candidate) => missing.length === 1 && isAlone(candidate) === isAlone(gap));
    return other ? [[phraseOf(gap), phraseOf(other)]] : [];
  });
}

function phraseOf({ terms }: Gap): string {
  const spaced = terms.map((term) => term.text).join(" ");
  return spaced.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "");
}
