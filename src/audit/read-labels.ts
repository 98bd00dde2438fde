import { listIn } from "../benchmark/cells.ts";
import { CASE_EXTENSIONS, mapRows, readRows } from "../benchmark/rows.ts";
import { columnName } from "../benchmark/table.ts";
import { InputError } from "../support/errors.ts";
import { extensionOf } from "../support/files.ts";
import { inLineOrder, parseOrThrow } from "../support/schema.ts";
import { comparable, nameKey, numberIn, truthIn } from "../support/typed.ts";
import { type Label, labelSchema } from "./labels.ts";

const HEADERS = [
  ["reference", "predicted"],
  ["reference", "preferred"],
];
const WORD_FIELDS = ["kind", "subject", "language", "preferred"];

/** One file's labels. Of rows that share an `id`, the last counts, so that a reviewer can change a verdict. */
export async function readLabels(file: string): Promise<Label[]> {
  if (!CASE_EXTENSIONS.includes(extensionOf(file))) {
    throw new InputError({
      file,
      problem: "This is neither a file of labels nor a run.",
      fix: `Save the labels as one of ${CASE_EXTENSIONS.join(", ")}.`,
    });
  }
  const { rows, problems, isTable = false } = await readRows(file, HEADERS);
  const labels = mapRows(rows, problems, ({ content }) =>
    parseOrThrow(labelSchema, fieldsOf(content, isTable), file),
  );
  if (problems.length > 0) throw new InputError(inLineOrder(problems));
  if (labels.length === 0) {
    throw new InputError({
      file,
      problem: "This holds no labels.",
      fix: "Collect some with `guidepath review`.",
    });
  }
  return [...new Map(labels.map((label) => [label.id ?? label, label])).values()];
}

/** Names and values as people type them: `Is match`, `yes`, a blank for a field that does not apply. */
function fieldsOf(content: unknown, isTable: boolean): unknown {
  if (content === null || typeof content !== "object" || Array.isArray(content)) return content;
  const given = Object.entries(content)
    .map(([name, value]) => [nameOf(name), typeof value === "string" ? value.trim() : value] as const)
    .filter(([, value]) => value !== null && value !== "");
  const isPreference = given.some(([name]) => name === "preferred");
  const lists = isTable && isPreference ? ["reference", "a", "b"] : [];
  const fields = given.map(([name, value]) => [
    name,
    lists.includes(name) ? listIn(String(value), name, { isSteps: true }) : fieldValue(name, value),
  ]);
  // A blank cell is a reply with no steps.
  return { ...(lists.length > 0 && { a: [], b: [] }), ...Object.fromEntries(fields) };
}

function nameOf(header: string): string {
  return nameKey(header) === "ismatch" ? "isMatch" : columnName(header);
}

function fieldValue(name: string, value: unknown): unknown {
  if (name === "isMatch") return truthIn(String(value)) ?? value;
  if (typeof value !== "string") return value;
  if (name === "score") return numberIn(value) ?? value;
  return WORD_FIELDS.includes(name) ? comparable(value) : value;
}
