import { DAY, type Unit } from "./words/units.ts";
import type { Operator } from "./words/vocabulary.ts";

/** A value, a range or a threshold: the numbers from `low` to `high`. */
export interface Quantity {
  readonly low: number;
  readonly high: number;
  /** Whether the ends themselves are left out, as in `> 160`. `either` where the wording does not say. */
  readonly ends: "open" | "closed" | "either";
  readonly unit?: Unit | undefined;
  /** What the notation itself says is measured: the 172 of 172/96 is systolic. */
  readonly label?: string;
  /** A value after "before" or "after" may be meant as a threshold: "after the age of 50". */
  readonly lean?: "<" | ">" | undefined;
}

export function exactly(value: number, unit?: Unit): Quantity {
  return { low: value, high: value, ends: "closed", unit };
}

export function bounded(quantity: Quantity, operator: Operator): Quantity {
  const ends = operator.endsWith("=") ? "closed" : "open";
  return operator.startsWith("<")
    ? { ...quantity, low: -Infinity, ends }
    : { ...quantity, high: Infinity, ends };
}

export function isValue({ low, high }: Quantity): boolean {
  return low === high;
}

export function isThreshold({ low, high }: Quantity): boolean {
  return low === -Infinity || high === Infinity;
}

/** The other side of a threshold: "not below 160" is "at least 160". */
export function complement(threshold: Quantity): Quantity {
  const ends = ({ open: "closed", closed: "open", either: "either" } as const)[threshold.ends];
  return threshold.high === Infinity
    ? { ...threshold, low: -Infinity, high: threshold.low, ends }
    : { ...threshold, low: threshold.high, high: Infinity, ends };
}

/** A number with no unit may be any measurement, but not how often something is done. */
export function areComparable(first: Quantity, second: Quantity): boolean {
  if (isDayInHours(first, second) || isDayInHours(second, first)) return true;
  if (first.unit && second.unit) return first.unit.dimension === second.unit.dimension;
  return (first.unit ?? second.unit)?.dimension !== "period";
}

/** "A day" and "in 24 hours". */
function isDayInHours({ unit: period }: Quantity, { unit: time, low }: Quantity): boolean {
  const isDaily = period?.dimension === "period" && period.scale === DAY;
  return isDaily && time?.dimension === "time" && time.scale < DAY && low * time.scale === DAY;
}

/** Whether the comparable quantities that a step gives for one subject bear out the reference's. */
export function isBorneOut(reference: Quantity, given: readonly Quantity[]): boolean {
  const converted = given.map((quantity) => inUnitOf(reference, quantity));
  if (isValue(reference)) return converted.some((quantity) => statesValue(quantity, reference));

  const read = converted.map((quantity) =>
    endsAt(reference, quantity.low) && quantity.lean !== reference.lean ? leaning(quantity) : quantity,
  );
  const intervals = read.filter((quantity) => !isValue(quantity));
  const hasFittingValue = read.some((quantity) => isValue(quantity) && contains(reference, quantity.low));
  if (intervals.length === 0) return hasFittingValue;
  // A stated threshold must be the right one, but "172, which is above 160" does bear out "at least 160".
  return intervals.some(
    ({ low, high, ends }) =>
      low === reference.low &&
      high === reference.high &&
      (ends === reference.ends || ends === "either" || reference.ends === "either" || hasFittingValue),
  );
}

/** "In four weeks" and "within four weeks" ask for the same visit, and "more than four weeks" does not. */
function statesValue(quantity: Quantity, value: Quantity): boolean {
  if (!isThreshold(quantity)) return isValue(quantity) && quantity.low === value.low;
  if (!endsAt(quantity, value.low)) return false;
  const side = quantity.high === Infinity ? ">" : "<";
  if (value.lean && value.lean !== quantity.lean) return value.lean === side;
  return quantity.ends !== "open";
}

function endsAt({ low, high }: Quantity, value: number): boolean {
  return low === value || high === value;
}

function leaning(quantity: Quantity): Quantity {
  return quantity.lean && isValue(quantity)
    ? { ...bounded(quantity, quantity.lean), ends: "either" }
    : quantity;
}

export function contains({ low, high, ends }: Quantity, value: number): boolean {
  return ends === "open" ? low < value && value < high : low <= value && value <= high;
}

/** Converts a quantity, and snaps it to the reference's ends where only rounding parts them. */
export function inUnitOf(reference: Quantity, quantity: Quantity): Quantity {
  const [from, to] = [quantity.unit, reference.unit];
  if (!from || !to || from.scale === to.scale) return quantity;
  const tolerance = Math.max(from.tolerance ?? 0, to.tolerance ?? 0, 1e-9);
  const convert = (value: number): number => {
    const exact = (value * from.scale + (from.offset ?? 0) - (to.offset ?? 0)) / to.scale;
    return [reference.low, reference.high].find((end) => Math.abs(exact / end - 1) <= tolerance) ?? exact;
  };
  return { ...quantity, low: convert(quantity.low), high: convert(quantity.high) };
}
