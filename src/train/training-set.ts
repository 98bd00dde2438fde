import type { Case } from "../benchmark/case.ts";
import type { Mix } from "../benchmark/mix.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import { unique } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { type Example, exampleOf, fits } from "./examples.ts";
import type { TrainSettings } from "./settings.ts";

export function dataHashOf({ cases, guidelines }: Mix): string {
  return hashOf([cases, unique(guidelines.values())]);
}

/** The cases that fit, in the model's tokens, and the ids of the rest. */
export function tokenize(
  { cases, guidelines, placeOf }: Mix,
  heldOut: ReadonlySet<Case>,
  tokenizer: Tokenizer,
  settings: TrainSettings,
): { examples: Example[]; validation: Example[]; tooLong: string[] } {
  const all = cases.map((one) => exampleOf(one, guidelines.get(one), tokenizer, settings));
  const isFitting = (example: Example): boolean => fits(example, tokenizer, settings);
  const tooLong = all.filter((example) => !isFitting(example)).map(({ clinicalCase }) => clinicalCase.id);
  const isHeldOut = ({ clinicalCase }: Example): boolean => heldOut.has(clinicalCase);
  const taught = all.filter((example) => !isHeldOut(example) && example.clinicalCase.split !== "validation");
  const examples = taught.filter(isFitting);
  if (examples.length > 0) return { examples, validation: all.filter(isHeldOut).filter(isFitting), tooLong };

  const { clinicalCase, prompt } = present(taught[0]);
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
