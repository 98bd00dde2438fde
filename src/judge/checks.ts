import { differInConjunction, differInSides } from "./logic.ts";
import { differInNegation } from "./negation.ts";
import { areComparable, isBorneOut, type Quantity } from "./quantity.ts";
import { type Clause, closest, type Statement } from "./statement.ts";
import { stem } from "./stem.ts";
import { OPPOSITE_ORDERS, OPPOSITES } from "./words/opposites.ts";
import { MINUTE } from "./words/units.ts";

/** What the checks hold against a step. */
export type Fault = "opposite" | "wrongNumber" | "negation" | "missingNumber";

const OPPOSITE_KEYS = OPPOSITES.map((meanings) => meanings.map(stem));
const OPPOSITES_BY_KEY = new Map(
  OPPOSITE_KEYS.flat().map((key) => [key, OPPOSITE_KEYS.filter((keys) => keys.includes(key))]),
);

/** The surest fault that the checks of direction, numbers and negation find. */
export function faultOf(reference: Statement, predicted: Statement): Fault | undefined {
  const checks = [differInDirection, differInOrder, differInSides, differInConjunction];
  if (checks.some((differ) => differ(reference, predicted))) return "opposite";
  const inNumbers = numberFault(reference, predicted);
  return inNumbers !== "wrongNumber" && differInNegation(reference, predicted) ? "negation" : inNumbers;
}

function differInDirection(reference: Statement, predicted: Statement): boolean {
  const mentions = (clauses: readonly Clause[], key: string): boolean =>
    clauses.some((clause) => clause.terms.some((term) => term.key === key));
  const inBoth = oppositesIn(reference).filter((keys) => keys.some((key) => predicted.keys.has(key)));
  return reference.clauses.some((clause) =>
    inBoth.some((keys) => {
      const stated = keys.filter((key) => mentions([clause], key));
      if (stated.length === 0) return false;
      const subject = new Set([...clause.subject].filter((key) => !keys.includes(key)));
      const counterparts = closest(predicted.clauses, subject);
      const given = keys.filter((key) => mentions(counterparts, key));
      return given.length > 0 && !given.some((key) => stated.includes(key));
    }),
  );
}

function oppositesIn({ terms }: Statement): string[][] {
  const found = new Set<string[]>();
  for (const { key } of terms) for (const keys of OPPOSITES_BY_KEY.get(key) ?? []) found.add(keys);
  return [...found];
}

function differInOrder(reference: Statement, predicted: Statement): boolean {
  const verbs = [reference.terms[0]?.key, predicted.terms[0]?.key];
  return OPPOSITE_ORDERS.some((orders) => orders.every((order) => verbs.includes(stem(order))));
}

function numberFault(reference: Statement, predicted: Statement): Fault | undefined {
  if (reference.clauses.every(({ quantities }) => quantities.length === 0)) return undefined;
  const expected = reference.clauses.flatMap((clause) => clause.quantities);
  // A number that answers to none of the reference's, beside one that is missing, has the wrong unit.
  const hasStrayNumber = predicted.clauses.some((clause) =>
    clause.quantities.some(
      (quantity) => !goesWithoutSaying(quantity) && !expected.some((other) => areComparable(other, quantity)),
    ),
  );
  let fault: Fault | undefined;
  for (const { quantities, subject } of reference.clauses) {
    for (const quantity of quantities) {
      // A bare count is not held against a number that answers to another: "two drugs for a year", "both for a year".
      const given = counterpartsOf(quantity, subject, predicted).filter(
        (other) =>
          quantity.unit || !other.unit || !expected.some((one) => one.unit && areComparable(one, other)),
      );
      if (given.length > 0) {
        if (!isBorneOut(quantity, given)) return "wrongNumber";
      } else if (goesWithoutSaying(quantity)) continue;
      else if (hasStrayNumber) return "wrongNumber";
      // "What is the pressure?" asks for all that "Is the pressure above 160?" does.
      else if (!(reference.isQuestion && predicted.isQuestion)) fault = "missingNumber";
    }
  }
  return fault;
}

/** The step's quantities that speak of the same thing as one of the reference's. */
function counterpartsOf(quantity: Quantity, subject: ReadonlySet<string>, predicted: Statement): Quantity[] {
  const label = quantity.label ?? (subject.has(stem("diastolic")) ? "diastolic" : "systolic");
  const fits = (other: Quantity): boolean =>
    areComparable(quantity, other) && (other.label ?? label) === label;
  const clauses = predicted.clauses.filter((clause) => clause.quantities.some(fits));
  const about = quantity.label ? new Set([stem(quantity.label)]) : subject;
  return closest(clauses, about).flatMap((clause) => clause.quantities.filter(fits));
}

/** "A drug" is one drug, "a sign" is at least one, and a pulse is counted per minute. */
function goesWithoutSaying({ low, unit }: Quantity): boolean {
  if (low !== 1) return false;
  return !unit || unit.dimension === "count" || (unit.dimension === "period" && unit.scale === MINUTE);
}
