import { z } from "zod";
import type { Case } from "../../benchmark/case.ts";
import type { Standing } from "../../benchmark/standing.ts";
import type { TreeOutline } from "../../tree/outline.ts";
import { type Review, VERDICTS } from "../../tree/review.ts";

// What the review page and its server say to each other. A `version` names what the page last saw, so that
// it never saves over a change from elsewhere.

export interface Overview {
  name: string;
  trees: string[];
  cases: ReviewedCase[];
  canLabel: boolean;
}

const CASE_EDITS = ["vignette", "pathway", "questions", "options", "outcome", "facts"] as const;

export interface ReviewedCase
  extends Pick<Case, "id" | "language" | "tree" | "nodes" | (typeof CASE_EDITS)[number]> {
  version: string;
  standing: Standing;
  review?: Review;
}

/** The cases that a change can have touched: one, or those of one tree. */
export type CaseQuery = { id?: string; tree?: string };

/** A stretch of the guideline, by its offsets, that a node cites. */
export interface Mark {
  start: number;
  end: number;
  node: string;
}

export interface ReviewedTree {
  path: string;
  version: string;
  outline: TreeOutline;
  /** Each node as the file has it. */
  definitions: Record<string, Record<string, unknown>>;
  variables: Record<string, { label: string; unit?: string }>;
  reviews: Record<string, Review>;
  problems: string[];
  guideline?: { text: string; marks: Mark[] };
}

const review = z.strictObject({ verdict: z.enum(VERDICTS), note: z.string().optional() }).nullable();
const change = z.strictObject({ id: z.string(), version: z.string(), review });

export const nodeChangeSchema = change.extend({
  tree: z.string(),
  definition: z.record(z.string(), z.unknown()).optional(),
});
export type NodeChange = z.output<typeof nodeChangeSchema>;

export const caseChangeSchema = change.extend({
  fields: z.partialRecord(z.enum(CASE_EDITS), z.unknown()).optional(),
});
export type CaseChange = z.output<typeof caseChangeSchema>;

/** It holds no model's name and no score, which would sway the label. */
export type Task = { id: string; language: Case["language"]; subject: "steps" | "questions" } & (
  | { kind: "pair"; reference: string; predicted: string }
  | { kind: "preference"; reference: string[]; a: string[]; b: string[] }
);

export const answerSchema = z.strictObject({
  id: z.string(),
  answer: z.union([z.boolean(), z.enum(["a", "b", "tie"])]),
});
export type Answer = z.output<typeof answerSchema>;

export interface Labelling {
  file: string;
  tasks: Task[];
  answers: Record<string, Answer["answer"]>;
}
