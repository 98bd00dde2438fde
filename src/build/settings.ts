import { z } from "zod";
import { SPLIT_UNITS } from "../benchmark/split.ts";
import { callSettingsSchema } from "../model/settings.ts";
import { LIMITS } from "../support/limits.ts";
import { caseSettingsSchema } from "./make-cases.ts";

/** Less than this says too little to draw a decision from. */
export const LEAST_SECTION_TOKENS = 300;

export const buildSettingsSchema = z.strictObject({
  sectionTokens: z
    .int()
    .min(LEAST_SECTION_TOKENS)
    .default(8000)
    .describe("the most of a guideline that one prompt holds"),
  repairs: z.int().min(0).max(10).default(2).describe("how often a faulty tree goes back to the model"),
  maxPathways: z.int().min(2).max(LIMITS.pathways).default(100).describe("the most pathways in one tree"),
  perPath: z.int().min(1).max(100).default(1).describe("the fewest cases to write for each pathway"),
  pairs: z.boolean().default(true).describe("write no twins, which differ in one fact and in their outcome"),
  ...caseSettingsSchema.pick({ choices: true, testShare: true }).shape,
  splitBy: z
    .enum(SPLIT_UNITS)
    .optional()
    .describe("what stays whole on one side of the split (default: guideline, or patient if there is one)"),
  seed: z.int().default(0).describe("decides the patients' facts, the options and the split"),
  maxTokens: z
    .int()
    .min(1)
    .optional()
    .describe("the longest reply (default: 8192 for a local model, else the server's)"),
  ...callSettingsSchema.shape,
});

export type BuildSettings = z.output<typeof buildSettingsSchema>;
