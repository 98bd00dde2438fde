import { closest, type Statement, type Term } from "./statement.ts";

/** Whether one text affirms a word that the other negates, or only one says that the fact is unknown. */
export function differInNegation(first: Statement, second: Statement): boolean {
  const isUnknown = ({ terms }: Statement): boolean => terms.some((term) => term.key === "unknown");
  return (
    isUnknown(first) !== isUnknown(second) || negatesWordOf(first, second) || negatesWordOf(second, first)
  );
}

/** "The liver is not enlarged" is a denial beside "the liver is big", and also beside "the liver is small". */
export function denies(denier: Statement, other: Statement): boolean {
  if (other.clauses.some((clause) => clause.negative)) return false;
  const relevant = closest(denier.clauses, new Set(other.terms.map((term) => term.key)));
  return relevant.length > 0 && relevant.every(({ negative }) => negative);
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
