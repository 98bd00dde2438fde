import { contains, exactly, inUnitOf, isValue, type Quantity } from "../../../judge/quantity.ts";
import type { Unit } from "../../../judge/words/units.ts";
import type { Verdict } from "../../../tree/tree.ts";
import { comparisonsIn } from "../../../tree/verdict.ts";
import type { Entry } from "./chart.ts";
import { clausesOf, merged, PERIOD, wordsOf } from "./clause.ts";
import { verdictFor } from "./topic.ts";
import { keyOf } from "./words/classes.ts";

function unitNamed(name: string): Unit | undefined {
  return merged(clausesOf(`1 ${name}`)).quantities[0]?.unit;
}

/** Where laboratories use two units that no factor of ten joins: `to` = `from` × factor + offset, then rounded. */
const CONVERSIONS = [
  { word: "hba1c", from: "%", to: "mmol/mol", factor: 10.929, offset: -23.5, decimals: [1, 0] },
  { word: "cholesterol", from: "mmol/L", to: "mg/dL", factor: 38.67, offset: 0, decimals: [1, 0] },
  { word: "ldl", from: "mmol/L", to: "mg/dL", factor: 38.67, offset: 0, decimals: [1, 0] },
  { word: "glucose", from: "mmol/L", to: "mg/dL", factor: 18.016, offset: 0, decimals: [1, 0] },
  { word: "urate", from: "mg/dL", to: "umol/L", factor: 59.48, offset: 0, decimals: [1, 0] },
  { word: "creatinine", from: "mg/dL", to: "umol/L", factor: 88.42, offset: 0, decimals: [1, 0] },
] as const;

/** Measurements with two units in wide use. A bare threshold this many times off the value is in the other. */
const OTHER_UNIT_RATIOS = {
  hba1c: 3,
  cholesterol: 12,
  ldl: 12,
  glucose: 8,
  creatinine: 20,
  urate: 15,
  haemoglobin: 4,
  temperature: 2,
};

const USUAL_UNITS: Readonly<Record<string, string>> = {
  age: "years",
  systolic: "mmHg",
  diastolic: "mmHg",
  saturation: "%",
  egfr: "mL/min",
  bmi: "kg/m2",
};

/** A variable's unit: as the tree gives it, or its name does, or the vignette does beside its value, or by custom. */
export function unitOf({ variable: { unit, label }, value }: Entry, vignette: string): Unit | undefined {
  if (unit !== undefined) return unitNamed(unit);
  const inName = /(?<!\d )\b(?:hours|days|weeks|months|years|kg|cm|mm)\b|[天周](?=数)/i.exec(label)?.[0];
  const usual = Object.entries(USUAL_UNITS).find(([word]) => wordsOf(label).join() === keyOf(word))?.[1];
  const name = inName ?? usual;
  if (name !== undefined) return unitNamed(name);
  const stated = merged(clausesOf(vignette)).quantities.filter((one) => isValue(one) && one.low === value);
  return stated.length === 1 ? stated[0]?.unit : undefined;
}

/** The patient's value in the unit of the doctor's threshold, if it can be put in that unit. */
function valueIn(
  asked: Quantity,
  value: number,
  unit: Unit | undefined,
  words: readonly string[],
): number | undefined {
  if (asked.unit === undefined) {
    const ratio = (Number.isFinite(asked.low) ? asked.low : asked.high) / value;
    const isFar = Object.entries(OTHER_UNIT_RATIOS).some(
      ([word, limit]) => words.includes(keyOf(word)) && Math.max(ratio, 1 / ratio) > limit,
    );
    return isFar ? undefined : value;
  }
  if (
    /^(?:count|points)$/.test(asked.unit.dimension) &&
    (unit === undefined || words.some((word) => word.startsWith(PERIOD)))
  )
    return value;
  // People round a month to 30 days, but 37.9 °C is not 100.4 °F.
  const strictly = (one: Unit): Unit => (one.dimension === "time" ? one : { ...one, tolerance: 0 });
  if (unit?.dimension === asked.unit.dimension)
    return inUnitOf({ ...asked, unit: strictly(asked.unit) }, exactly(value, strictly(unit))).low;
  for (const { word, from, to, factor, offset, decimals } of CONVERSIONS) {
    if (!words.includes(keyOf(word))) continue;
    const is = (one: Unit | undefined, name: string): boolean =>
      JSON.stringify(one) === JSON.stringify(unitNamed(name));
    if (is(unit, from) && is(asked.unit, to)) return Number((value * factor + offset).toFixed(decimals[1]));
    if (is(unit, to) && is(asked.unit, from)) return Number(((value - offset) / factor).toFixed(decimals[0]));
  }
  return undefined;
}

/** Whether the patient's value meets the doctor's own threshold, range or value. */
export function compare(asked: Quantity, entry: Entry, unit: Unit | undefined): Verdict {
  if (typeof entry.value !== "number") return "unknown";
  const words = wordsOf(entry.variable.label);
  const value = valueIn(asked, entry.value, unit, words);
  if (value === undefined) return "unknown";
  if (asked.ends !== "either" || (value !== asked.low && value !== asked.high))
    return verdictFor(contains(asked, value));

  // 以上 and 以下 may or may not take in the number itself. They mean what the tree's own threshold there does.
  const side = asked.high === Infinity ? ">" : "<";
  const own = entry.questions
    .flatMap(({ test }) => comparisonsIn(test))
    .find(
      ({ variable, values, op }) => variable === entry.name && values[0] === entry.value && /[<>]/.test(op),
    );
  return own ? verdictFor(own.op.startsWith(side) === own.op.endsWith("=")) : "unknown";
}
