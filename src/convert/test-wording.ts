import { present } from "../support/errors.ts";
import type { Language } from "../support/language.ts";
import type { Comparison, Test, Tree } from "../tree/tree.ts";

type Relation = Comparison["op"] | "!=";

interface Phrases {
  relations: Record<Exclude<Relation, "in">, (value: string) => string>;
  or: string;
  statement(label: string, relation: string): string;
  question(label: string, relation: string): string;
  finding(label: string, isPresent: boolean): string;
  findingQuestion(label: string, isPresent: boolean): string;
  group(atLeast: number, parts: string[]): string;
  not(statement: string): string;
}

const PHRASES: Readonly<Record<Language, Phrases>> = {
  en: {
    relations: {
      "<": (value) => `below ${value}`,
      "<=": (value) => `${value} or less`,
      ">": (value) => `above ${value}`,
      ">=": (value) => `${value} or more`,
      "==": (value) => value,
      "!=": (value) => `not ${value}`,
    },
    or: " or ",
    statement: (label, relation) => `${label} is ${relation}`,
    question: (label, relation) => `Is ${label} ${relation}?`,
    finding: (label, isPresent) => `${label}: ${isPresent ? "yes" : "no"}`,
    findingQuestion: (label, isPresent) => (isPresent ? `Is there ${label}?` : `Is ${label} absent?`),
    group(atLeast, parts) {
      if (atLeast === parts.length) return parts.join(" and ");
      return atLeast === 1 ? parts.join(" or ") : `at least ${atLeast} of these hold: ${parts.join("; ")}`;
    },
    not: (statement) => `it is not true that (${statement})`,
  },
  zh: {
    relations: {
      "<": (value) => `低于${value}`,
      "<=": (value) => `不高于${value}`,
      ">": (value) => `高于${value}`,
      ">=": (value) => `不低于${value}`,
      "==": (value) => `为${value}`,
      "!=": (value) => `不是${value}`,
    },
    or: "或",
    statement: (label, relation) => label + relation,
    question: (label, relation) => `${label}是否${relation}？`,
    finding: (label, isPresent) => `${isPresent ? "有" : "无"}${label}`,
    findingQuestion: (label, isPresent) => `是否${isPresent ? "有" : "无"}${label}？`,
    group(atLeast, parts) {
      if (atLeast === parts.length) return parts.join("且");
      return atLeast === 1 ? parts.join("或") : `以下至少${atLeast}项成立：${parts.join("；")}`;
    },
    not: (statement) => `不符合（${statement}）`,
  },
};

const OPPOSITES = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", in: "!=" } as const;

type Vocabulary = Pick<Tree, "variables" | "language">;

/** A test in words, as it reads for a patient who meets it, or for one who does not. */
export function statementOf(test: Test, vocabulary: Vocabulary, isMet = true): string {
  const phrases = PHRASES[vocabulary.language];
  if ("of" in test) {
    const parts = test.of.map((part) =>
      "of" in part ? `(${statementOf(part, vocabulary)})` : statementOf(part, vocabulary),
    );
    const statement = phrases.group(test.atLeast, parts);
    return isMet ? statement : phrases.not(statement);
  }
  const { label, domain } = present(vocabulary.variables.get(test.variable));
  if (domain.kind === "boolean") return phrases.finding(label, test.values[0] === isMet);
  return phrases.statement(label, relationOf(test, isMet ? test.op : OPPOSITES[test.op], vocabulary));
}

export function questionOf(comparison: Comparison, vocabulary: Vocabulary): string {
  const phrases = PHRASES[vocabulary.language];
  const { label, domain } = present(vocabulary.variables.get(comparison.variable));
  if (domain.kind === "boolean") return phrases.findingQuestion(label, comparison.values[0] === true);
  return phrases.question(label, relationOf(comparison, comparison.op, vocabulary));
}

function relationOf(
  { variable, values }: Comparison,
  op: Relation,
  { variables, language }: Vocabulary,
): string {
  const { relations, or } = PHRASES[language];
  const { unit } = present(variables.get(variable));
  const shown = values.map((value) =>
    typeof value === "string" ? `"${value}"` : [value, ...(unit ? [unit] : [])].join(" "),
  );
  return relations[op === "in" ? "==" : op](shown.join(or));
}

export function sentenceCase(text: string): string {
  // "eGFR" and "pH" keep their spelling.
  return text.replace(/^\p{Ll}(?=\p{Ll}*(?:\P{L}|$))/u, (letter) => letter.toUpperCase());
}
