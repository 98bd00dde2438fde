import { z } from "zod";
import { type FieldProblem, parseFields } from "../support/schema.ts";
import { nearestName } from "../support/spelling.ts";
import { nameKey } from "../support/typed.ts";
import { caseSchema } from "./case.ts";

const FIELDS_BY_SPELLING = new Map(Object.keys(caseSchema.shape).map((field) => [nameKey(field), field]));

/** If a misspelling of one of these went under `meta`, a score would change and nothing would show it. */
const SCORED_FIELDS = ["guideline", "options", "pathway", "acceptable", "forbidden", "alternatives", "split"];

/** The field that a key or a column's header names, in any spelling. */
export function fieldNamed(key: string): string | undefined {
  return Object.hasOwn(caseSchema.shape, key) ? key : FIELDS_BY_SPELLING.get(nameKey(key));
}

/** Reads one record. Exports write `null` or blank text for an absent field. Fields that we do not know are
 *  kept under `meta`. */
export function parseCase(content: unknown): {
  value?: z.output<typeof caseSchema>;
  problems: FieldProblem[];
} {
  if (content === null || typeof content !== "object" || Array.isArray(content)) {
    return parseFields(caseSchema, content);
  }
  const fields: Record<string, unknown> = {};
  const others: [string, unknown][] = [];
  const problems: FieldProblem[] = [];
  for (const [key, value] of Object.entries(content)) {
    if (value === null || (typeof value === "string" && value.trim() === "")) continue;
    const field = fieldNamed(key);
    if (field === undefined) others.push([key, value]);
    else if (field in fields)
      problems.push({ path: [key], problem: `\`${field}\` is given twice.`, fix: "Keep one." });
    else fields[field] = value;
  }
  const absent = SCORED_FIELDS.filter((field) => !(field in fields));
  for (const [key] of others) {
    const meant = nearestName(key.trim(), absent, 1);
    if (meant === undefined) continue;
    const fix = `Did you mean "${meant}"? If not, give it a name less like that.`;
    problems.push({ path: [key], problem: `\`${key}\` is not a known field.`, fix });
  }
  if (others.length > 0) {
    const meta = z.record(z.string(), z.unknown()).safeParse(fields.meta).data ?? { meta: fields.meta };
    fields.meta = { ...Object.fromEntries(others), ...meta };
  }
  const parsed = parseFields(caseSchema, fields);
  return problems.length === 0 ? parsed : { problems: [...problems, ...parsed.problems] };
}
