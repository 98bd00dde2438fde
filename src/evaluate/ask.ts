import { z } from "zod";
import { MOST_OPTIONS } from "../benchmark/case.ts";
import { Engine } from "../engine/engine.ts";
import { readGuideline } from "../guideline/read.ts";
import { Calls } from "../model/calls.ts";
import { CallError, type ModelFunction, PendingError } from "../model/model.ts";
import { callSettingsSchema } from "../model/settings.ts";
import { parseModelSpec } from "../model/spec.ts";
import type { CallReport } from "../model/usage.ts";
import { flowOf } from "../score/score-reply.ts";
import { InputError, StoppedError } from "../support/errors.ts";
import { garblingOf } from "../support/garbled.ts";
import { languageOf } from "../support/language.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { parseOptions, prose, text } from "../support/schema.ts";
import { decodingSchema } from "./settings.ts";
import { singleRequest } from "./single-turn.ts";

export const askSettingsSchema = z.strictObject({
  question: prose.optional().describe("what is asked about the patient (default: the next step)"),
  option: z
    .array(prose)
    .min(2)
    .max(MOST_OPTIONS)
    .optional()
    .describe("a choice to offer; repeat it for each"),
  guideline: text.optional().meta({ title: "file", description: "a guideline to put in the prompt" }),
  ...decodingSchema.shape,
  ...callSettingsSchema.shape,
});

export interface AskOptions extends z.input<typeof askSettingsSchema> {
  model: string | ModelFunction;
  vignette: string;
  onProgress?: OnProgress;
}

export interface Answer {
  model: string;
  flow: string[];
  /** The chosen option, or else the model's own words. Absent if the reply holds no answer. */
  answer?: string;
  /** Absent after a dry run, and while the request waits for a batch. */
  reply?: string;
  isFinished: boolean;
  usage: CallReport;
}

/** Puts one patient to a model, with the prompt of evaluation and training. */
export async function ask({
  model: input,
  vignette,
  onProgress = ignoreProgress,
  ...options
}: AskOptions): Promise<Answer> {
  const settings = parseOptions(askSettingsSchema, options);
  const { question, option: choices, guideline, maxTokens, temperature } = settings;
  if (vignette.trim() === "")
    throw new InputError({ problem: "The patient's story is empty.", fix: "Give it in quotes." });
  const garbling = garblingOf(vignette);
  if (garbling)
    throw new InputError({
      problem: `The patient's story ${garbling}.`,
      fix: "Set the terminal's encoding to UTF-8, and type it again.",
    });
  const spec = parseModelSpec(input);
  const trainedWith = (spec.kind === "local" && spec.training?.guideline) || "none";
  if (trainedWith !== "none" && guideline === undefined) {
    throw new InputError({
      problem: `${spec.name} was trained with the ${trainedWith} guideline in its prompt.`,
      fix: "Give that text with --guideline FILE.",
    });
  }
  const presentation = { vignette, question, options: choices, language: languageOf(vignette) };
  const request = singleRequest(presentation, guideline && readGuideline(guideline), {
    maxTokens,
    temperature,
  });

  await using engine = new Engine(onProgress);
  await using calls = new Calls(settings, { engine, onProgress });
  const model = await calls.open(spec, "model");
  const problem = model.misfit?.(request);
  if (problem) throw new InputError({ file: guideline, problem, fix: "Give a shorter text." });
  const reply = await model.ask(request).catch((error) => {
    if (error instanceof PendingError) return undefined;
    // With one request, its failure is the command's.
    throw error instanceof CallError ? new StoppedError(error.message) : error;
  });
  const flow = reply && flowOf(reply, choices);
  return {
    model: spec.name,
    flow: flow?.steps ?? [],
    answer: choices?.[flow?.choice ?? -1] ?? flow?.answer,
    reply: reply?.text,
    isFinished: reply?.isFinished ?? false,
    usage: calls.finish(),
  };
}
