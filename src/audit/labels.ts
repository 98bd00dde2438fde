import { z } from "zod";
import type { Subject } from "../judge/judge.ts";
import { LANGUAGES, languageOf } from "../support/language.ts";
import { prose, refuseGarbled, rule, text } from "../support/schema.ts";

const language = z.enum(LANGUAGES).optional();
/** A model that writes half a character leaves a U+FFFD, which is no fault of the file. */
const modelText = text.superRefine((said, context) => refuseGarbled(said.replaceAll("\ufffd", ""), context));

/** Whether, or how well, a predicted text bears out a reference text. */
const pairSchema = z
  .looseObject({
    kind: z.literal("pair"),
    subject: z.enum(["steps", "questions", "outcomes"]).default("steps"),
    language,
    reference: prose,
    predicted: modelText,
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
  reference: z.array(prose).min(1),
  a: z.array(modelText),
  b: z.array(modelText),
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
