import { z } from "zod";
import type { Case } from "../../benchmark/case.ts";
import type { Model } from "../../model/model.ts";
import { mean, sum } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { advantagesOf } from "../rewards.ts";
import { type Grade, type Group, orFailure, type Rollout, type Strategy } from "../strategy.ts";
import { askVerdict } from "./verdicts.ts";

const RUBRIC = `Score how a model reasoned about a patient. Do not score whether its answer is right.

question (0 or 1): it states the central clinical question.
finding (0 or 1): it names the finding that decides the case.
focus (0, 1 or 2): it narrows the problem to a question that can be answered; 1 if only in part.
uncertainty (0 or 1): it says what is uncertain.
patience (0 or 1): it does not conclude before it has checked what matters.
tradeOff (0 or 1): it names a trade-off between options.

Give -1 where a criterion cannot apply to this case. Reply with one JSON object that has all six scores, under these names.`;

const [upToOne, upToTwo] = [z.literal([-1, 0, 1]), z.literal([-1, 0, 1, 2])];
const scores = z.object({
  question: upToOne,
  finding: upToOne,
  focus: upToTwo,
  uncertainty: upToOne,
  patience: upToOne,
  tradeOff: upToOne,
});

const RUBRIC_WEIGHT = 0.05;
const EPSILON = 1e-6;

/** An adaptation of FaithMed (Zhang and others, arXiv 2607.01440) to one turn with no search, which leaves
 *  its Ask and Assess criteria. */
export const faithmed: Strategy = {
  name: "faithmed",
  warmStart: "flow",
  paperWarmStart: "answer",
  needsJudge: true,
  grade: (groups, { judge }) => Promise.all(groups.map((group) => orFailure(gradeOf(group, judge)))),
};

async function gradeOf({ clinicalCase, rollouts }: Group, judge: Model): Promise<Grade> {
  const outcomes = rollouts.map(({ correct }) => Number(correct));
  const process = await Promise.all(rollouts.map((rollout) => rubricScore(clinicalCase, rollout, judge)));
  const weighted = (first: number[], second: number[]): number[] =>
    first.map((value, k) => value + RUBRIC_WEIGHT * present(second[k]));
  return {
    rewards: weighted(outcomes, process),
    // Standardised once, as a sum, the rubric would count twenty times over wherever the answers tie.
    advantages: weighted(advantagesOf(outcomes, EPSILON), advantagesOf(process, EPSILON)),
    process,
  };
}

async function rubricScore(
  { vignette, question, options }: Case,
  { text }: Rollout,
  judge: Model,
): Promise<number> {
  const texts = { Case: vignette, Question: question, Options: options?.join(" | "), Reply: text };
  const verdict = await askVerdict(judge, RUBRIC, texts, scores);
  const ask = [verdict.question, verdict.finding, verdict.focus / 2];
  const assess = [verdict.uncertainty, verdict.patience, verdict.tradeOff];
  const scored = [ask, assess].map((criteria) => criteria.filter((score) => score >= 0));
  return sum(scored.map((criteria) => (criteria.length === 0 ? 0 : mean(criteria))));
}
