import { z } from "zod";
import { GUIDELINE_SETTINGS } from "../benchmark/guidelines.ts";
import { MOST_OWN_TOKENS } from "../engine/sampler.ts";
import { placementSchema } from "../engine/verbs.ts";
import { PAPER_REWARDS } from "./rewards.ts";

const count = z.int().min(1);
const positive = z.number().positive();
/** The upper bound catches 2e4 typed for 2e-4. */
const rate = positive.max(1);
const weight = z.number().min(0);

/** The defaults are the GUIDER paper's, except for `maxNodes`. */
export const trainSettingsSchema = z.strictObject({
  strategy: z.enum(["guider"]).default("guider").describe("SFT, and then GUIDER"),
  protocol: z
    .enum(["guider"])
    .optional()
    .describe("the paper's fixed lengths: proposals of at most 4 steps, and token limits that do not grow"),
  guideline: z.enum(GUIDELINE_SETTINGS).default("none").describe("how much of the guideline a prompt holds"),
  seed: z.int().default(0).describe("of the adapter, the order of cases and every sample"),
  steps: count.optional().describe("the most updates in each stage"),

  warmStart: z
    .enum(["answer", "flow"])
    .default("answer")
    .describe("SFT's target: the answer alone, or the flow before it"),
  answerForm: z
    .enum(["letter", "text"])
    .default("letter")
    .describe("how SFT's target names the right option"),
  sftSteps: count.optional().describe("the most SFT updates, in place of --steps"),
  sftEpochs: count.default(1).describe("SFT's passes over the cases"),
  sftBatchSize: count.default(16).describe("cases in an SFT update"),
  sftLearningRate: rate.default(2e-4).describe("SFT's first rate, which falls linearly"),

  epochs: count.default(1).describe("the second stage's passes over the cases"),
  batchSize: count.default(16).describe("cases in an update of the second stage"),
  learningRate: rate.default(5e-6).describe("the second stage's first rate, which falls linearly"),
  rollouts: z.int().min(2).default(4).describe("K: policy replies for each case"),
  temperature: positive.default(1).describe("of rollouts"),
  klWeight: weight.default(0.04).describe("beta: the pull towards the SFT model"),
  controllerWeight: weight.default(1).describe("alpha: the weight of the controller's loss"),
  processWeight: weight
    .default(PAPER_REWARDS.processWeight)
    .describe("lambda: the weight of the process reward"),

  proposals: count.default(4).describe("M: controller flows for each case"),
  maxNodes: count
    .optional()
    .describe("N: steps in a proposal (default: the reference's length, and at least 4)"),
  proposalTemperature: positive.default(0.7).describe("of proposals"),
  proposalTopP: positive.max(1).default(0.9).describe("of proposals"),
  coverageWeight: weight
    .default(PAPER_REWARDS.coverageWeight)
    .describe("lambda_PRM: the scale of a proposal's coverage"),
  coverageTemperature: positive
    .default(PAPER_REWARDS.coverageTemperature)
    .describe("tau: of the proposals' softmax"),

  maxPromptTokens: count.default(2048).describe("a case with a longer prompt is left out, and reported"),
  maxReplyTokens: count.default(256).describe("of a rollout; it grows with the reference unless N is fixed"),
  maxProposalTokens: count.default(128).describe("of a proposal; it grows likewise"),

  loraRank: count.default(64).describe("the adapter's rank"),
  loraScale: positive.default(128).describe("the adapter's scale (LoRA's alpha)"),
  loraDropout: weight.lt(1).default(0.05).describe("the adapter's dropout, in SFT only"),
  clip: positive.default(1).describe("the largest gradient norm"),

  microBatchTokens: count
    .optional()
    .describe("tokens in one pass; bounds memory (default: 384 on a CPU, else 2048)"),
  samplingTokens: count.default(MOST_OWN_TOKENS).describe("tokens in one batch of samples; bounds memory"),
  gradientCheckpointing: z
    .enum(["auto", "on", "off"])
    .default("auto")
    .describe("saves memory by computing each layer twice; auto is on except on a CPU"),
  checkpointSeconds: weight.default(120).describe("the time between checkpoints"),
  ...placementSchema.shape,
});

export type TrainSettings = z.output<typeof trainSettingsSchema>;

/** These may differ when a run resumes: they change how it is computed, not what. */
export const INCIDENTAL_SETTINGS: readonly string[] = [
  "microBatchTokens",
  "samplingTokens",
  "gradientCheckpointing",
  "checkpointSeconds",
  "device",
];
