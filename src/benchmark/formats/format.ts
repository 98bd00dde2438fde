import { z } from "zod";
import { InputError, type Problem } from "../../support/errors.ts";
import { parseFields } from "../../support/schema.ts";
import { numberIn } from "../../support/typed.ts";
import type { Case } from "../case.ts";
import { listIn } from "../cells.ts";
import type { HubDataset } from "../hub.ts";
import type { LeftOut } from "../left-out.ts";
import type { Headers, Row } from "../row.ts";
import { columnName } from "../table.ts";

/** What a format's reader gives: rows that hold our fields, still to be checked as cases. */
export interface Source {
  format: string;
  /** The case file or, for a format of several files, their folder. */
  file: string;
  /** It holds every guideline and tree that the cases name. */
  folder: string;
  rows: Row[];
  problems: Problem[];
  /** Rows that their own data set marks as unfit. */
  excluded?: LeftOut[];
  notes?: string[];
  /** The hub's repository and commit, for a data set that came from there. */
  hub?: HubDataset;
  /** A guideline's cited sentences, where a format keeps its trees in no files of ours. */
  quotesOf?(guideline: string): string[];
}

/** An outside record, with its columns' names in lower case and its blank values left out. */
export type Columns = Readonly<Record<string, unknown>>;

interface RowContext {
  file: string;
  /** Counted from 1, through all the files of a data set. */
  number: number;
  /** Keep the rows that the data set's authors filter out. */
  allRows: boolean;
}

/** A row that its own data set marks as unfit. That is no fault of the file. */
interface Excluded {
  excluded: string;
}

/** An outside format that has one row for each case. */
export interface RowFormat {
  name: string;
  headers: Headers;
  /** Throws an `InputError` for a faulty row. What it gives is then checked like any case. */
  caseOf(columns: Columns, context: RowContext): Partial<Case> | Excluded;
}

export function columnsOf(content: unknown): Columns {
  return Object.fromEntries(
    Object.entries(Object(content))
      .filter(([, value]) => value !== null && (typeof value !== "string" || value.trim() !== ""))
      .map(([header, value]) => [columnName(header), value]),
  );
}

/** Faults are named by the outside format's own columns, and not by the fields that they become. */
export function parseColumns<Schema extends z.ZodType>(schema: Schema, columns: unknown): z.output<Schema> {
  const { value, problems } = parseFields(schema, columns);
  if (value === undefined) throw new InputError(problems);
  return value;
}

/** A list, which a table holds as text. */
export function listColumn<List extends z.ZodType>(
  name: string,
  list: List,
  options?: { isSteps: boolean },
): z.ZodType<z.output<List>> {
  return z.preprocess(
    (value) => (typeof value === "string" ? listIn(value.trim(), name, options) : value),
    list,
  );
}

/** A number, which a table holds as text. */
export function numberColumn(number: z.ZodNumber = z.number()): z.ZodType<number> {
  return z.preprocess((value) => (typeof value === "string" ? (numberIn(value) ?? value) : value), number);
}

/** The columns that no field took, to be kept as `meta`. */
export function unlessEmpty(others: object): object | undefined {
  return Object.keys(others).length > 0 ? others : undefined;
}
