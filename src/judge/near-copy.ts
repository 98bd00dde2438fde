import { atomsOf } from "./lexicon.ts";
import { MOST_CHARACTERS } from "./statement.ts";

/** The longest edit, that is taken to be one name. */
const LONGEST_EDIT = { words: 3, chineseCharacters: 5 };

/** Whether two texts are the same, word for word, but for one short stretch. */
export function differInOnePlace(first: string, second: string): boolean {
  const [left, right] = [wordsOf(first), wordsOf(second)];
  const start = commonStart(left, right);
  const kept = start + commonStart(left.slice(start).reverse(), right.slice(start).reverse());
  const longest = LONGEST_EDIT[/\p{sc=Han}/u.test(first) ? "chineseCharacters" : "words"];
  return kept > 0 && Math.max(left.length, right.length) - kept <= longest;
}

function wordsOf(text: string): string[] {
  return atomsOf(text.slice(0, MOST_CHARACTERS).toLowerCase()).filter(
    (atom) => !/^(?:an?|[.。])$/.test(atom),
  );
}

function commonStart(left: readonly string[], right: readonly string[]): number {
  const index = left.findIndex((word, position) => word !== right[position]);
  return index < 0 ? left.length : index;
}
