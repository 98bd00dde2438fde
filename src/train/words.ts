/** The GUIDER paper's way of comparing flows: by their sets of words. It cannot see a negation or a sign. */

const STOP_WORDS = new Set([
  "and",
  "are",
  "for",
  "from",
  "has",
  "have",
  "patient",
  "patients",
  "the",
  "then",
  "with",
]);
const LEAST_SHARE_OF_A_STEP = 0.28;

/** The paper's tokens on English. Unlike its code, accented letters are letters, and Chinese has tokens:
 *  each pair of neighbouring characters, which needs no dictionary and so is the same on every machine. */
export function wordsOf(steps: readonly string[]): Set<string> {
  const text = steps.join("\n").normalize("NFC").toLowerCase();
  const words = (text.replace(/\p{Script=Han}/gu, " ").match(/[\p{L}\p{Nd}]{3,}/gu) ?? []).filter(
    (word) => !STOP_WORDS.has(word),
  );
  const pairs = (text.match(/\p{Script=Han}+/gu) ?? []).flatMap((run) => {
    const characters = [...run];
    return characters.length === 1
      ? characters
      : characters.slice(1).map((next, index) => characters[index] + next);
  });
  return new Set([...words, ...pairs]);
}

function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((word) => b.has(word)).length;
}

/** The share of the reference's steps that these words mention. */
export function coverageOf(reference: readonly string[], words: ReadonlySet<string>): number {
  const mentioned = reference
    .map((step) => wordsOf([step]))
    .filter((step) => step.size > 0 && countShared(step, words) / step.size >= LEAST_SHARE_OF_A_STEP);
  return reference.length === 0 ? 0 : mentioned.length / reference.length;
}

/** The Jaccard index. */
export function overlapOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = countShared(a, b);
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}
