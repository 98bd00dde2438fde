import { z } from "zod";
import { unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { LIMITS, pastLimit } from "../support/limits.ts";
import {
  type FieldPath,
  type FieldProblem,
  listOf,
  parseFields,
  prose,
  refuseGarbled,
  rule,
} from "../support/schema.ts";
import { didYouMean } from "../support/spelling.ts";
import { meantAmong, truthIn } from "../support/typed.ts";
import { TestParser, valueSchema } from "./parse-test.ts";
import {
  ANY_VALUE,
  type Domain,
  type Phrase,
  placeholdersIn,
  type Test,
  UNKNOWN_VALUE,
  type Variable,
  type Variables,
} from "./tree.ts";
import { decimalsOf } from "./values.ts";
import { comparisonsIn, variablesBehind } from "./verdict.ts";

/** Within these, every value is exact in floating point. */
const LARGEST = 1e9;
const MOST_STEP_DECIMALS = 6;
const STEP_FIX = "Give the precision that it is measured to, such as 1 or 0.1.";

const variableSchema = z
  .strictObject({
    label: prose.optional(),
    unit: prose.optional(),
    range: z
      .array(z.number().min(-LARGEST).max(LARGEST))
      .refine(({ length }) => length === 2, {
        ...rule("is not two numbers", "Write [low, high], with a point in each decimal."),
        abort: true,
      })
      .refine(([min = 0, max = 0]) => min <= max, {
        ...rule("runs backwards", "Put the lower number first."),
        abort: true,
      })
      .optional(),
    step: z
      .number()
      .positive()
      .refine(
        (step) => decimalsOf([step]) <= MOST_STEP_DECIMALS,
        rule(`has more than ${MOST_STEP_DECIMALS} decimals`, STEP_FIX),
      )
      .optional(),
    values: z
      .array(valueSchema.superRefine(refuseGarbled))
      .min(2)
      .refine(
        (values) => unique(values.map(String)).length === values.length,
        rule("lists a value twice", "Remove one."),
      )
      .optional(),
    when: z.unknown().optional(),
    opens: z.boolean().optional(),
    say: z
      .union(
        [listOf(prose), z.record(z.string(), listOf(prose))],
        "a list of phrases, or a list for each value",
      )
      .optional(),
  })
  .refine(({ range, values }) => !(range && values), rule("has both `range` and `values`", "Keep one."))
  .refine(
    ({ range, step }) => range || !step,
    rule("has a `step` but no `range`", "Add `range: [low, high]`."),
  )
  .refine(
    ({ range: [min = 0, max = 0] = [], step = 0 }) =>
      min >= max || step <= (max - min) / 2 || step === max - min,
    rule("is too coarse for its `range`", STEP_FIX, ["step"]),
  );

/** These open a vignette unless the tree says otherwise, as they do a clinician's note. */
const AGE_OR_SEX = /^(?:age|sex|gender|年龄|性别)$/i;

type VariableFields = z.output<typeof variableSchema>;

export interface ParsedVariables {
  /** The sound ones. */
  variables: Map<string, Variable>;
  /** Reads tests of these variables, and holds the problems of their `when`s. */
  tests: TestParser;
  problems: FieldProblem[];
}

export function parseVariables(raw: Readonly<Record<string, unknown>>): ParsedVariables {
  const names = Object.keys(raw);
  if (names.length > LIMITS.variables) {
    const excess = pastLimit(
      `The tree has ${names.length} variables`,
      LIMITS.variables,
      "Give each decision a tree of its own.",
    );
    const tests = new TestParser(new Map(names.map((name) => [name, undefined])));
    return { variables: new Map(), tests, problems: [{ path: ["variables"], ...excess }] };
  }
  const problems: FieldProblem[] = [];
  const variables = new Map<string, Variable>();
  const conditions = new Map<string, unknown>();
  for (const [name, definition] of Object.entries(raw)) {
    const { value: fields, problems: found } = parseFields(variableSchema, definition ?? {}, [
      "variables",
      name,
    ]);
    for (const problem of found) problems.push(problem);
    if (fields === undefined) continue;
    const domain = domainOf(fields);
    const label = fields.label ?? name.replaceAll("_", " ");
    const opens = fields.opens ?? [name, label].some((word) => AGE_OR_SEX.test(word));
    variables.set(name, {
      label,
      unit: fields.unit,
      domain,
      opens,
      say: phrasesOf(fields, domain, ["variables", name, "say"]),
    });
    conditions.set(name, fields.when);
  }

  const tests = new TestParser(new Map(names.map((name) => [name, variables.get(name)?.domain])));
  for (const [name, variable] of variables) {
    const path = ["variables", name];
    const when = tests.parse(conditions.get(name), [...path, "when"]);
    if (when && variablesBehind([when], variables).includes(name)) {
      const problem = `Whether "${name}" exists depends on "${name}" itself.`;
      problems.push({ path: [...path, "when"], problem, fix: "Make its `when` test other variables." });
    } else {
      variable.when = when;
    }
    for (const problem of phraseProblems(name, variable, names)) problems.push(problem);
  }
  for (const [name, variable] of variables) {
    if (variable.when === undefined || !isTooLarge(variable.when, variables)) continue;
    const fact = `Whether "${name}" exists rests on too many tests`;
    problems.push({
      path: ["variables", name, "when"],
      ...pastLimit(fact, LIMITS.testsInAWhen, "Test fewer variables that have a `when`."),
    });
    variable.when = undefined;
  }
  return { variables, tests, problems };
}

/** Each `when` that names the last one twice would double the work of deciding a test. */
function isTooLarge(test: Test, variables: Variables): boolean {
  const waiting = comparisonsIn(test);
  // An array's iterator reaches what is added on the way.
  for (const { variable } of waiting) {
    if (waiting.length > LIMITS.testsInAWhen) return true;
    const when = variables.get(variable)?.when;
    for (const comparison of when ? comparisonsIn(when) : []) waiting.push(comparison);
  }
  return false;
}

/** A `step` of 0 stands for one that is still to be derived from the tree's thresholds. */
function domainOf({ range, step = 0, values }: VariableFields): Domain {
  if (range) return { kind: "number", min: present(range[0]), max: present(range[1]), step };
  return values ? { kind: "choice", values } : { kind: "boolean", values: [true, false] };
}

function phrasesOf({ say = {}, values = [] }: VariableFields, { kind }: Domain, path: FieldPath): Phrase[] {
  if (Array.isArray(say)) {
    const value = kind === "boolean" ? "true" : ANY_VALUE;
    return say.map((text, index) => ({ text, value, path: [...path, index] }));
  }
  const valueNamed = (key: string): string =>
    String(
      (kind === "boolean" ? truthIn(key) : undefined) ?? meantAmong(key, [...values, UNKNOWN_VALUE]) ?? key,
    );
  return Object.entries(say).flatMap(([key, texts]) =>
    texts.map((text, index) => ({ text, value: valueNamed(key), path: [...path, key, index] })),
  );
}

function phraseProblems(name: string, { say, domain }: Variable, names: readonly string[]): FieldProblem[] {
  const values = domain.kind === "number" ? [] : domain.values.map(String);
  const keys = [...values, ...(domain.kind === "boolean" ? [] : [ANY_VALUE]), UNKNOWN_VALUE];
  const misplaced = unique(say.map(({ value }) => value))
    .filter((value) => !keys.includes(value))
    .map((value) => ({
      path: ["variables", name, "say", value],
      problem: `There are phrases for "${value}", which is not a value of this variable.`,
      fix: `Put them under one of: ${keys.join(", ")}.`,
    }));
  const unfit = say.flatMap(({ text, value, path }) => {
    const report = (fault: string, fix: string): FieldProblem[] => [
      { path, problem: `The phrase "${text}" ${fault}.`, fix },
    ];
    const used = placeholdersIn(text);
    const stranger = used.find((other) => other !== "value" && !names.includes(other));
    if (stranger !== undefined) {
      const fix = didYouMean(stranger, ["value", ...names]) ?? "Use {value}, or another variable's name.";
      return report(`uses {${stranger}}, which is not a variable`, fix);
    }
    const statesValue = used.includes("value") || used.includes(name);
    if (value === UNKNOWN_VALUE && statesValue)
      return report("states a value that is unknown", "Take the value out.");
    if (value === ANY_VALUE && !statesValue)
      return report("does not state the value", "Put {value} where the value goes.");
    return [];
  });
  return [...misplaced, ...unfit];
}
