import { closest, type Statement, type Term } from "./statement.ts";
import { AFFIRMATIONS } from "./words/opposites.ts";

/** What one text denies, where the other, `plain`, denies nothing. Only their meaning can reconcile the two. */
export interface Denial {
  readonly plain: string;
  readonly negated: string;
  /** `negated` less its negation, or unchanged if that cannot be taken out. */
  readonly affirmed: string;
}

/** Whether one text affirms a word that the other negates, or only one says that the fact is unknown. */
export function differInNegation(first: Statement, second: Statement): boolean {
  const isUnknown = ({ terms }: Statement): boolean => terms.some((term) => term.key === "unknown");
  return (
    isUnknown(first) !== isUnknown(second) || negatesWordOf(first, second) || negatesWordOf(second, first)
  );
}

/** "The liver is not enlarged" is a denial beside "the liver is big", and also beside "the liver is small". */
export function denialOf(denier: Statement, other: Statement): Denial | undefined {
  if (other.clauses.some((clause) => clause.negative)) return undefined;
  const relevant = closest(denier.clauses, new Set(other.terms.map((term) => term.key)));
  if (relevant.length === 0 || !relevant.every(({ negative }) => negative)) return undefined;
  // With several negations, the one taken out might not be the one that matters.
  const isSole = denier.clauses.filter(({ negative }) => negative).length === 1;
  return {
    plain: other.text,
    negated: denier.text,
    affirmed: isSole ? withoutNegation(denier.text) : denier.text,
  };
}

function negatesWordOf(denier: Statement, other: Statement): boolean {
  const [affirmedHere, affirmedThere] = [keysOf(denier, "affirmed"), keysOf(other, "affirmed")];
  const negatedThere = keysOf(other, "negated");
  return [...keysOf(denier, "negated")].some(
    (key) => affirmedThere.has(key) && !negatedThere.has(key) && !affirmedHere.has(key),
  );
}

function keysOf({ terms }: Statement, stance: Term["stance"]): Set<string> {
  return new Set(terms.filter((term) => term.stance === stance && !term.generic).map((term) => term.key));
}

function withoutNegation(text: string): string {
  const rewrite = AFFIRMATIONS.find(([pattern]) => pattern.test(text));
  return rewrite ? text.replace(...rewrite) : text;
}
