import { type Mix, readMix } from "../benchmark/mix.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import { InputError, present } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import { type Example, exampleOf, fits } from "./examples.ts";
import type { TrainSettings } from "./settings.ts";

export type TrainingSet = Mix;

export function readTrainingSet(
  paths: string | readonly string[],
  { guideline }: TrainSettings,
  onProgress?: OnProgress,
): Promise<TrainingSet> {
  return readMix(paths, guideline, onProgress);
}

/** The cases that fit, in the model's tokens, and the ids of the rest. */
export function tokenize(
  { cases, guidelines, placeOf }: TrainingSet,
  tokenizer: Tokenizer,
  settings: TrainSettings,
): { examples: Example[]; tooLong: string[] } {
  const all = cases.map((one) => exampleOf(one, guidelines.get(one), tokenizer, settings));
  const isFitting = (example: Example): boolean => fits(example, tokenizer, settings);
  const tooLong = all.filter((example) => !isFitting(example)).map(({ clinicalCase }) => clinicalCase.id);
  if (tooLong.length < all.length) return { examples: all.filter(isFitting), tooLong };

  const { clinicalCase, prompt } = present(all[0]);
  const isOverSetting = prompt.length > settings.maxPromptTokens;
  const limit = isOverSetting
    ? `the limit is ${settings.maxPromptTokens}`
    : `the model takes ${tokenizer.contextTokens} with its reply`;
  const remedy = isOverSetting ? "Raise --max-prompt-tokens" : "Use a model with a longer context";
  throw new InputError({
    ...placeOf(clinicalCase),
    problem: `No case fits. This one's prompt has ${prompt.length} tokens, and ${limit}.`,
    fix: `${remedy}${settings.guideline === "none" ? "" : ", or show less with --guideline cited or none"}.`,
  });
}
