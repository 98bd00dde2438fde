import { z } from "zod";
import { SPLITS } from "../benchmark/case.ts";
import { GUIDELINE_SETTINGS } from "../benchmark/guidelines.ts";
import { placementSchema } from "../engine/verbs.ts";

export const decodingSchema = z.object({
  maxTokens: z
    .int()
    .min(1)
    .optional()
    .describe("the longest reply (default: 1024 for a local model, else the server's)"),
  temperature: z.number().min(0).optional().describe("(default: 0 for a local model, else the server's)"),
});

export const evalSettingsSchema = z.strictObject({
  judge: z
    .enum(["local", "lexical"])
    .default("local")
    .describe("what compares steps and outcomes; lexical needs no Python"),
  setting: z.enum(["single"]).default("single").describe("one prompt and one reply"),
  guideline: z
    .enum(GUIDELINE_SETTINGS)
    .optional()
    .describe(
      "how much of the guideline a prompt holds (default: full, or what an adapter was trained with)",
    ),
  split: z
    .enum([...SPLITS, "all"])
    .optional()
    .describe("(default: test, if there is one)"),
  limit: z.int().min(1).optional().describe("take a seeded sample of this many cases"),
  concurrency: z.int().min(1).optional().describe("requests in flight (default: 8 for a server)"),
  ...decodingSchema.shape,
  ...placementSchema.shape,
});

export type EvalSettings = z.output<typeof evalSettingsSchema>;
