import { z } from "zod";
import { LIMITS } from "../support/limits.ts";
import {
  COMMA_NUMBER,
  COMMA_NUMBER_FIX,
  type FieldPath,
  type FieldProblem,
  parseFields,
} from "../support/schema.ts";
import { didYouMean } from "../support/spelling.ts";
import { meantAmong, nameKey, numberIn, truthIn } from "../support/typed.ts";
import { type Comparison, type Domain, OPERATORS, type Test, type Value } from "./tree.ts";

/** YAML reads an unquoted name such as `12` as a number. */
export const nameSchema = z.union([z.string().min(1), z.number()], "a name").transform(String);
export const valueSchema = z.union([z.number(), z.boolean(), z.string()], "a number, a word, true or false");

/** In any spelling, since the field decides which schema gets to correct it. */
export function hasField(raw: unknown, name: string): boolean {
  if (raw === null || typeof raw !== "object") return false;
  return (
    name in raw || Object.keys(raw).some((key) => /[^a-z]/.test(key) && nameKey(key) === name.toLowerCase())
  );
}

const parts = z.array(z.unknown()).min(1);
const groupSchemas = {
  all: z.strictObject({ all: parts }).transform(({ all }) => ({ atLeast: all.length, of: all })),
  any: z.strictObject({ any: parts }).transform(({ any }) => ({ atLeast: 1, of: any })),
  of: z.strictObject({ atLeast: z.int().min(1), of: parts }),
};
const comparisonSchema = z.strictObject({
  variable: nameSchema,
  op: z.enum(OPERATORS).optional(),
  value: z.union([valueSchema, z.array(valueSchema).min(1)], "a value or a list of values").optional(),
});

/** Reads the tests of one tree, and collects what is wrong with them. A faulty test is read as none. */
export class TestParser {
  readonly problems: FieldProblem[] = [];
  readonly comparisons: Comparison[] = [];
  /** A declared variable with a faulty definition has no domain, and has been reported already. */
  readonly #domains: ReadonlyMap<string, Domain | undefined>;

  constructor(domains: ReadonlyMap<string, Domain | undefined>) {
    this.#domains = domains;
  }

  parse(raw: unknown, path: FieldPath, depth = 1): Test | undefined {
    if (raw === undefined) return undefined;
    if (depth > LIMITS.nestedTests) {
      return this.#refuse(
        path,
        `Tests nest more than ${LIMITS.nestedTests} deep, which is the limit.`,
        "Flatten them.",
      );
    }
    const has = (key: string): boolean => hasField(raw, key);
    const key = has("atLeast") ? "of" : (["all", "any", "of"] as const).find(has);
    if (key === undefined) return this.#parseComparison(raw, path);

    const group = this.#fields(groupSchemas[key], raw, path);
    if (group === undefined) return undefined;
    const of = group.of.flatMap((part, index) => this.parse(part, [...path, key, index], depth + 1) ?? []);
    if (group.atLeast > group.of.length) {
      const problem = `No patient can meet ${group.atLeast} of ${group.of.length} tests.`;
      return this.#refuse([...path, "atLeast"], problem, "Lower `atLeast`, or add the missing tests.");
    }
    return of.length === group.of.length ? { atLeast: group.atLeast, of } : undefined;
  }

  #parseComparison(raw: unknown, path: FieldPath): Comparison | undefined {
    const fields = this.#fields(comparisonSchema, raw, path);
    if (fields === undefined) return undefined;
    const { variable, op, value } = fields;
    if (!this.#domains.has(variable)) {
      const problem = `The test uses "${variable}", which is not a variable.`;
      const fix =
        didYouMean(variable, this.#domains.keys()) ?? "Add it under `variables`, or correct its name.";
      return this.#refuse([...path, "variable"], problem, fix);
    }
    const domain = this.#domains.get(variable);
    if (domain === undefined) return undefined;
    if ((op === undefined) !== (value === undefined) || (op === undefined && domain.kind !== "boolean")) {
      return this.#refuse(
        path,
        `The test of "${variable}" needs both \`op\` and \`value\`.`,
        "Add what is missing.",
      );
    }
    if ((op === "in") !== Array.isArray(value)) {
      return this.#refuse(
        path,
        "A list of values goes with `in`, and one value with any other `op`.",
        "Change one of them.",
      );
    }
    const comparison: Comparison = { variable, op: op ?? "==", values: [value ?? true].flat() };
    const stranger = comparison.values.find((one) => !belongs(one, domain, comparison));
    if (stranger !== undefined) {
      const problem = `"${variable}" cannot be compared with ${comparison.op} ${JSON.stringify(stranger)}.`;
      const meant = meantValue(stranger, domain);
      const place = [...path, "value", ...(op === "in" ? [comparison.values.indexOf(stranger)] : [])];
      const isNew = meant !== undefined && meant !== stranger;
      this.problems.push({
        path: place,
        problem,
        fix: remedyFor(stranger, domain),
        ...(isNew && { meant: { value: meant } }),
      });
      return undefined;
    }
    this.comparisons.push(comparison);
    return comparison;
  }

  #fields<Schema extends z.ZodType>(
    schema: Schema,
    raw: unknown,
    path: FieldPath,
  ): z.output<Schema> | undefined {
    const { value, problems } = parseFields(schema, raw, path);
    for (const problem of problems) this.problems.push(problem);
    return value;
  }

  #refuse(path: FieldPath, problem: string, fix: string): undefined {
    this.problems.push({ path, problem, fix });
  }
}

function belongs(value: Value, domain: Domain, { op }: Comparison): boolean {
  if (domain.kind === "number") return typeof value === "number";
  if (op === "==" || op === "in") return domain.values.includes(value);
  return [value, ...domain.values].every((one) => typeof one === "number");
}

function meantValue(value: Value, domain: Domain): Value | undefined {
  if (domain.kind === "choice") return meantAmong(String(value), domain.values);
  return domain.kind === "number" ? numberIn(String(value)) : truthIn(String(value));
}

function remedyFor(value: Value, domain: Domain): string {
  if (COMMA_NUMBER.test(String(value))) return COMMA_NUMBER_FIX;
  if (domain.kind === "number") return "Give a bare number, with no unit.";
  if (domain.kind === "boolean")
    return "It is true or false: give it a `range` or `values`, or drop `op` and `value`.";
  return `Use == or \`in\` with its values: ${domain.values.join(", ")}.`;
}
