import { contains, isValue } from "../../../judge/quantity.ts";
import { unique } from "../../../support/collections.ts";
import type { Value, Verdict } from "../../../tree/tree.ts";
import type { Chart, Entry } from "./chart.ts";
import { type Clause, clausesOf, merged, plain, wordsOf } from "./clause.ts";
import { AVAILABLE, availabilityOf, nameOf, type Topic, verdictFor } from "./topic.ts";
import { DRUG_CLASSES, GRADES, INVESTIGATIONS, keyOf, keysOf, NOTHING, POSITIVE } from "./words/classes.ts";

const [ALONE, ABNORMAL, HIGH, LOW] = [keyOf("alone"), keyOf("abnormal"), keyOf("high"), keyOf("low")];
const TESTING = keysOf("measure perform scan swab");
const BYGONE = keysOf("history quit");
const TREATMENT = keysOf("drug give antihypertensive antidiabetic");

/** A variable with a list of values is asked about by its label, by a value, or by how many things its value holds. */
export function choiceTopics(
  entry: Entry,
  values: readonly Value[],
  chart: Chart,
  context: readonly string[],
): Topic[] {
  const label = nameOf(entry.variable.label, context);
  const isTreatment = wordsOf(entry.variable.label).some((word) => TREATMENT.has(word));
  const own = entry.value === undefined || entry.value === null ? undefined : String(entry.value);
  const whenKnown = (decide: (value: string) => Verdict): Verdict => {
    if (!entry.exists) return "no";
    return own === undefined ? "unknown" : decide(own);
  };
  const texts = values.map(String);

  function aboutLabel({
    words,
    quantities: [asked, ...others],
    hasResult,
  }: Clause): ReturnType<Topic["answer"]> {
    if (asked) {
      const canCount = others.length === 0 && !asked.unit && (isTreatment || texts.some(isNumeral));
      return canCount ? whenKnown((value) => verdictFor(contains(asked, countOf(value)))) : undefined;
    }
    const nothing = texts.find((value) => NOTHING.test(value));
    if (!hasResult && !words.includes(ABNORMAL)) {
      const isTest =
        /^(?:normal|正常)$/.test(nothing ?? "") ||
        (texts.some((value) => POSITIVE.test(value)) &&
          words.some((word) => TESTING.has(word) || INVESTIGATIONS.has(word)));
      if (isTest || words.includes(AVAILABLE)) return availabilityOf(entry);
    }
    if (nothing === undefined || words.includes(keyOf("marked"))) return "value";
    // One who used to smoke is no smoker, but "never" does not fit either.
    if (own !== undefined && wordsOf(own).some((word) => BYGONE.has(word))) return "value";
    const hasPositive = texts.some((value) => POSITIVE.test(value));
    return whenKnown((value) => {
      if (NOTHING.test(value)) return "no";
      return !hasPositive || POSITIVE.test(value) ? "yes" : "unknown";
    });
  }

  /** "Two" does not say which two. The vignette may, in one of the tree's phrases for that value. */
  function heldBy(value: string): readonly string[] | undefined {
    if (!isNumeral(value)) return withClasses(wordsOf(value));
    const told = entry.variable.say.find(
      (phrase) => phrase.value === value && plain(chart.vignette).includes(plain(phrase.text)),
    );
    return told && withClasses(wordsOf(told.text));
  }

  const named = texts.filter(
    (value) => !POSITIVE.test(value) && !isNumeral(value) && wordsOf(value).join() !== ABNORMAL,
  );
  const valueWords = unique(named.flatMap((value) => withClasses(nameOf(value).needs)));

  function aboutValue({ words, quantities }: Clause, needs: readonly string[]): Verdict | undefined {
    const asked = words.filter((word) => valueWords.includes(word));
    const isAlone = words.includes(ALONE) || quantities.some((one) => isValue(one) && one.low === 1);
    if (quantities.length > Number(isAlone)) return undefined;
    const direction = [HIGH, LOW].find(
      (word) => words.includes(word) && !label.allows.has(word) && !valueWords.includes(word),
    );
    if (direction) {
      const place = texts.findIndex((value) =>
        needs.some((word) => GRADES.has(word) && wordsOf(value).includes(word)),
      );
      const isPast = (value: string): boolean =>
        (texts.indexOf(value) - place) * (direction === HIGH ? 1 : -1) > 0;
      return place < 0 ? undefined : whenKnown((value) => verdictFor(isPast(value)));
    }
    return whenKnown((value) => {
      if (isAlone && countOf(value) > 1) return "no";
      const held = heldBy(value);
      return held ? verdictFor(asked.every((word) => held.includes(word))) : "unknown";
    });
  }

  const allows = new Set([...label.allows, ...(isTreatment ? TREATMENT : TESTING), ABNORMAL, AVAILABLE]);
  const byLabel: Topic = {
    ...label,
    allows: new Set([...allows, ALONE]),
    kind: "choice",
    entry,
    answer: aboutLabel,
  };
  const parts = named.flatMap((value) =>
    partsOf(value).flatMap((part) => [part, ...classesOf(wordsOf(part))]),
  );
  const byValue = unique(parts).flatMap((part): Topic[] => {
    const name = nameOf(part, [
      ...label.allows,
      ...(isTreatment ? [...TREATMENT, ...valueWords] : TESTING),
      ALONE,
      HIGH,
      LOW,
    ]);
    const isGrade =
      name.needs.every((word) => GRADES.has(word)) || merged(clausesOf(part)).quantities.length > 0;
    const needs = isGrade ? [...name.needs, ...label.needs] : name.needs;
    const answer: Topic["answer"] = (clause) => aboutValue(clause, name.needs);
    return name.needs.length === 0 ? [] : [{ ...name, needs, kind: "choice", entry, answer }];
  });
  // "On three drugs" names the variable only as long as it counts.
  const byCount = entry.questions
    .filter(({ ask, test }) => !("of" in test) && merged(clausesOf(ask)).quantities.length > 0)
    .map(({ ask }): Topic => {
      const answer: Topic["answer"] = (clause) =>
        clause.quantities.length > 0 ? aboutLabel(clause) : undefined;
      return { ...byLabel, needs: nameOf(ask).needs, answer };
    });
  return [byLabel, ...byValue, ...byCount];
}

function partsOf(value: string): string[] {
  return value.split(/ and | plus |[+和加、]|联合/);
}

function isNumeral(value: string): boolean {
  const { words, quantities } = merged(clausesOf(value.replace(/[种个]$/, "$&药")));
  return quantities.length === 1 && words.every((word) => TREATMENT.has(word));
}

function countOf(value: string): number {
  if (NOTHING.test(value)) return 0;
  return isNumeral(value) ? (merged(clausesOf(value)).quantities[0]?.low ?? 0) : partsOf(value).length;
}

function classesOf(words: readonly string[]): string[] {
  return DRUG_CLASSES.flatMap(([ending, name]) => (words.some((word) => ending.test(word)) ? [name] : []));
}

function withClasses(words: readonly string[]): string[] {
  return [...words, ...classesOf(words).map(keyOf)];
}
