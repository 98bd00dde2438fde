import { z } from "zod";
import { InputError, type Problem } from "./errors.ts";
import { GARBLED_FIX, garblingOf } from "./garbled.ts";
import { didYouMean } from "./spelling.ts";
import { meantAmong, nameKey, numberIn, tidied, truthIn } from "./typed.ts";

export type FieldPath = readonly PropertyKey[];

/** A problem that knows its field, but not yet its file and line. */
export interface FieldProblem extends Pick<Problem, "problem" | "fix"> {
  path: FieldPath;
  /** The field's name or value as it should be written, where there is no doubt. */
  meant?: { name: string } | { value: unknown };
}

export function inLineOrder(problems: readonly Problem[]): Problem[] {
  return problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

export const text = z.string().trim().min(1);

/** A path inside a file, which may have been written on Windows. */
export const filePath = text.overwrite((path) => path.replaceAll("\\", "/"));

/** For text that may go into a prompt. */
export function refuseGarbled(value: unknown, context: z.RefinementCtx): void {
  const message = typeof value === "string" ? garblingOf(value) : undefined;
  if (message) context.addIssue({ code: "custom", message, params: { fix: GARBLED_FIX } });
}

/** Words for a model or a reader, unlike a name or a path, which must stay as it is. */
export const prose = z.string().superRefine(refuseGarbled).overwrite(tidied).trim().min(1);

/** One of these words, in any letter case or width. */
export function keyword<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.preprocess(
    (value) => (typeof value === "string" && meantAmong(value, words)) || value,
    z.enum(words),
  );
}

/** 38,5 or 1,000, which YAML may take for two values. */
export const COMMA_NUMBER = /^-?\d+(?:,\d+)+$/;
export const COMMA_NUMBER_FIX = "Write numbers with no comma: 38.5 for a decimal, and 1000 for a thousand.";

/** A list, for which people often write its only item. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

/** The value with its type, or what is wrong with it. `path` says where in its file the value stands. */
export function parseFields<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  path: FieldPath = [],
): { value?: z.output<Schema>; problems: FieldProblem[] } {
  const result = schema.safeParse(value, { reportInput: true, error: knownFields });
  if (result.success) return { value: result.data, problems: [] };
  return { problems: result.error.issues.flatMap((issue) => explain(issue, path)) };
}

/** Lets the issue of an unknown field carry the known ones, as its message. */
function knownFields({ code, inst }: z.core.$ZodRawIssue): string | undefined {
  if (code !== "unrecognized_keys") return undefined;
  return inst instanceof z.ZodObject ? Object.keys(inst.shape).join(", ") : "";
}

export function parseOrThrow<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  file: string,
): z.output<Schema> {
  const { value: parsed, problems } = parseFields(schema, value);
  if (parsed !== undefined) return parsed;
  throw new InputError(problems.map(({ problem, fix }) => ({ file, problem, fix })));
}

/** A library function's options. They are named as the command line's flags, where most people meet them. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, options: object): z.output<Schema> {
  const { value, problems } = parseFields(schema, options);
  if (value !== undefined) return value;
  throw new InputError(
    problems.map(({ problem, fix }) => ({
      problem: problem.replace(/`(\w+)`/, (_, name) => flagOf(name)),
      fix,
    })),
  );
}

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

const KIND_NAMES: Readonly<Record<string, string>> = {
  string: "text (put it in quotes)",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a set of named fields",
  record: "a set of named fields",
};

function explain(issue: z.core.$ZodIssue, base: FieldPath): FieldProblem[] {
  const path = [...base, ...issue.path];
  const field = path.length > 0 ? `\`${path.map(String).join(".")}\`` : "The content";
  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(", ");
    return issue.keys.map((key) => ({
      path: [...path, key],
      problem: `\`${[...path, key].map(String).join(".")}\` is not a known field.`,
      fix: didYouMean(key, known) ?? `Remove it, or use one of: ${issue.message}.`,
      meant: meantName(key, known, Object(issue.input)),
    }));
  }
  if (issue.code === "custom") {
    return [{ path, problem: `${field} ${issue.message}.`, fix: String(issue.params?.fix) }];
  }
  if (issue.input === undefined) return [{ path, problem: `${field} is missing.`, fix: "Add it." }];
  if (issue.input === "" || issue.input === null) {
    return [{ path, problem: `${field} is empty.`, fix: "Fill it in." }];
  }
  const found = JSON.stringify(issue.input).slice(0, 60);
  const wantsNumber = issue.code === "invalid_type" && issue.expected === "number";
  const fix =
    wantsNumber && COMMA_NUMBER.test(String(issue.input))
      ? COMMA_NUMBER_FIX
      : `Make it ${expectation(issue)}.`;
  const value = typeof issue.input === "string" ? meantValue(issue.input, issue) : undefined;
  return [
    { path, problem: `${field} cannot be ${found}.`, fix, ...(value !== undefined && { meant: { value } }) },
  ];
}

function meantName(typed: string, known: readonly string[], fields: object): FieldProblem["meant"] {
  const wanted = nameKey(typed);
  const isAlike = (other: string): boolean => other !== typed && nameKey(other) === wanted;
  const name = known.find(isAlike);
  return name === undefined || Object.keys(fields).some(isAlike) ? undefined : { name };
}

const SIGNS: Readonly<Record<string, string>> = { "≥": ">=", "≤": "<=", "=": "==" };

function meantValue(typed: string, issue: z.core.$ZodIssue): unknown {
  const as = (kind: string): unknown =>
    kind === "boolean" ? truthIn(typed) : ["number", "int"].includes(kind) ? numberIn(typed) : undefined;
  if (issue.code === "invalid_type") return as(issue.expected);
  if (issue.code !== "invalid_value") return undefined;
  return meantAmong(String(as(typeof issue.values[0]) ?? SIGNS[typed] ?? typed), issue.values);
}

function expectation(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return KIND_NAMES[issue.expected] ?? issue.expected;
    case "invalid_value":
      return issue.values.map((value) => JSON.stringify(value)).join(" or ");
    case "too_small":
      return bound(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
    case "too_big":
      return bound(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
    default:
      // Our unions carry their own description, as their `error`.
      return issue.message;
  }
}

function bound(origin: string, side: string, limit: number | bigint): string {
  if (origin === "array") return `a list of ${side} ${limit}`;
  return origin === "string" ? `${side} ${limit} characters long` : `${side} ${limit}`;
}

/** The arguments of zod's `refine` for a rule of our own, so that breaking it gives a remedy too. */
export function rule(problem: string, fix: string, path: PropertyKey[] = []): z.core.$ZodCustomParams {
  return { error: problem, params: { fix }, path };
}
