import { z } from "zod";
import type { Engine } from "../engine/engine.ts";
import type { Calls } from "../model/calls.ts";
import type { OpenModel } from "../model/model.ts";
import type { CallSettings } from "../model/settings.ts";
import { type ModelSpec, parseModelSpec } from "../model/spec.ts";
import { InputError } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { functionJudge } from "./function.ts";
import type { Compare, Judge } from "./judge.ts";
import { lexicalJudge } from "./lexical.ts";
import { MODEL_JUDGE_VERSION, modelJudge } from "./model/model-judge.ts";

/** `local`, `lexical`, `bertscore`, any model string, or a function of the user's. */
export type JudgeInput = string | Compare | Judge;

const BUILT_IN = ["local", "lexical", "bertscore"] as const;

export type JudgeSpec =
  | { kind: (typeof BUILT_IN)[number]; name: string }
  | { kind: "model"; name: string; model: ModelSpec }
  | { kind: "function"; name: string; judge: Judge };

export function parseJudgeSpec(input: JudgeInput): JudgeSpec {
  if (typeof input !== "string") {
    const judge = functionJudge(input);
    return { kind: "function", name: judge.name, judge };
  }
  const kind = BUILT_IN.find((name) => name === input);
  if (kind) return { kind, name: kind };
  if (/[:?]/.test(input) || kindOf(input))
    return { kind: "model", name: input, model: parseModelSpec(input) };
  throw new InputError({
    problem: `"${input}" is not a judge.`,
    fix: `Use ${BUILT_IN.join(", ")}, or a model.`,
  });
}

export const judgeSettingsSchema = z.object({
  judgeRuns: z.int().min(1).max(100).default(1).describe("how many of a model judge's verdicts are averaged"),
  gamma: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe("the least score at which two steps match (default: the judge's)"),
});

type JudgeSettings = z.output<typeof judgeSettingsSchema> & Pick<CallSettings, "device" | "dryRun">;

export interface OpenJudge {
  judge: Judge;
  model?: OpenModel;
  /** All that decides its scores. */
  identity: unknown;
  canChange: boolean;
}

export async function openJudge(
  spec: JudgeSpec,
  settings: JudgeSettings,
  engine: Engine,
  calls: Calls,
): Promise<OpenJudge> {
  const { gamma, judgeRuns: runs } = settings;
  if (spec.kind === "model") {
    const model = await calls.open(spec.model, "judge");
    const identity = [model.identity, MODEL_JUDGE_VERSION, runs, gamma];
    return {
      judge: modelJudge(spec.name, model.ask, { runs, gamma }),
      model,
      identity,
      canChange: model.canChange,
    };
  }
  // A dry run counts calls to models, which no other judge makes.
  const judge = settings.dryRun ? lexicalJudge : await judgeOf(spec, settings, engine);
  return {
    judge: { ...judge, gamma: gamma ?? judge.gamma },
    identity: [spec.name, gamma ?? judge.gamma, judge.beta],
    canChange: spec.kind === "function",
  };
}

async function judgeOf(spec: JudgeSpec, { device }: JudgeSettings, engine: Engine): Promise<Judge> {
  if (spec.kind === "function") return spec.judge;
  if (spec.kind === "lexical") return lexicalJudge;
  if (spec.kind === "local") return (await import("./readers.ts")).openLocalJudge(engine, { device });
  // Its encoders open at their first texts, and by then the tested model has been paid.
  await engine.call("survey", {});
  return (await import("./bertscore.ts")).openBertScoreJudge(engine, { device });
}
