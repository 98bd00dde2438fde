import { largest } from "../support/collections.ts";

const PLAIN = "0123456789+-−–";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻";
const LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋";

function spelledWith(alphabet: string, text: string): string {
  return text.replace(/[\d+−–-]/g, (character) => alphabet.charAt(PLAIN.indexOf(character)));
}

/** Raised text, written so that it cannot be read as part of its base: 10⁹, 65¹²,¹³, dose^a. */
export function raised(text: string): string {
  const core = text.trim();
  if (/^[\d\s,+−–-]*$/.test(core)) return spelledWith(RAISED, text);
  // Ordinals, and marks such as † and [12], are unmistakable as they stand.
  if (/^(?:st|nd|rd|th)$|^[^\p{L}\d]/u.test(core) && !/^[.,+−–-]\d/.test(core)) return text;
  return text.replace(core, () => `^${core}`);
}

/** Lowered digits stay lowered (PaO₂, log₁₀). Others join their base, as they are typed (HbA1c). */
export function lowered(text: string): string {
  return /^[\d\s+−–-]*$/.test(text) ? spelledWith(LOWERED, text) : text;
}

const UNDERLINED_SIGNS: Record<string, string> = { "<": "≤", ">": "≥", "＜": "≤", "＞": "≥", "+": "±" };

/** Authors without a ≥ key underline >. Dropping the line would move the threshold. */
export function underlined(text: string): string {
  return text.replace(/^(\s*)(\S)(\s*)$/, (_, before, sign, after) => {
    return before + (UNDERLINED_SIGNS[sign] ?? sign) + after;
  });
}

/** Escapes only what would change the document's structure: models read this text, and quote from it.
 *  A leading ">" is left alone, since in a guideline it is a sign. */
export function escaped(text: string): string {
  return text.replace(/<!--/g, "<\\!--").replace(/^(?:#+(?=\s)|```)/, "\\$&");
}

/** A pipe table whose first row is its head. Line breaks in a cell become `<br>`. */
export function pipeTable(rows: readonly (readonly string[])[]): string {
  const width = largest(rows.map((row) => row.length));
  const cellOf = (text = "") =>
    text
      .split("\n")
      .map((line) => line.trim().replace(/\|/g, "\\|"))
      .filter(Boolean)
      .join(" <br> ");
  const lineOf = (row: readonly string[]) =>
    `| ${Array.from({ length: width }, (_, column) => cellOf(row[column])).join(" | ")} |`;
  const [head = [], ...body] = rows;
  return [lineOf(head), `|${" --- |".repeat(width)}`, ...body.map(lineOf)].join("\n");
}
