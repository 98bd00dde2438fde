import { isThreshold } from "../../../judge/quantity.ts";
import { ANY_VALUE, PLACEHOLDER } from "../../../tree/tree.ts";
import { compare, unitOf } from "./amounts.ts";
import { verdictFor } from "./answer.ts";
import type { Chart, Entry } from "./chart.ts";
import { type Clause, wordsOf } from "./clause.ts";
import { AVAILABLE, availabilityOf, type Name, nameOf, type Topic } from "./topic.ts";
import { IDLE_BESIDE_NUMBER, keyOf, keysOf, SOFT_FOR_MEASUREMENTS } from "./words/classes.ts";

const [AGE, TIMESPAN] = [keyOf("age"), keyOf("timespan")];
const UNIT_WORDS = keysOf("hours days weeks months years kg cm mm");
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
  const isTally = domain.kind !== "number" || (domain.min === 0 && (!unit || unit.dimension === "count"));

  const phrases = say.flatMap(({ text, value }) =>
    value === ANY_VALUE ? text.replace(PLACEHOLDER, "") : [],
  );
  const own = nameOf(label, [
    ...context,
    ...wordsOf([...phrases, unitName ?? ""].join(", ")).filter((word) => word !== keyOf("elsewhen")),
    ...SOFT_FOR_MEASUREMENTS,
    ...IDLE_BESIDE_NUMBER,
    ...(isTime ? [TIMESPAN] : []),
    AVAILABLE,
    keyOf("roughly"),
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
      if (clause.words.includes(AVAILABLE)) return availabilityOf(entry);
      const isPlain = !clause.words.some((word) => DIRECTIONS.has(word) || word === TIMESPAN);
      if (isTally && isPlain && !entry.exists) return "no";
      return isTally && isPlain && typeof entry.value === "number" ? verdictFor(entry.value > 0) : "value";
    }
    if (clause.words.includes(keyOf("roughly"))) return "value";
    if (entry.exists) return compare(asked, entry, unit);
    // One who takes no drug misses none, but nothing follows about a pressure that was never taken.
    const isListed = entry.questions.some(({ test }) => "of" in test);
    const isLowerBound = isThreshold(asked) && asked.low > 0;
    return isListed || ((isTally || isTime) && isLowerBound) ? "no" : "unknown";
  }

  const trimmed = ({ needs }: Name): readonly string[] => {
    const kept = needs.filter((word) => !UNIT_WORDS.has(word) && !(isTime && word === AGE));
    return kept.length === 0 && isTime ? [TIMESPAN] : kept;
  };
  const topic = { ...own, isNegated: false, kind: "measurement", entry } as const;
  return [
    { ...topic, needs: trimmed(own), answer },
    ...steps.map((step): Topic => {
      const name = nameOf(step, own.allows);
      const needs = trimmed(name).filter((word) => !IDLE_BESIDE_NUMBER.has(word));
      const withNumber = (clause: Clause): ReturnType<Topic["answer"]> =>
        clause.quantities.length > 0 || clause.words.includes(AVAILABLE) ? answer(clause) : undefined;
      return { ...topic, needs, allows: name.allows, answer: withNumber };
    }),
  ];
}
