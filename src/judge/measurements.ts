import { present } from "../support/errors.ts";
import { bounded, exactly, isValue, type Quantity } from "./quantity.ts";
import { stem } from "./stem.ts";
import type { Token } from "./tokens.ts";
import { DAY, type Unit } from "./words/units.ts";

/** A token, or a quantity that was read from several. */
export type Item = Token | { readonly kind: "quantity"; readonly quantity: Quantity };

type Bound = Token & { kind: "bound" };

class Cursor {
  readonly #tokens: readonly Token[];
  #position = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#position + ahead];
  }

  sees(first: Token["kind"], second?: Token["kind"], third?: Token["kind"]): boolean {
    return (
      this.peek()?.kind === first &&
      (!second || this.peek(1)?.kind === second) &&
      (!third || this.peek(2)?.kind === third)
    );
  }

  take<Kind extends Token["kind"]>(kind: Kind): (Token & { kind: Kind }) | undefined {
    return this.sees(kind) ? (this.#tokens[this.#position++] as Token & { kind: Kind }) : undefined;
  }
}

/** Joins numbers with their units, ranges and bounds. */
export function readMeasurements(tokens: readonly Token[]): Item[] {
  const cursor = new Cursor(tokens);
  const items: Item[] = [];
  for (let token = cursor.peek(); token; token = cursor.peek()) {
    if (token.kind === "number") items.push(...readMeasurement(cursor, items));
    else if (seesDivisor(cursor)) divideLast(cursor, items);
    else if (cursor.sees("per", "unit") || cursor.sees("per", "number", "unit"))
      items.push(...readPeriod(cursor));
    else items.push(cursor.take(token.kind) ?? token);
  }
  // A bound that found no number gives a direction: "above the target".
  return items
    .filter((item) => item.kind !== "bound" || !item.operator.endsWith("="))
    .map((item) => (item.kind === "bound" ? word(item.operator === "<" ? "low" : "high", item.text) : item));
}

/** Reads from a number on, and takes out of `earlier` a bound that belongs to it. */
function readMeasurement(cursor: Cursor, earlier: Item[]): Item[] {
  const numbers = readNumbers(cursor);
  const takeBoundAfter = (): Bound | undefined => {
    const next = cursor.peek();
    return next?.kind === "bound" && next.place === "after" ? cursor.take("bound") : undefined;
  };
  const early = takeBoundAfter(); // "three or more days"
  const unit = readUnit(cursor) ?? numbers[0]?.unit;
  const period = cursor.sees("per", "unit") ? readPeriod(cursor) : [];
  const before = takeBoundBefore(earlier);
  const bound = early ?? takeBoundAfter() ?? before;
  const nearby = [...earlier.slice(-2), cursor.peek()].map((item) => (item?.kind === "word" ? item.key : ""));
  const isWithin = earlier.slice(-2).some((item) => item.kind === "word" && item.text === "within");
  const lean = nearby.includes(stem("before")) ? "<" : nearby.includes(stem("after")) ? ">" : undefined;

  const items: Item[] = [];
  for (const { low, high, ends, label } of numbers) {
    const measured: Quantity = { low, high, ends, label, unit, lean };
    const operator = bound?.operator ?? (isWithin && isValue(measured) ? "<=" : undefined);
    const quantity = operator ? bounded(measured, operator) : measured;
    items.push({
      kind: "quantity",
      quantity: bound && isLoose(bound, unit) ? { ...quantity, ends: "either" } : quantity,
    });
    if (label) items.push(word(label, "", true));
  }
  items.push(...period);
  if (bound?.text.endsWith("内")) items.push(word("within", "", true));
  if (unit?.dimension === "time" && unit.scale > 360 * DAY) items.push(word("age", "", true));
  return items;
}

/** 以上 and 以下 are used both with and without the number itself, and "over an hour" may mean "during". */
function isLoose({ text }: Bound, unit?: Unit): boolean {
  return /^以[上下]$/.test(text) || (text === "over" && unit?.dimension === "time" && unit.scale < DAY);
}

/** One number, a range, or the two numbers of a blood pressure. */
function readNumbers(cursor: Cursor): Quantity[] {
  const first = cursor.take("number")?.value ?? 0;
  const firstUnit = cursor.sees("unit", "to", "number") ? cursor.take("unit")?.unit : undefined;
  if (cursor.sees("to", "number")) {
    cursor.take("to");
    const high = cursor.take("number")?.value ?? first;
    const next = cursor.peek();
    const ratio = firstUnit && next?.kind === "unit" ? firstUnit.scale / next.unit.scale : 1;
    return [{ low: first * ratio, high, ends: "closed", unit: firstUnit }];
  }
  if (cursor.sees("per", "number") && cursor.peek()?.text === "/") {
    cursor.take("per");
    const second = cursor.take("number")?.value ?? 0;
    // Anything else is a score out of its maximum, as in 7/10.
    if (first < 50 || second >= first) return [exactly(first)];
    return [
      { ...exactly(first), label: "systolic" },
      { ...exactly(second), label: "diastolic" },
    ];
  }
  return [exactly(first)];
}

/** A unit with its divisors, as in mg/kg. A divisor of time is left, to be read as a period. */
function readUnit(cursor: Cursor, first = cursor.take("unit")?.unit): Unit | undefined {
  let unit = first;
  while (seesDivisor(cursor)) {
    cursor.take("per");
    const divisor = present(cursor.take("unit")).unit;
    const dimension = `${unit?.dimension ?? "count"}/${divisor.dimension}`;
    unit = { dimension, scale: (unit?.scale ?? 1) / divisor.scale };
  }
  return unit;
}

function seesDivisor(cursor: Cursor): boolean {
  const next = cursor.peek(1);
  return cursor.sees("per") && next?.kind === "unit" && next.unit.dimension !== "time";
}

/** A divisor may stand apart from its number: "20 mL of saline per kg". */
function divideLast(cursor: Cursor, items: Item[]): void {
  const index = items.findLastIndex((item) => item.kind !== "word");
  const last = items[index];
  const quantity = last?.kind === "quantity" ? last.quantity : undefined;
  const unit = readUnit(cursor, quantity?.unit);
  if (quantity) items[index] = { kind: "quantity", quantity: { ...quantity, unit } };
}

/** "Per day" or "every 8 hours". */
function readPeriod(cursor: Cursor): Item[] {
  cursor.take("per");
  const length = cursor.take("number")?.value ?? 1;
  const unit = cursor.take("unit")?.unit;
  if (unit?.dimension !== "time") return [];
  return [{ kind: "quantity", quantity: exactly(length, { ...unit, dimension: "period" }) }];
}

/** A bound may stand a little before its number: "above the threshold of 160", 至少观察24小时. */
function takeBoundBefore(earlier: Item[]): Bound | undefined {
  const start = Math.max(0, earlier.length - 5);
  const index = start + earlier.slice(start).findLastIndex((item) => item.kind === "bound");
  const bound = earlier[index];
  if (index < start || bound?.kind !== "bound" || bound.place !== "before") return undefined;
  // "Under" and "over" have other uses, as in "under observation for 2 days".
  const mayIntervene = (item: Item): boolean =>
    item.kind === "word"
      ? item.generic || bound.operator.endsWith("=")
      : item.kind === "verb" || (item.kind === "quantity" && item.quantity.unit?.dimension === "period");
  if (!earlier.slice(index + 1).every(mayIntervene)) return undefined;
  earlier.splice(index, 1);
  return bound;
}

function word(meaning: string, text: string, generic = false): Token {
  return { text, kind: "word", key: stem(meaning), generic };
}
