import { getOrSet, groupBy, largest, unique } from "../../support/collections.ts";
import type { Value } from "../../tree/tree.ts";
import { decimalsOf } from "../../tree/values.ts";
import { type Finding, findingsIn, type Logic } from "./logic.ts";

/** A test as a tree file has it. */
type WrittenTest = WrittenComparison | { all: WrittenTest[] } | { any: WrittenTest[] };
type WrittenComparison = { variable: string; op?: string; value?: Value | Value[] };

/** A plan names only the values that it acts on. */
const OTHER_VALUE = "something else";
const LEAST_MARGIN = 5;

/** Whether each name is always of one kind, and in one unit. */
export function isConsistent(conditions: readonly Logic[]): boolean {
  return [...groupBy(conditions.flatMap(findingsIn), ({ name }) => name).values()].every(
    (findings) =>
      unique(findings.map(({ value }) => typeof value)).length === 1 &&
      unique(findings.flatMap(({ unit }) => unit ?? [])).length <= 1,
  );
}

/** Makes variables of the names in one tree's conditions, and tests of the conditions. */
export class VariableMaker {
  readonly variables: Record<string, Record<string, unknown>> = {};
  readonly #names = new Map<string, string>();
  readonly #findings: Map<string, Finding[]>;
  readonly #wholePlan: readonly Finding[];
  readonly #checklists: Set<string>;

  /** A number's range covers the thresholds of the whole plan, so that its trees agree on it. */
  constructor(conditions: readonly Logic[], wholePlan: readonly Finding[]) {
    this.#findings = groupBy(conditions.flatMap(findingsIn), ({ name }) => name);
    this.#wholePlan = wholePlan;
    this.#checklists = new Set(checklistsIn({ join: "all", parts: [...conditions] }));
  }

  testOf(logic: Logic): WrittenTest {
    if (!("join" in logic)) return this.#comparisonOf(logic);
    const parts = logic.parts.map((part) => this.testOf(part));
    if (logic.join === "all") return { all: parts };
    const any = Object.keys(this.variables).reduce(mergedOn, parts);
    return any.length === 1 ? (any[0] as WrittenTest) : { any };
  }

  /** Without this, a patient could have the result of a test that was never done. Gives the labels that it tied. */
  tieResultsToTests(): string[] {
    return [...this.#names].flatMap(([label, name]) => {
      const test = /^(.+) result$/.exec(label)?.[1];
      const done = test && this.#names.get(`${test} conducted`);
      if (!done || typeof this.#findings.get(`${test} conducted`)?.[0]?.value !== "boolean") return [];
      this.variables[name] = { ...this.variables[name], when: { variable: done } };
      return `"${label}" exists only where "${test} conducted" is true`;
    });
  }

  #comparisonOf({ name, op, value }: Finding): WrittenTest {
    const findings = this.#findings.get(name) ?? [];
    if (typeof value === "number") {
      const unit = findings.find((one) => one.unit)?.unit;
      const alike = this.#wholePlan.filter((one) => one.name === name && (one.unit ?? unit) === unit);
      const variable = this.#declare(name, {
        unit,
        range: rangeAround(
          alike.map((one) => one.value),
          unit,
        ),
      });
      return op === "!="
        ? { any: ["<", ">"].map((side) => ({ variable, op: side, value })) }
        : { variable, op, value };
    }
    if (typeof value === "boolean" || this.#checklists.has(name)) {
      const variable = this.#declare(typeof value === "boolean" ? name : `${name}: ${value}`, {});
      return (value !== false) === (op === "==") ? { variable } : { variable, op: "==", value: false };
    }
    const values = unique([...findings.map((one) => one.value), OTHER_VALUE]);
    const variable = this.#declare(name, { values });
    return op === "=="
      ? { variable, op, value }
      : { variable, op: "in", value: values.filter((one) => one !== value) };
  }

  #declare(label: string, fields: object): string {
    return getOrSet(this.#names, label, () => {
      const stem =
        label
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]+/gu, "_")
          .replace(/^_|_$/g, "") || "finding";
      const name = stem in this.variables || stem === "value" ? `${stem}_${this.#names.size + 1}` : stem;
      this.variables[name] = { label, ...fields };
      return name;
    });
  }
}

/** A name that must have one value, and have or lack another too, is a list of findings and no single choice. */
function checklistsIn(logic: Logic): string[] {
  if (!("join" in logic)) return [];
  const wordsOf = (part: Logic): Finding[] =>
    findingsIn(part).filter(({ value }) => typeof value === "string");
  const parts = logic.join === "all" ? logic.parts.map(wordsOf) : [];
  const own = parts.flatMap((findings, index) =>
    findings.filter(
      ({ name, op, value }) =>
        op === "==" &&
        parts
          .toSpliced(index, 1)
          .flat()
          .some((other) => other.name === name && other.value !== value),
    ),
  );
  return [...own.map(({ name }) => name), ...logic.parts.flatMap(checklistsIn)];
}

/** A decision table repeats a row for each value of a choice. Such rows become one, with `in`. */
function mergedOn(rows: readonly WrittenTest[], variable: string): WrittenTest[] {
  const cellsOf = (row: WrittenTest): WrittenTest[] => ("all" in row ? row.all : [row]);
  const isChoice = (cell: WrittenTest): cell is WrittenComparison =>
    "variable" in cell && cell.variable === variable && typeof [cell.value].flat()[0] === "string";
  const keyOf = (row: WrittenTest): unknown =>
    cellsOf(row).filter(isChoice).length === 1
      ? JSON.stringify(cellsOf(row).filter((cell) => !isChoice(cell)))
      : row;
  return [...groupBy(rows, keyOf).values()].flatMap(([first, ...others]) => {
    if (first === undefined || others.length === 0) return first ?? [];
    const value = unique(
      [first, ...others]
        .flatMap(cellsOf)
        .filter(isChoice)
        .flatMap((cell) => cell.value ?? []),
    );
    const all = cellsOf(first).map((cell) => (isChoice(cell) ? { variable, op: "in", value } : cell));
    return all.length === 1 ? all : { all };
  });
}

/** FHIR gives no range, so it runs from half the lowest threshold to half again above the highest. */
function rangeAround(values: readonly Value[], unit: string | undefined): number[] {
  const thresholds = values.filter((value) => typeof value === "number");
  const decimals = decimalsOf(thresholds);
  const marginOf = (end: number): number => Math.max(Math.abs(end) / 2, LEAST_MARGIN * 10 ** -decimals);
  const [lowest, highest] = [-largest(thresholds.map((value) => -value)), largest(thresholds)];
  const low = Math.max(lowest - marginOf(lowest), lowest >= 0 ? 0 : -Infinity);
  const high = Math.min(highest + marginOf(highest), unit === "%" && highest < 100 ? 100 : Infinity);
  return [low, high].map((end) => Number(end.toFixed(decimals)));
}
