import { z } from "zod";
import { type Case, referencesOf } from "../../benchmark/case.ts";
import type { Model } from "../../model/model.ts";
import { mean } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { advantagesOf } from "../rewards.ts";
import { type Grade, type Group, orFailure, type Rollout, type Strategy } from "../strategy.ts";
import { askVerdict } from "./verdicts.ts";

const RUBRIC = `A model reasoned about a patient in steps, named S1, S2 and so on. Give each step two flags, each 0 or 1.

alignment: the step agrees with one of the reference flows.
contribution: the step helps to reach the right answer.

Filler, a repeat of an earlier step and talk about the task get 0 for both. Reply with one JSON object that has every step, as in {"S1": {"alignment": 1, "contribution": 0}}.`;

const flags = z.object({ alignment: z.literal([0, 1]), contribution: z.literal([0, 1]) });
const STEPS = { least: 4, most: 10 };

/** An adaptation of MRPO (Jung and others, arXiv 2606.31825): under a wrong answer, each step's tokens get
 *  their own advantage, and an early mistake costs more than a late one. */
export const mrpo: Strategy = {
  name: "mrpo",
  warmStart: "flow",
  paperWarmStart: "answer",
  needsJudge: true,
  grade: (groups, { judge }) => Promise.all(groups.map((group) => orFailure(gradeOf(group, judge)))),
};

async function gradeOf({ clinicalCase, rollouts }: Group, judge: Model): Promise<Grade> {
  const validity = await Promise.all(rollouts.map((rollout) => validityOf(clinicalCase, rollout, judge)));
  const process = validity.map((steps) => (steps.length === 0 ? 0 : mean(steps.map(Number))));
  const rewards = rollouts.map(
    ({ correct, flow }, k) => Number(correct) + present(process[k]) + lengthReward(flow.length),
  );
  const advantages = advantagesOf(rewards).map((advantage, k) => {
    const { correct, stepsOfTokens } = present(rollouts[k]);
    const ofSteps = correct ? [] : stepAdvantages(advantage, present(validity[k]));
    return stepsOfTokens().map((step = -1) => ofSteps[step] ?? advantage);
  });
  return { rewards, advantages, process };
}

/** Nothing is judged without a reference flow. */
async function validityOf(clinicalCase: Case, { flow }: Rollout, judge: Model): Promise<boolean[]> {
  const references = referencesOf(clinicalCase);
  if (flow.length === 0 || references.length === 0) return [];
  const ids = flow.map((_, index) => `S${index + 1}`);
  const texts = {
    Case: clinicalCase.vignette,
    Question: clinicalCase.question,
    "Right answer": clinicalCase.outcome,
    ...Object.fromEntries(
      references.map((steps, index) => [`Reference flow ${index + 1}`, steps.join(" → ")]),
    ),
    ...Object.fromEntries(ids.map((id, index) => [id, flow[index]])),
  };
  const verdict = await askVerdict(judge, RUBRIC, texts, z.record(z.enum(ids), flags));
  return ids.map((id) => verdict[id]?.alignment === 1 || verdict[id]?.contribution === 1);
}

function lengthReward(steps: number): number {
  return Math.min(0, steps / STEPS.least - 1, 1 - steps / STEPS.most);
}

export function stepAdvantages(advantage: number, validity: readonly boolean[]): number[] {
  return validity.map((isValid, step) => {
    const earliness = validity.length === 1 ? 1 : Math.exp(1 - step / (validity.length - 1));
    return Math.abs(advantage) * (isValid ? 1 : -Math.round(100 * earliness) / 100);
  });
}
