import type { Case } from "../../benchmark/case.ts";
import { mean } from "../../support/collections.ts";
import type { Language } from "../../support/language.ts";
import { wordMatcher } from "../matchers.ts";
import { stepsOfLines } from "../step-lines.ts";
import type { Rollout, Strategy } from "../strategy.ts";

/** CRPO counts ASCII alone, which would teach a model to answer a Chinese case in English. */
const EXPECTED: Readonly<Record<Language, RegExp>> = {
  en: /[\n -~]/,
  zh: /[\n -~\p{Script=Han}\u3000-\u303f\uff01-\uff5e“”]/u,
};

/** An adaptation of CRPO (Gu and others, arXiv 2512.00601): a reward by rule, with a flow for its analysis. */
export const crpo: Strategy = {
  name: "crpo",
  warmStart: "flow",
  paperWarmStart: "answer",
  grade: (groups) =>
    groups.map(({ clinicalCase, rollouts }) => ({
      rewards: rollouts.map(
        (rollout) =>
          10 * accuracyOf(clinicalCase, rollout) +
          formatOf(clinicalCase, rollout) +
          0.5 * consistencyOf(clinicalCase, rollout),
      ),
    })),
};

function accuracyOf({ options }: Case, { correct, answer, choice }: Rollout): number {
  const namesNoOption = options !== undefined && answer !== undefined && choice === undefined;
  return correct ? 1 : namesNoOption ? -0.5 : 0;
}

/** A flow and then an answer, with more if the answer refers back to the flow. A letter stands for its option. */
function formatOf({ options }: Case, { text, flow, answer, choice = -1 }: Rollout): number {
  const endsInFlow = stepsOfLines(text.trim(), flow).at(-1) !== undefined;
  if (flow.length === 0 || answer === undefined || endsInFlow) return 0;
  return wordMatcher.overlap([answer, options?.[choice] ?? ""], flow) > 0 ? 1.5 : 1;
}

function consistencyOf({ language }: Case, { text }: Rollout): number {
  return text === "" ? 0 : mean([...text].map((character) => Number(EXPECTED[language].test(character))));
}
