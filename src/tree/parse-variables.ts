import { z } from "zod";
import { type FieldPath, type FieldProblem, listOf, parseFields, rule, text } from "../support/schema.ts";
import { TestParser, valueSchema } from "./parse-test.ts";
import { ANY_VALUE, type Domain, placeholdersIn, UNKNOWN_VALUE, type Variable } from "./tree.ts";
import { variablesBehind } from "./verdict.ts";

const variableSchema = z
  .strictObject({
    label: text.optional(),
    unit: text.optional(),
    range: z
      .tuple([z.number(), z.number()])
      .refine(([min, max]) => min <= max, rule("runs backwards", "Put the lower number first."))
      .optional(),
    step: z.number().positive().optional(),
    values: z.array(valueSchema).min(2).optional(),
    when: z.unknown().optional(),
    opens: z.boolean().optional(),
    say: z
      .union(
        [listOf(text), z.record(z.string(), listOf(text))],
        "a list of phrases, or a list for each value",
      )
      .optional(),
  })
  .refine(({ range, values }) => !(range && values), rule("has both `range` and `values`", "Keep one."))
  .refine(
    ({ range, step }) => range || !step,
    rule("has a `step` but no `range`", "Add `range: [low, high]`."),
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
  const problems: FieldProblem[] = [];
  const variables = new Map<string, Variable>();
  const conditions = new Map<string, unknown>();
  for (const [name, definition] of Object.entries(raw)) {
    const { value: fields, problems: found } = parseFields(variableSchema, definition ?? {}, [
      "variables",
      name,
    ]);
    problems.push(...found);
    if (fields === undefined) continue;
    const domain = domainOf(fields);
    const label = fields.label ?? name.replaceAll("_", " ");
    const opens = fields.opens ?? [name, label].some((word) => AGE_OR_SEX.test(word));
    variables.set(name, { label, unit: fields.unit, domain, opens, say: phrasesOf(fields, domain) });
    conditions.set(name, fields.when);
  }

  const tests = new TestParser(new Map(Object.keys(raw).map((name) => [name, variables.get(name)?.domain])));
  for (const [name, variable] of variables) {
    const path = ["variables", name];
    const when = tests.parse(conditions.get(name), [...path, "when"]);
    if (when && variablesBehind([when], variables).includes(name)) {
      const problem = `Whether "${name}" exists depends on "${name}" itself.`;
      problems.push({ path: [...path, "when"], problem, fix: "Make its `when` test other variables." });
    } else {
      variable.when = when;
    }
    problems.push(...phraseProblems(variable, [...path, "say"], Object.keys(raw)));
  }
  return { variables, tests, problems };
}

/** A `step` of 0 stands for one that is still to be derived from the tree's thresholds. */
function domainOf({ range, step = 0, values }: VariableFields): Domain {
  if (range) return { kind: "number", min: range[0], max: range[1], step };
  return values ? { kind: "choice", values } : { kind: "boolean", values: [true, false] };
}

function phrasesOf({ say = {} }: VariableFields, { kind }: Domain): Variable["say"] {
  if (Array.isArray(say)) return new Map([[kind === "boolean" ? "true" : ANY_VALUE, say]]);
  const aliases = new Map(kind === "boolean" ? Object.entries({ yes: "true", no: "false" }) : []);
  return new Map(Object.entries(say).map(([value, phrases]) => [aliases.get(value) ?? value, phrases]));
}

function phraseProblems(
  { say, domain }: Variable,
  path: FieldPath,
  names: readonly string[],
): FieldProblem[] {
  const values = domain.kind === "number" ? [] : domain.values.map(String);
  const keys = [...values, ...(domain.kind === "boolean" ? [] : [ANY_VALUE]), UNKNOWN_VALUE];
  return [...say].flatMap(([key, phrases]) => {
    if (!keys.includes(key)) {
      const problem = `There are phrases for "${key}", which is not a value of this variable.`;
      return [{ path: [...path, key], problem, fix: `Put them under one of: ${keys.join(", ")}.` }];
    }
    return phrases.flatMap((phrase) => {
      const used = placeholdersIn(phrase);
      const stranger = used.find((name) => name !== "value" && !names.includes(name));
      if (stranger !== undefined) {
        const problem = `The phrase "${phrase}" uses {${stranger}}, which is not a variable.`;
        return [{ path: [...path, key], problem, fix: "Use {value}, or another variable's name." }];
      }
      if (key !== ANY_VALUE || used.includes("value") || used.includes(String(path[1]))) return [];
      const problem = `The phrase "${phrase}" does not state the value.`;
      return [{ path: [...path, key], problem, fix: "Put {value} where the value goes." }];
    });
  });
}
