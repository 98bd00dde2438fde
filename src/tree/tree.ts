import type { Language } from "../support/language.ts";
import type { FieldPath } from "../support/schema.ts";
import type { Review } from "./review.ts";

export type Value = number | string | boolean;

/** A patient's variables. `null` is unknown; a variable whose `when` fails is left out. */
export type Facts = Readonly<Record<string, Value | null>>;

export const OPERATORS = ["<", "<=", ">", ">=", "==", "in"] as const;

export interface Comparison {
  variable: string;
  op: (typeof OPERATORS)[number];
  /** One value, except under `in`. */
  values: readonly Value[];
}

/** `any` and `all` in a file are `atLeast` one and `atLeast` every one. */
export interface Group {
  atLeast: number;
  of: readonly Test[];
}

export type Test = Comparison | Group;

export type Domain =
  | { kind: "number"; min: number; max: number; step: number }
  | { kind: "boolean" | "choice"; values: readonly Value[] };

export interface Variable {
  label: string;
  unit?: string;
  domain: Domain;
  /** The variable exists only where this holds. */
  when?: Test;
  /** Every vignette states it, and before the other findings. */
  opens: boolean;
  say: readonly Phrase[];
}

/** A way for a vignette to state a variable. */
export interface Phrase {
  text: string;
  /** The value that it is for, `ANY_VALUE` or `UNKNOWN_VALUE`. */
  value: string;
  /** Where it stands in the tree file. */
  path: FieldPath;
}

export const ANY_VALUE = "*";
export const UNKNOWN_VALUE = "unknown";

/** `{value}` in a phrase, or another variable's name in braces. */
export const PLACEHOLDER = /\{([^{}]*)\}/g;

export function placeholdersIn(phrase: string): string[] {
  return [...phrase.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

export type Variables = ReadonlyMap<string, Variable>;

export const BRANCH_KEYS = { yes: "ifYes", no: "ifNo", unknown: "ifUnknown" } as const;
export type Verdict = keyof typeof BRANCH_KEYS;

export interface Branch {
  verdict: Verdict;
  step: string;
  next: string;
}

export interface Citation {
  quote: string;
  page?: number;
}

export interface Question {
  kind: "question";
  id: string;
  ask: string;
  test?: Test;
  branches: readonly Branch[];
  cite: readonly Citation[];
}

export interface Outcome {
  kind: "outcome";
  id: string;
  outcome: string;
  acceptable: readonly string[];
  forbidden: readonly string[];
  cite: readonly Citation[];
}

/** The guideline is silent here. */
export interface NotCovered {
  kind: "notCovered";
  id: string;
  cite: readonly Citation[];
}

export type TreeNode = Question | Outcome | NotCovered;

/** The kinds of decision. */
export const FOCUSES = ["diagnosis", "classification", "screening", "management"] as const;

/** The logic of one decision. */
export interface Tree {
  title: string;
  question?: string;
  /** Trees that name the same one are equally valid ways to make it. */
  decision?: string;
  /** Labels for its cases. */
  tags?: readonly string[];
  language: Language;
  /** A path from the tree's file. */
  guideline?: string;
  variables: Variables;
  root: string;
  nodes: ReadonlyMap<string, TreeNode>;
  /** By node. */
  reviews?: ReadonlyMap<string, Review>;
}
