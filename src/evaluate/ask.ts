import { z } from "zod";
import { MOST_OPTIONS } from "../benchmark/case.ts";
import { Engine } from "../engine/engine.ts";
import { placementSchema } from "../engine/verbs.ts";
import { policyPrompt } from "../flow/prompt.ts";
import { readGuideline } from "../guideline/read.ts";
import { openModel } from "../model/open.ts";
import { parseModelSpec } from "../model/spec.ts";
import { visibleText } from "../model/visible-text.ts";
import { flowOf } from "../score/score-reply.ts";
import { InputError } from "../support/errors.ts";
import { languageOf } from "../support/language.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { parseOptions, text } from "../support/schema.ts";
import { decodingSchema } from "./settings.ts";

export const askSettingsSchema = z.strictObject({
  question: text.optional().describe("what is asked about the patient (default: the next step)"),
  option: z.array(text).min(2).max(MOST_OPTIONS).optional().describe("a choice to offer; repeat it for each"),
  guideline: text.optional().describe("a guideline's file, to put in the prompt"),
  ...decodingSchema.shape,
  ...placementSchema.shape,
});

export interface AskOptions extends z.input<typeof askSettingsSchema> {
  model: string;
  vignette: string;
  onProgress?: OnProgress;
}

export interface Answer {
  model: string;
  flow: string[];
  /** The chosen option, or else the model's own words. Absent if the reply holds no answer. */
  answer?: string;
  reply: string;
  isFinished: boolean;
}

/** Puts one patient to a model, with the prompt of evaluation and training. Nothing is saved. */
export async function ask({
  model: name,
  vignette,
  onProgress = ignoreProgress,
  ...options
}: AskOptions): Promise<Answer> {
  const {
    question,
    option: choices,
    guideline,
    maxTokens,
    temperature,
    ...placement
  } = parseOptions(askSettingsSchema, options);
  if (vignette.trim() === "")
    throw new InputError({ problem: "The patient's story is empty.", fix: "Give it in quotes." });
  const spec = parseModelSpec(name);
  const trainedWith = (spec.kind === "local" && spec.training?.guideline) || "none";
  if (trainedWith !== "none" && guideline === undefined) {
    throw new InputError({
      problem: `${name} was trained with the ${trainedWith} guideline in its prompt.`,
      fix: "Give that text with --guideline FILE.",
    });
  }
  const presentation = { vignette, question, options: choices, language: languageOf(vignette) };
  const content = policyPrompt(presentation, guideline && readGuideline(guideline));
  const request = { messages: [{ role: "user", content } as const], maxTokens, temperature };

  await using engine = new Engine(onProgress);
  await using model = await openModel(spec, engine, placement);
  const problem = model.misfit?.(request);
  if (problem) throw new InputError({ file: guideline, problem, fix: "Give a shorter text." });
  const reply = await model.ask(request);
  const { steps, answer, choice } = flowOf(reply, choices);
  return {
    model: name,
    flow: steps,
    answer: choices?.[choice ?? -1] ?? answer,
    reply: visibleText(reply.text),
    isFinished: reply.isFinished,
  };
}
