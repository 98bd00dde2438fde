import { z } from "zod";
import { GUIDELINE_SETTINGS } from "../benchmark/guidelines.ts";
import { MOST_OWN_TOKENS } from "../engine/sampler.ts";
import { PRECISIONS, placementSchema } from "../engine/verbs.ts";
import { callSettingsSchema } from "../model/settings.ts";
import { text } from "../support/schema.ts";
import { PRESET_NAMES } from "./presets.ts";
import { PAPER_REWARDS } from "./rewards.ts";
import { STRATEGY_NAMES } from "./strategies/names.ts";

const count = z.int().min(1);
const positive = z.number().positive();
/** The upper bound catches 2e4 typed for 2e-4. */
const rate = positive.max(1);
const weight = z.number().min(0);
const MOST_PROCESSES = 1024;
const PROPOSALS = 'a whole number from 1, or "auto"';

const BOTH_STAGES = {
  strategy: z
    .enum(STRATEGY_NAMES)
    .default("guider")
    .meta({ title: "name", description: STRATEGY_NAMES.join(", ") }),
  from: text
    .optional()
    .meta({ title: "run", description: "take the first stage from this run, or start from this adapter" }),
  protocol: z
    .enum(["guider"])
    .optional()
    .describe(
      "the paper's settings exactly: an answer-only first stage, --match words, 4 bits, N of 4, fixed token limits and no validation",
    ),
  preset: z
    .enum(PRESET_NAMES)
    .optional()
    .describe("other defaults: small is for a model of about 100 million parameters on a CPU"),
  guideline: z.enum(GUIDELINE_SETTINGS).default("none").describe("how much of the guideline a prompt holds"),
  seed: z.int().default(0).describe("of the adapter, the order of cases and every sample"),
  steps: count.optional().describe("the most updates in each stage"),
  maxPromptTokens: count.default(2048).describe("a case with a longer prompt is left out, and reported"),
  validationCases: z
    .int()
    .min(0)
    .optional()
    .describe(
      "how many to score, up to 200 by default: of the validation split, or else a twentieth of 500 or more",
    ),
  loraRank: count.default(64).describe("the adapter's rank"),
  loraScale: positive.default(128).describe("the adapter's scale (LoRA's alpha)"),
  loraDropout: weight.lt(1).default(0.05).describe("the adapter's dropout, in SFT only"),
  clip: positive.default(1).describe("the largest gradient norm"),
  precision: z
    .enum([...PRECISIONS, "4bit"])
    .default("auto")
    .describe("auto is bfloat16 on CUDA, fastest also on a CPU that has it; 4bit is QLoRA"),
};

const FIRST_STAGE = {
  warmStart: z
    .enum(["answer", "flow"])
    .optional()
    .describe("SFT's target: the answer alone, or the flow before it (default: the strategy's)"),
  answerForm: z
    .enum(["letter", "text"])
    .default("letter")
    .describe("how SFT's target names the right option"),
  sftSteps: count.optional().describe("the most SFT updates, in place of --steps"),
  sftEpochs: count.default(1).describe("SFT's passes over the cases"),
  sftBatchSize: count.default(16).describe("cases in an SFT update"),
  sftLearningRate: rate.default(2e-4).describe("SFT's first rate, which falls linearly"),
};

