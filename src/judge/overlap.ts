import type { Statement, Term } from "./statement.ts";

/** Words of the reference, and the other words that the step has in their place. */
export type Swap = readonly [reference: string, predicted: string];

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
  const shared = sharedKeys(reference.terms, predicted.terms);
  const size = weigh(reference.terms);
  const covered = weigh(reference.terms.filter((term) => shared.has(term.key)));
  // Words that stand in for missing ones are rewording, not padding.
  const added = Math.max(0, weigh(predicted.terms) - size);

  // Whether the numbers agree is for the checks to say. They are content only under a shared subject.
  const hasNumbers = ({ clauses }: Statement): boolean =>
    clauses.some((clause) => clause.quantities.length > 0);
  const numbers = hasNumbers(reference) && hasNumbers(predicted) && (covered > 0 || size === 0) ? 1 : 0;
  return {
    size,
    coverage: size + numbers > 0 ? (covered + numbers) / (size + numbers) : 0,
    focus: (reference.shareRead * predicted.shareRead) / (1 + added / (2 * size + SPARE_WORDS)),
    swaps: swapsOf(gapsOf(reference, shared), gapsOf(predicted, shared)),
    isFragment: predicted.terms.every((term) => shared.has(term.key)) && covered <= FRAGMENT_SHARE * size,
  };
}

function sharedKeys(first: readonly Term[], second: readonly Term[]): Set<string> {
  const firstKeys = new Set(first.map((term) => term.key));
  const secondKeys = new Set(second.map((term) => term.key));
  return new Set([
    ...[...firstKeys].filter((key) => secondKeys.has(key)),
    ...abbreviated(first, second, firstKeys),
    ...abbreviated(second, first, secondKeys),
  ]);
}

/** The keys of each abbreviation in `short`, such as "CKD", and of the words in `long` that spell it out. */
function abbreviated(
  short: readonly Term[],
  long: readonly Term[],
  shortKeys: ReadonlySet<string>,
): string[] {
  const initials = long.map((term) => term.text[0] ?? " ").join("");
  return short.flatMap(({ key, text, generic }) => {
    const start = !generic && /^[a-z]{2,5}$/.test(text) ? initials.indexOf(text) : -1;
    const keys = start < 0 ? [] : long.slice(start, start + text.length).map((term) => term.key);
    return keys.length === 0 || keys.some((other) => shortKeys.has(other)) ? [] : [key, ...keys];
  });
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
  return clauses.flatMap((clause) => {
    let gap: Gap = { terms: [], before: undefined };
    const gaps = [gap];
    for (const term of clause.terms.filter(({ generic }) => !generic)) {
      if (shared.has(term.key)) {
        gap.after = term.key;
        gap = { terms: [], before: term.key };
        gaps.push(gap);
      } else gap.terms.push(term);
    }
    return gaps.filter(({ terms }) => terms.length > 0);
  });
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
