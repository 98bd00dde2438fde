import { z } from "zod";
import { placementSchema } from "../engine/verbs.ts";
import { text } from "../support/schema.ts";

/** A timer cannot count much further than this. */
const LONGEST_TIMEOUT_SECONDS = 2_000_000;

/** What every command that calls a model takes. */
export const callSettingsSchema = z.object({
  concurrency: z.int().min(1).optional().describe("the most requests in flight to a model (default: 8)"),
  timeout: z
    .number()
    .positive()
    .max(LONGEST_TIMEOUT_SECONDS)
    .default(600)
    .meta({ title: "seconds", description: "how long one whole reply may take" }),
  cache: z.boolean().default(true).describe("neither read nor write the reply cache that all runs share"),
  modelVersion: text
    .optional()
    .describe("names what answers at a URL or in a function, so that other runs may reuse its replies"),
  headerEnv: z.array(text).optional().meta({
    title: "[Header=]VARIABLE",
    description: "an environment variable that holds a URL's key; with no header, it is a bearer token",
  }),
  dryRun: z.boolean().default(false).describe("estimate calls, tokens and cost, and send nothing"),
  maxTokensTotal: z.int().min(1).optional().describe("stop before this command uses more tokens"),
  maxCost: z.number().positive().optional().describe("stop before this command costs more; needs --price"),
  price: z.array(text).optional().meta({
    title: "[MODEL=]IN,OUT[,CACHED]",
    description: "what a million input, output and cached tokens cost; repeat it for each model",
  }),
  batchOut: text.optional().meta({
    title: "file",
    description: "write the requests that have no reply yet in OpenAI's batch format, and send none",
  }),
  batchIn: z
    .array(text)
    .optional()
    .meta({ title: "file", description: "take replies from a batch's output; repeat it for each file" }),
  ...placementSchema.shape,
});

export type CallSettings = z.output<typeof callSettingsSchema>;
