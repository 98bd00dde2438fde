import { analyse, type Statement } from "./statement.ts";
import { AND, OR, RELATIONS } from "./words/opposites.ts";

/** Whether two things have changed sides: "from oral to intravenous", "from intravenous to oral". */
export function differInSides(first: Statement, second: Statement): boolean {
  const relation = RELATIONS.find((one) => one.test(first.text) && one.test(second.text));
  if (!relation) return false;
  const [here, there] = [sidesOf(first, relation), sidesOf(second, relation)];
  const isShared = (some: string[], others: string[]): boolean => some.some((key) => others.includes(key));
  return isShared(here.before, there.after) && isShared(here.after, there.before);
}

/** Whether the texts are the same but for "and" and "or". Under a negation, people use either for both. */
export function differInConjunction(first: Statement, second: Statement): boolean {
  if (first.clauses.some(({ negative }) => negative)) return false;
  const [left, right] = [first.text.toLowerCase(), second.text.toLowerCase()];
  const isTurned = (all: string, any: string): boolean =>
    AND.test(all) && OR.test(any) && all.replace(AND, "") === any.replace(OR, "");
  return isTurned(left, right) || isTurned(right, left);
}

/** The keys that stand on one side of the relation only. */
function sidesOf({ text, shareRead }: Statement, relation: RegExp): Record<"before" | "after", string[]> {
  const [before = [], after = []] = (shareRead < 1 ? [] : text.split(relation, 2)).map((side) =>
    analyse(side).terms.flatMap(({ key, generic }) => (generic ? [] : key)),
  );
  return {
    before: before.filter((key) => !after.includes(key)),
    after: after.filter((key) => !before.includes(key)),
  };
}