const SECOND_STAGE = {
  epochs: count.default(1).describe("the second stage's passes over the cases"),
  batchSize: count.default(16).describe("cases in an update of the second stage"),
  learningRate: rate.default(5e-6).describe("the second stage's first rate, which falls linearly"),
  rollouts: z.int().min(2).default(4).describe("K: policy replies for each case"),
  temperature: positive.default(1).describe("of rollouts"),
  maxReplyTokens: count.default(256).describe("of a rollout; it grows with the reference unless N is fixed"),
  klWeight: weight.default(0.04).describe("beta: the pull towards the SFT model"),
  processWeight: weight
    .default(PAPER_REWARDS.processWeight)
    .describe("lambda: the weight of the process reward"),
  match: z
    .enum(["words", "clinical", "semantic"])
    .default("clinical")
    .describe("how flows are compared: as in the paper, by the lexical judge, or by the local one"),
  judge: text.optional().meta({ title: "model", description: "scores steps for mrpo and faithmed" }),

  controller: text
    .optional()
    .meta({ title: "model", description: "writes the proposals (default: the model being trained)" }),
  controllerWeight: weight.default(1).describe("alpha: the weight of the controller's loss"),
  proposals: z
    .union([count, z.literal("auto")], PROPOSALS)
    .default(4)
    .meta({
      title: "n|auto",
      description: "M: controller flows for each case; auto draws until one covers the reference",
    }),
  maxNodes: count
    .optional()
    .describe("N: steps in a proposal (default: the reference's length, and at least 4)"),
  proposalTemperature: positive.default(0.7).describe("of proposals"),
  proposalTopP: positive.max(1).default(0.9).describe("of proposals"),
  maxProposalTokens: count
    .default(128)
    .describe("of a proposal; it grows with the reference unless N is fixed"),
  coverageWeight: weight
    .default(PAPER_REWARDS.coverageWeight)
    .describe("lambda_PRM: the scale of a proposal's coverage"),
  coverageTemperature: positive
    .default(PAPER_REWARDS.coverageTemperature)
    .describe("tau: of the proposals' softmax"),
  modelVersion: callSettingsSchema.shape.modelVersion,
};

/** These may differ when a run resumes: they change how it is computed, not what. */
const INCIDENTAL = {
  device: placementSchema.shape.device,
  processes: count.max(MOST_PROCESSES).default(1).describe("torchrun's ranks, one for each GPU"),
  listen: z
    .string()
    .refine((address) => /^[^/@]+:\d+$/.test(address) && URL.canParse(`tcp://${address}`), {
      error: "is not HOST:PORT",
      params: { fix: "Give an address of this machine that the others can reach, and a port." },
    })
    .optional()
    .meta({ title: "host:port", description: "wait here for ranks that you start on several machines" }),
  microBatchTokens: count
    .optional()
    .describe("tokens in one pass, besides those that all of it shares; bounds memory (default: 2048)"),
  samplingTokens: count
    .default(MOST_OWN_TOKENS)
    .describe("tokens in one batch of samples, and in the prompts that an update holds; bounds memory"),
  gradientCheckpointing: z
    .enum(["auto", "on", "off"])
    .default("auto")
    .describe("saves memory by computing each layer twice; auto is on except on a CPU"),
  checkpointSeconds: weight.default(120).describe("the time between checkpoints"),
  validateEvery: count.default(50).describe("updates between validations"),
  merge: z.boolean().default(false).describe("also write the whole model, with the adapter folded in"),
  ...callSettingsSchema.pick({
    concurrency: true,
    timeout: true,
    cache: true,
    headerEnv: true,
    maxTokensTotal: true,
    maxCost: true,
    price: true,
  }).shape,
};

/** The defaults are the GUIDER paper's, except where `protocol` says. */
export const trainSettingsSchema = z.strictObject({
  ...BOTH_STAGES,
  ...FIRST_STAGE,
  ...SECOND_STAGE,
  ...INCIDENTAL,
});

export type GivenSettings = z.input<typeof trainSettingsSchema>;

export interface TrainSettings extends Omit<z.output<typeof trainSettingsSchema>, "strategy" | "preset"> {
  strategy: string;
  warmStart: "answer" | "flow";
}

export const FIRST_STAGE_SETTINGS = Object.keys(FIRST_STAGE);
export const SECOND_STAGE_SETTINGS = Object.keys(SECOND_STAGE);
export const INCIDENTAL_SETTINGS = Object.keys(INCIDENTAL);

export function without<Settings extends object>(
  settings: Settings,
  names: readonly string[],
): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => value !== undefined && !names.includes(name)),
  ) as Partial<Settings>;
}
