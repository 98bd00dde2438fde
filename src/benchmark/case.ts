import { z } from "zod";
import { sum } from "../support/collections.ts";
import { hashOf } from "../support/hash.ts";
import { LANGUAGES, type Language } from "../support/language.ts";
import { LIMITS } from "../support/limits.ts";
import { filePath, keyword, listOf, prose, refuseGarbled, rule, text } from "../support/schema.ts";
import { meantAmong } from "../support/typed.ts";
import type { Facts } from "../tree/tree.ts";

export const SPLITS = ["train", "test", "validation"] as const;
export type Split = (typeof SPLITS)[number];

/** Options are lettered from A to Z. */
export const MOST_OPTIONS = 26;

/** The published tests, each of which has a score of its own beside ours. */
export const TESTS = ["medguide", "amega", "realmedqa", "cancerguide"] as const;
export type TestName = (typeof TESTS)[number];

export interface Criterion {
  text: string;
  /** Below zero for harmful advice. */
  weight: number;
}

/** An open question, whose answer is marked against criteria. A section's `followUp` asks for its part again. */
export interface ExamQuestion {
  question: string;
  sections: { followUp?: string; criteria: Criterion[] }[];
}

/** A patient's story, its pathway and its outcome. */
export interface Case {
  id: string;
  /** A path from the case file, inside its folder. So is `tree`. */
  guideline?: string;
  vignette: string;
  question?: string;
  opening?: string;
  options?: string[];
  pathway?: string[];
  outcome: string;
  acceptable?: string[];
  forbidden?: string[];
  questions?: string[];
  alternatives?: string[][];
  facts?: Facts;
  tree?: string;
  treeHash?: string;
  nodes?: string[];
  language: Language;
  split?: Split;
  tags?: string[];
  pair?: string;
  /** Cases of one cluster are not independent, as those of one guideline are not. */
  cluster?: string;
  /** The published test whose own score the case gets too. */
  scoredAs?: TestName;
  /** Asked and marked in place of the outcome. */
  examQuestions?: ExamQuestion[];
  review?: unknown;
  meta?: unknown;
}

const name = z.union([text, z.number()], "text or a number").transform(String);
const steps = z
  .array(prose)
  .refine(
    ({ length }) => length <= LIMITS.stepsInAPathway,
    rule(
      `has more than ${LIMITS.stepsInAPathway} steps, which is the limit`,
      "Give each decision a case of its own.",
    ),
  );
const criteria = z.array(z.strictObject({ text: prose, weight: z.number() }));
const exam = z
  .array(
    z.strictObject({
      question: prose,
      sections: z.array(z.strictObject({ followUp: prose.optional(), criteria })),
    }),
  )
  .refine(
    (questions) => mostPointsOf(questions) > 0,
    rule("has no criterion that earns points", "Give one a weight above 0."),
  );

export const caseSchema = z
  .object({
    id: name.optional(),
    guideline: filePath.optional(),
    vignette: prose,
    question: prose.optional(),
    opening: prose.optional(),
    options: z
      .array(prose)
      .min(2)
      .max(MOST_OPTIONS)
      .refine(
        (options) => new Set(options).size === options.length,
        rule("lists an option twice", "Remove one."),
      )
      .optional(),
    pathway: steps.optional(),
    outcome: prose,
    acceptable: listOf(prose).optional(),
    forbidden: listOf(prose).optional(),
    questions: steps.optional(),
    alternatives: z.array(steps.min(1)).optional(),
    facts: z
      .record(
        z.string(),
        z
          .union([z.number(), z.string(), z.boolean(), z.null()], "one value, or null")
          .superRefine(refuseGarbled),
      )
      .optional(),
    tree: filePath.optional(),
    treeHash: text.optional(),
    nodes: z.array(name).optional(),
    language: keyword(LANGUAGES).optional(),
    split: keyword(SPLITS).optional(),
    tags: listOf(text).optional(),
    pair: name.optional(),
    cluster: name.optional(),
    scoredAs: keyword(TESTS).optional(),
    examQuestions: exam.optional(),
    review: z.unknown().optional(),
    meta: z.unknown().optional(),
  })
  // A word processor may have curled the apostrophe in one and not in the other.
  .overwrite((fields) => {
    const outcome = fields.options && meantAmong(fields.outcome, fields.options);
    return outcome ? { ...fields, outcome } : fields;
  })
  .refine(
    ({ options, outcome }) => options?.includes(outcome) ?? true,
    rule("is not one of the `options`", "Give the right option's whole text, spelt the same.", ["outcome"]),
  );

/** Harmful advice costs points, and is no part of the most that can be earned. */
export function mostPointsOf(exam: readonly ExamQuestion[]): number {
  const all = exam.flatMap(({ sections }) => sections.flatMap(({ criteria }) => criteria));
  return sum(all.map(({ weight }) => Math.max(0, weight)));
}

/** The case's pathway and its alternatives. */
export function referencesOf({ pathway, alternatives = [] }: Case): string[][] {
  return pathway?.length ? [pathway, ...alternatives] : alternatives;
}

/** A dialogue's reference. */
export function questionsOf({ questions, pathway = [] }: Case): string[] {
  return questions?.length ? questions : pathway;
}

/** Names a pathway by its words, so that it is known again in another benchmark. */
export function pathwayKeyOf({ pathway, outcome }: Case): string | undefined {
  return pathway?.length ? hashOf([pathway, outcome]) : undefined;
}

/** Names a patient: cases with the same facts are one patient, however they are worded. */
export function patientKeyOf({ facts, vignette }: Pick<Case, "facts" | "vignette">): string {
  return hashOf(facts && Object.keys(facts).length > 0 ? facts : vignette);
}
