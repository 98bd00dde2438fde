import { z } from "zod";
import type { Subject } from "../judge/judge.ts";
import { LANGUAGES, languageOf } from "../support/language.ts";
import { rule, text } from "../support/schema.ts";

const language = z.enum(LANGUAGES).optional();

/** Whether, or how well, a predicted text bears out a reference text. */
const pairSchema = z
  .looseObject({
    kind: z.literal("pair"),
    subject: z.enum(["steps", "questions", "outcomes"]).default("steps"),
    language,
    reference: text,
    predicted: text,
    isMatch: z.boolean().optional(),
    /** On any scale on which more is closer. */
    score: z.number().optional(),
  })
  .refine(
    ({ isMatch, score }) => (isMatch ?? score) !== undefined,
    rule("has no label", "Add `isMatch` (true or false), or a graded `score`."),
  );

/** Which of two flows is closer to a reference pathway. */
const preferenceSchema = z.looseObject({
  kind: z.literal("preference"),
  subject: z.enum(["steps", "questions"]).default("steps"),
  language,
  reference: z.array(text).min(1),
  a: z.array(text),
  b: z.array(text),
  preferred: z.enum(["a", "b", "tie"]),
});

/** One row of a file of labels. Other fields, such as `id` and `case`, pass through. */
export const labelSchema = z.preprocess(
  withKind,
  z.discriminatedUnion("kind", [pairSchema, preferenceSchema], {
    error: 'a set of named fields whose `kind` is "pair" or "preference"',
  }),
);

export type PairLabel = z.output<typeof pairSchema>;
export type PreferenceLabel = z.output<typeof preferenceSchema>;
export type Label = PairLabel | PreferenceLabel;

export function subjectOf({ subject, language, reference }: Label): Subject {
  return { kind: subject, language: language ?? languageOf([reference].flat().join(" ")) };
}

function withKind(row: unknown): unknown {
  if (row === null || typeof row !== "object" || Array.isArray(row)) return row;
  return { kind: "predicted" in row || !("a" in row || "preferred" in row) ? "pair" : "preference", ...row };
}
