import type { Unit } from "../judge/words/units.ts";
import { present } from "../support/errors.ts";
import type { FieldPath, FieldProblem } from "../support/schema.ts";
import {
  BRANCH_KEYS,
  type Comparison,
  type Question,
  type Test,
  type Tree,
  type Variables,
} from "../tree/tree.ts";
import { type NumberDomain, valuesAround } from "../tree/values.ts";
import { comparisonsBehind, comparisonsIn, holds } from "../tree/verdict.ts";
import { isBetween, numbersIn, type StatedNumber, unitNamed } from "./numbers.ts";

/** A number that a test turns on: a variable's threshold, or how many of a group must hold. */
interface Threshold {
  comparison: Comparison;
  domain: NumberDomain;
  unit?: Unit | undefined;
  isCount?: boolean;
}

interface Passage {
  name: string;
  path: FieldPath;
  text: string;
  /** A guideline's words cannot be mended, and often say "over 65" for "65 or over". */
  isQuote?: boolean;
}

/** People round when they convert: 12 weeks passes for 3 months. */
const CONVERSION_SLACK = 0.1;

/** Tests that their own words contradict. A failed check stops `cases`, so a passage is faulted only if it
 *  lacks a threshold and gives, in its place, another limit that can be of the same variable. */
export function checkNumbers({ nodes, variables }: Tree): FieldProblem[] {
  return [...nodes.values()].flatMap((node) =>
    node.kind === "question" && node.test ? contradictions(node, node.test, variables) : [],
  );
}

function contradictions(question: Question, test: Test, variables: Variables): FieldProblem[] {
  const thresholdsOf = (comparisons: readonly Comparison[]): Threshold[] =>
    comparisons.flatMap((comparison) => {
      const { domain, unit } = present(variables.get(comparison.variable));
      const isLimit = domain.kind === "number" && !["==", "in"].includes(comparison.op);
      return isLimit ? [{ comparison, domain, unit: unitNamed(unit) }] : [];
    });
  const counts = countsIn(test);
  const measured = thresholdsOf(comparisonsIn(test));
  // "Either" and "both" are rarely put as numbers.
  const tested = [
    ...measured,
    ...counts.filter(({ comparison: { values }, domain }) => ![1, domain.max].includes(Number(values[0]))),
  ];
  if (tested.length === 0) return [];
  const known = [...thresholdsOf(comparisonsBehind([test], variables)), ...counts];
  const hasOtherFindings = measured.length < comparisonsIn(test).length;

  return passagesOf(question).flatMap((passage) => {
    const numbers = numbersIn(passage.text);
    const strays = numbers.filter((number) => !known.some((one) => states(number, one, passage)));
    const isRival = (number: StatedNumber, { domain, unit, isCount }: Threshold): boolean => {
      if (number.side === undefined) return false;
      const isInRange = isBetween(number, domain.min, domain.max, unit);
      if (number.unit) {
        return (
          number.unit.dimension === unit?.dimension && (isInRange || !(passage.isQuote || hasOtherFindings))
        );
      }
      // A stray with a unit may be this threshold, in a unit that we cannot convert.
      return isInRange && (isCount || !hasOtherFindings) && !strays.some((other) => other.unit);
    };
    return tested.flatMap((threshold) => {
      if (numbers.some((number) => states(number, threshold, passage))) return [];
      const rival = strays.find((number) => isRival(number, threshold));
      return rival ? [describe(passage, threshold, rival)] : [];
    });
  });
}

function countsIn(test: Test): Threshold[] {
  if (!("of" in test)) return [];
  const count: Threshold = {
    comparison: { variable: "", op: ">=", values: [test.atLeast] },
    domain: { kind: "number", min: 0, max: test.of.length, step: 1 },
    isCount: true,
  };
  return [count, ...test.of.flatMap(countsIn)];
}

function passagesOf({ id, ask, branches, cite }: Question): Passage[] {
  return [
    { name: "question", path: ["nodes", id, "ask"], text: ask },
    ...branches.map(({ verdict, step }) => ({
      name: "step",
      path: ["nodes", id, BRANCH_KEYS[verdict], "step"],
      text: step,
    })),
    {
      name: "quote",
      path: ["nodes", id, "cite"],
      text: cite.map(({ quote }) => quote).join(" ; "),
      isQuote: true,
    },
  ];
}

/** Whether a number parts patients as the threshold does. In whole numbers, "139 or less" states `>= 140`. */
function states(
  number: StatedNumber,
  { comparison, domain, unit }: Threshold,
  { isQuote }: Passage,
): boolean {
  const threshold = Number(comparison.values[0]);
  if (number.unit && unit && number.unit.scale !== unit.scale && number.unit.dimension === unit.dimension) {
    const slack = Math.abs(threshold) * CONVERSION_SLACK;
    return isBetween(number, threshold - slack, threshold + slack, unit);
  }
  const { value } = number;
  const side = isQuote ? "either" : (number.side ?? "either");
  const unbounded = { ...domain, min: -Infinity, max: Infinity };
  const patients = [threshold, value].flatMap((cut) => valuesAround(unbounded, cut));
  return ({ above: [">="], below: [">"], either: [">=", ">"] } as const)[side].some((op) => {
    const stated = { ...comparison, op, values: [value] };
    return new Set(patients.map((one) => holds(comparison, one) === holds(stated, one))).size === 1;
  });
}

function describe(
  { name, path }: Passage,
  { comparison, isCount }: Threshold,
  rival: StatedNumber,
): FieldProblem {
  const { variable, op, values } = comparison;
  const test = isCount ? `at least ${values[0]}` : `${variable} ${op} ${values[0]}`;
  const differs =
    rival.value === values[0]
      ? `puts ${rival.value} itself on the other side`
      : `draws the line at ${rival.value}`;
  return {
    path,
    problem: `The test is ${test}, but the ${name} ${differs}.`,
    fix: `Correct one of them or, if both are right, let the ${name} give the test's number too.`,
  };
}
