import type { Case } from "../../../benchmark/case.ts";
import { unique } from "../../../support/collections.ts";
import type { Domain, Facts, Question, Test, Tree, Value, Variable, Variables } from "../../../tree/tree.ts";
import { comparisonsIn, verdictOf } from "../../../tree/verdict.ts";
import { wordsOf } from "./clause.ts";
import { keyOf, RIVAL_VALUES } from "./words/classes.ts";

/** All that a rule patient knows. No outcome is in it, so none can slip out. */
export interface Chart {
  facts: Facts;
  variables: Variables;
  questions: readonly (Question & { test: Test })[];
  /** What the whole visit is about. */
  title: string;
  vignette: string;
  isChild: boolean;
}

/** One variable of one patient. */
export interface Entry {
  name: string;
  variable: Variable;
  /** `null` where the case says that it is unknown, and absent where the case does not mention it. */
  value?: Value | null;
  /** False for what this patient cannot have, as a man cannot have a pregnancy. */
  exists: boolean;
  /** The tree's questions that test it. */
  questions: Chart["questions"];
}

const ADULT_AGE = 16;

export function chartOf({ facts = {}, vignette }: Pick<Case, "facts" | "vignette">, tree?: Tree): Chart {
  const variables = new Map(tree?.variables);
  const known = { ...facts };
  const add = (name: string, value: Value | null): void => {
    variables.set(name, { label: name, domain: domainAround(value), opens: false, say: [] });
    known[name] = value;
  };
  for (const [name, value] of Object.entries(facts)) if (!variables.has(name)) add(name, value);

  const means = (text: unknown, word: string): boolean => wordsOf(String(text)).includes(keyOf(word));
  const isMan = Object.entries(facts).some(
    ([name, value]) =>
      means(variables.get(name)?.label, "sex") && (means(value, "male") || /^m$/i.test(`${value}`)),
  );
  if (isMan && ![...variables.values()].some(({ label }) => means(label, "pregnant"))) add("pregnant", false);

  const questions = [...(tree?.nodes.values() ?? [])].flatMap((node) =>
    node.kind === "question" && node.test ? [{ ...node, test: node.test }] : [],
  );
  const title = tree?.title ?? "";
  const isYoung = [...variables].some(
    ([name, { label, unit }]) =>
      wordsOf(label).join() === keyOf("age") &&
      (/month|week|day|[月周天日]$/.test(unit ?? "") || Number(facts[name] ?? ADULT_AGE) < ADULT_AGE),
  );
  const isChild = isYoung || means(title, "child") || means(title, "infant");
  return { facts: known, variables, questions, title, vignette, isChild };
}

export function entriesOf({ facts, variables, questions }: Chart): Entry[] {
  return [...variables].map(([name, variable]) => ({
    name,
    // A label that is only the variable's name may be written as code is.
    variable: { ...variable, label: variable.label.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])|_/g, " ") },
    value: Object.hasOwn(facts, name) ? facts[name] : undefined,
    exists: !variable.when || verdictOf(variable.when, facts, variables) !== "no",
    questions: questions.filter(({ test }) => variablesIn(test).includes(name)),
  }));
}

export function variablesIn(test: Test): string[] {
  return unique(comparisonsIn(test).map(({ variable }) => variable));
}

/** What can be told of a variable from one value. */
function domainAround(value: Value | null): Domain {
  if (typeof value === "boolean") return { kind: "boolean", values: [true, false] };
  if (typeof value !== "string") return { kind: "number", min: -Infinity, max: Infinity, step: 1 };
  const isSame = (other: string): boolean =>
    other === value.toLowerCase() || wordsOf(value).join() === keyOf(other);
  const rivals = RIVAL_VALUES.find((values) => values.some(isSame)) ?? [value];
  return { kind: "choice", values: rivals.map((other) => (isSame(other) ? value : other)) };
}
