import { closest, type Statement, type Term } from "./statement.ts";

/** Whether one text affirms a word that the other negates, or only one says that the fact is unknown. */
export function differInNegation(first: Statement, second: Statement): boolean {
  const isUnknown = ({ keys }: Statement): boolean => keys.has("unknown");
  return (
    isUnknown(first) !== isUnknown(second) || negatesWordOf(first, second) || negatesWordOf(second, first)
  );
}

/** "The liver is not enlarged" is a denial beside "the liver is big", and also beside "the liver is small". */
export function denies(denier: Statement, other: Statement): boolean {
  if (other.clauses.some((clause) => clause.negative)) return false;
  const relevant = closest(denier.clauses, other.keys);
  return relevant.length > 0 && relevant.every(({ negative }) => negative);
}

function negatesWordOf(denier: Statement, other: Statement): boolean {
  const takes = ({ terms }: Statement, stance: Term["stance"], key: string): boolean =>
    terms.some((term) => term.key === key && term.stance === stance && !term.generic);
  return denier.terms.some(
    ({ key, stance, generic }) =>
      stance === "negated" &&
      !generic &&
      takes(other, "affirmed", key) &&
      !takes(other, "negated", key) &&
      !takes(denier, "affirmed", key),
  );
}
