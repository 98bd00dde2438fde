import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { type MadeCases, makeCases } from "../build/make-cases.ts";
import { placementSchema } from "../engine/verbs.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import type { Evaluation } from "../evaluate/evaluation.ts";
import { parseModelSpec } from "../model/spec.ts";
import { REPORT_FILE } from "../report/report.ts";
import { StoppedError } from "../support/errors.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { flagOf, parseOptions, text } from "../support/schema.ts";
import { type TrainOptions, type TrainResult, train } from "../train/train.ts";
import { reportAfter } from "./report-after.ts";

const TREE = fileURLToPath(new URL("../../examples/sore-throat.yaml", import.meta.url));
const CASES = { perPath: 39, testShare: 1 / 3 };

const TRAINING = { preset: "small", sftSteps: 200, steps: 3, batchSize: 4 } satisfies Partial<TrainOptions>;

/** All three rows are asked and judged alike. The longest reference reply has about 60 tokens. */
const EVALUATION = { guideline: "none", judge: "lexical", maxTokens: 80, cache: false } as const;

export const demoSettingsSchema = z.strictObject({
  out: text.default(join("runs", "demo")).meta({ title: "folder", description: "where everything goes" }),
  model: text
    .default("hf:HuggingFaceTB/SmolLM2-135M-Instruct")
    .meta({ title: "model", description: "the model to train" }),
  steps: z.int().min(1).optional().describe("the most updates in each stage, for a quicker look"),
  limit: z.int().min(1).optional().describe("evaluate on only this many test cases"),
  ...placementSchema.shape,
  precision: placementSchema.shape.precision.unwrap().default("fastest").describe("of the model"),
});

export interface DemoOptions extends z.input<typeof demoSettingsSchema> {
  onProgress?: OnProgress;
}

export interface Demo extends Evaluation {
  cases: MadeCases;
  /** The flags of `train` that differ from its defaults. */
  chosen: string;
  training: TrainResult;
  report?: string;
}

/** The whole loop on an example guideline. Its `results` are the base model's, SFT's and GUIDER's. */
export async function demo({ onProgress = ignoreProgress, ...options }: DemoOptions = {}): Promise<Demo> {
  const { out, model, steps, limit, ...placement } = parseOptions(demoSettingsSchema, options);
  parseModelSpec(model);
  const say = (message: string): void => onProgress({ kind: "status", message });
  const benchmark = join(out, "benchmark");

  async function evaluated(models: string[]): Promise<Evaluation> {
    const run = join(out, "eval");
    const evaluation = await evaluate({
      benchmark,
      models,
      out: run,
      limit,
      ...EVALUATION,
      ...placement,
      onProgress,
    });
    if (evaluation.isComplete) return evaluation;
    throw new StoppedError(
      evaluation.stopped ?? evaluation.results.find(({ errors }) => errors > 0)?.firstError,
    );
  }

  const cases = makeCases({ trees: [TREE], out: benchmark, ...CASES });
  say(
    `[1/4] Made ${cases.cases} cases from an example guideline on sore throat, and set ${cases.test} aside.`,
  );

  say(`[2/4] Evaluating ${model} on the cases set aside.`);
  await evaluated([model]);

  const settings = { ...TRAINING, ...(steps && { steps, sftSteps: steps }) };
  const chosen = Object.entries(settings)
    .map(([name, value]) => `${flagOf(name)} ${value}`)
    .join(" ");
  say(`[3/4] Training on the other ${cases.train}, by SFT and then GUIDER, with ${chosen}`);
  const training = await train({
    benchmark,
    model,
    out: join(out, "train"),
    ...settings,
    ...placement,
    onProgress,
  });

  say("[4/4] Evaluating again, after each stage.");
  const evaluation = await evaluated([model, ...training.stages.map(({ adapter }) => adapter)]);
  const report = reportAfter(
    { runs: [evaluation.run, training.run], out: join(out, REPORT_FILE) },
    onProgress,
  );
  return { ...evaluation, cases, chosen, training, report };
}
