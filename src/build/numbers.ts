import { readMeasurements } from "../judge/measurements.ts";
import { exactly, isBorneOut, isValue, type Quantity } from "../judge/quantity.ts";
import { tokensOf } from "../judge/tokens.ts";
import type { Unit } from "../judge/words/units.ts";
import { remembered } from "../support/remembered.ts";

/** A number that a text gives, in digits or in English or Chinese words. */
export interface StatedNumber {
  value: number;
  unit?: Unit | undefined;
  /** For a limit, the side that the number itself falls on: "160 or more" and "below 160" both put it `above`. */
  side?: "above" | "below" | "either";
}

/** One quote, or one unit, is read by several checks, and for several nodes. */
export const numbersIn = remembered(2000, (text): readonly StatedNumber[] => {
  const withPoints = text.replace(/(?<=\d),(?=\d{1,2}(?![\d,]))/g, ".");
  return readMeasurements(tokensOf(withPoints)).flatMap((item) =>
    item.kind === "quantity" && item.quantity.unit?.dimension !== "period" ? endsOf(item.quantity) : [],
  );
});

function endsOf(quantity: Quantity): StatedNumber[] {
  const { low, high, ends, unit } = quantity;
  if (isValue(quantity)) return [{ value: low, unit }];
  const finite = [low, high].filter(Number.isFinite);
  // "140 to 160" is written both with and without its ends.
  if (ends === "either" || finite.length === 2)
    return finite.map((value) => ({ value, unit, side: "either" }));
  const side = (high === Infinity) === (ends === "closed") ? "above" : "below";
  return finite.map((value) => ({ value, unit, side }));
}

export function unitNamed(name: string | undefined): Unit | undefined {
  return name === undefined ? undefined : numbersIn(`2 ${name}`)[0]?.unit;
}

/** Whether a number lies from `low` to `high`, once it is converted to their unit. */
export function isBetween(number: StatedNumber, low: number, high: number, unit?: Unit): boolean {
  return isBorneOut({ low, high, unit, ends: "closed" }, [exactly(number.value, number.unit)]);
}

/** Every number that is written in digits and is no part of a name, such as HbA1c. It needs no grammar, so it
 *  also reads tables and formulas. */
export function digitsIn(text: string): number[] {
  const plain = text.replace(/[０-９．]/g, (wide) => wide.normalize("NFKC")).replace(/\\[a-z]+/g, " ");
  const numbers = plain.match(/(?<![A-Za-z\d])\d+(?:,\d{3}(?!\d))*(?:\.\d+)?/g) ?? [];
  return numbers.map((number) => Number(number.replaceAll(",", "")));
}
