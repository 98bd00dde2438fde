import type { Problem } from "../support/errors.ts";

export interface Row {
  content: unknown;
  file: string;
  line: number;
}

export interface Rows {
  rows: Row[];
  problems: Problem[];
  /** In a table, a list or a set of fields may be written out as text. */
  isTable?: boolean;
  /** What was passed over, though it is no fault. */
  notes?: string[];
}

/** The sets of column names, in lower case, by any one of which a table's header is known. */
export type Headers = readonly (readonly string[])[];
