import { type Case, patientKeyOf } from "../benchmark/case.ts";
import { splitCases } from "../benchmark/split.ts";
import { lexicalJudge } from "../judge/lexical.ts";
import { flowOf, scoreFlow } from "../score/score-reply.ts";
import { mean, unique } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import type { Example } from "./examples.ts";
import type { Learner } from "./learner.ts";

/** A smaller set has no cases to spare, and a twentieth of it would tell nothing. */
const USUAL = { share: 0.05, most: 200, leastCases: 500 };

export interface Validation {
  cases: number;
  accuracy: number;
  pccDtw?: number;
  faithful?: number;
}

/** The validation split or, with none, whole patients spread over the pathways. The seed plays no part, so that
 *  runs can be compared. */
export function heldOut(cases: readonly Case[], asked?: number): Set<Case> {
  const given = cases.filter(({ split }) => split === "validation");
  if (given.length > 0) return new Set(new Random("limit").shuffled(given).slice(0, asked ?? USUAL.most));
  const count =
    asked ?? (cases.length < USUAL.leastCases ? 0 : Math.min(USUAL.most, USUAL.share * cases.length));
  if (count === 0) return new Set();
  const patients = unique(cases.map(patientKeyOf)).length;
  if (count < cases.length && patients > 1) {
    const drawn = splitCases(cases, { splitBy: "patient", testShare: count / cases.length, seed: 0 });
    return new Set(cases.filter((_, index) => drawn[index]?.split === "test"));
  }
  throw new InputError({
    problem: `Holding out ${count} of ${cases.length} cases would leave no patient to train on.`,
    fix: "Lower --validation-cases.",
  });
}

/** Greedy replies, scored as `eval --judge lexical` scores them. */
export async function validate(learner: Learner, examples: readonly Example[]): Promise<Validation> {
  const rows = examples.map(({ prompt, maxReplyTokens }) => ({ prompt, maxTokens: maxReplyTokens, seed: 0 }));
  const replies = await learner.sample(rows, { temperature: 0, topP: 1 });
  const scores = await Promise.all(
    examples.map(({ clinicalCase }, index) =>
      scoreFlow(clinicalCase, flowOf(present(replies[index]), clinicalCase.options), lexicalJudge, {
        kind: "steps",
      }),
    ),
  );
  const guided = scores.flatMap(({ correct, pathway }) => (pathway ? { correct, ...pathway } : []));
  return {
    cases: scores.length,
    accuracy: mean(scores.map(({ correct }) => Number(correct))),
    ...(guided.length > 0 && {
      pccDtw: mean(guided.map(({ pccDtw }) => pccDtw)),
      faithful: mean(guided.map(({ correct, pcsLnds }) => Number(correct && pcsLnds === 1))),
    }),
  };
}
