import { isThreshold, isValue } from "../../../judge/quantity.ts";
import { ANY_VALUE, PLACEHOLDER } from "../../../tree/tree.ts";
import { compare, unitOf } from "./amounts.ts";
import type { Chart, Entry } from "./chart.ts";
import { type Clause, clausesOf, merged, PERIOD, wordsOf } from "./clause.ts";
import { AVAILABLE, availabilityOf, type Name, nameOf, type Topic, verdictFor } from "./topic.ts";
import { IDLE_BESIDE_NUMBER, keyOf, keysOf, SOFT_FOR_MEASUREMENTS } from "./words/classes.ts";

const [AGE, TIMESPAN] = [keyOf("age"), keyOf("timespan")];
const UNIT_WORDS = keysOf("hours days weeks months years kg cm mm 周 天");
const TESTED = [keyOf("bygone"), keyOf("measure")];
const DIRECTIONS = keysOf("high low fast slow abnormal severe");

export function isMeasurement({ variable: { domain } }: Entry): boolean {
  return domain.kind === "number" || domain.values.every((value) => typeof value === "number");
}

/** A number goes by its label, and by what the tree's questions and steps call it. */
export function measurementTopics(entry: Entry, chart: Chart, context: readonly string[]): Topic[] {
  const { label, unit: unitName, say, domain } = entry.variable;
  const unit = unitOf(entry, chart.vignette);
  const labelWords = wordsOf(label);
  const isAge = labelWords.join() === AGE;
  const isTime = unit?.dimension === "time" && !isAge;
  const takesTime = isTime || isAge || labelWords.some((word) => word.startsWith(PERIOD));
  const isTally =
    domain.kind !== "number" || (domain.min === 0 && (!unit || isTime || unit.dimension === "count"));

  const phrases = say.flatMap(({ text, value }) =>
    value === ANY_VALUE ? text.replace(PLACEHOLDER, "") : [],
  );
  const own = nameOf(label, [
    ...context,
    ...wordsOf([...phrases, unitName ?? ""].join(", ")).filter((word) => word !== keyOf("elsewhen")),
    ...SOFT_FOR_MEASUREMENTS,
    ...IDLE_BESIDE_NUMBER,
    ...(isTime ? [TIMESPAN] : []),
    ...(isTally ? keysOf("give advise") : []),
    AVAILABLE,
    ...keysOf(unitName === "%" ? "roughly share" : "roughly"),
  ]);
  const steps = entry.questions
    .filter(({ test }) => !("of" in test))
    .flatMap(({ ask, branches }) => [
      ask,
      ...branches.filter(({ verdict }) => verdict === "yes").map(({ step }) => step),
    ]);

  function answer(clause: Clause): ReturnType<Topic["answer"]> {
    const [asked, ...others] = clause.quantities;
    if (others.length > 0) return undefined;
    if (asked === undefined) {
      const isPlain = !clause.words.some((word) => DIRECTIONS.has(word) || word === TIMESPAN);
      const asksIfTested =
        isPlain && !clause.hasResult && TESTED.every((word) => clause.words.includes(word));
      if (clause.words.includes(AVAILABLE) || asksIfTested) return availabilityOf(entry);
      if (isTally && isPlain && !entry.exists) return "no";
      return isTally && isPlain && typeof entry.value === "number" ? verdictFor(entry.value > 0) : "value";
    }
    // Pain for more than 6 weeks is not pain of more than 6.
    const namesTime = asked.unit || clause.words.some((word) => word === TIMESPAN || UNIT_WORDS.has(word));
    if (asked.unit?.dimension === "time" ? !takesTime : isTime && !namesTime) return undefined;
    if (clause.words.includes(keyOf("roughly"))) return "value";
    if (entry.exists) {
      // A plain number may be a threshold in other words, as in "Has it lasted two weeks?". So it is never denied.
      const verdict = compare(asked, entry, unit);
      const isVague = isValue(asked) && domain.kind === "number" && verdict === "no";
      return isVague ? "value" : verdict;
    }
    // One who takes no drug misses none, but nothing follows about a pressure that was never taken.
    const isListed = entry.questions.some(({ test }) => "of" in test);
    const isLowerBound = isThreshold(asked) && asked.low > 0;
    return isListed || ((isTally || isTime) && isLowerBound) ? "no" : "unknown";
  }

  const trimmed = ({ needs }: Name): readonly string[] => {
    // How long "it" has lasted is how long the visit's complaint has.
    const isUnderstood = (word: string): boolean =>
      word === AGE || (needs.includes(TIMESPAN) && wordsOf(chart.title).includes(word));
    const kept = needs.filter((word) => !UNIT_WORDS.has(word) && !(isTime && isUnderstood(word)));
    return kept.length === 0 && isTime ? [TIMESPAN] : kept;
  };
  const topic = { ...own, isNegated: false, kind: "measurement", entry } as const;
  return [
    { ...topic, needs: trimmed(own), answer },
    ...(own.needs.join() === keyOf("temperature") ? [{ ...topic, ...feverOf(answer) }] : []),
    ...steps.map((step): Topic => {
      const name = nameOf(step, own.allows);
      const needs = trimmed(name).filter((word) => !IDLE_BESIDE_NUMBER.has(word));
      const withNumber = (clause: Clause): ReturnType<Topic["answer"]> =>
        clause.quantities.length > 0 || clause.words.includes(AVAILABLE) ? answer(clause) : undefined;
      return { ...topic, needs, allows: name.allows, answer: withNumber };
    }),
  ];
}

/** Where a tree does not say what a fever is, only a temperature that all would agree on settles it. */
function feverOf(answer: Topic["answer"]): Pick<Topic, "kind" | "needs" | "answer"> {
  const holds = (text: string): boolean => answer(merged(clausesOf(text))) === "yes";
  return {
    kind: "hint",
    needs: [keyOf("fever")],
    answer({ quantities, words }) {
      if (quantities.length > 0) return undefined;
      if (holds("below 37.3 °C")) return "no";
      return holds("at least 38 °C") && !words.some((word) => DIRECTIONS.has(word)) ? "yes" : "value";
    },
  };
}
