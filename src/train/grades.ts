import { CallError } from "../model/model.ts";
import { mean } from "../support/collections.ts";
import { InputError, present, StoppedError } from "../support/errors.ts";
import type { Example } from "./examples.ts";
import { advantagesOf } from "./rewards.ts";
import type { Measures } from "./stage.ts";
import type { Grade, Graded, Group, Rollout } from "./strategy.ts";

/** A group, with the tokens that a strategy has no need of. */
export interface Played extends Group {
  example: Example;
  rollouts: readonly (Rollout & { tokens: number[] })[];
}

type GradedGroup = Played & Grade & Required<Pick<Grade, "advantages">>;

/** The groups that have a grade. A user's strategy gives these too, so their shape is checked. */
export function usableGrades(
  strategy: string,
  groups: readonly Played[],
  grades: readonly Graded[] = [],
): GradedGroup[] {
  const graded = groups.flatMap((group, index) => {
    const grade = grades[index];
    if (grade instanceof CallError) return [];
    if (grade && isSound(grade, group))
      return { ...group, ...grade, advantages: grade.advantages ?? advantagesOf(grade.rewards) };
    throw new InputError({
      problem: `The strategy ${strategy} gave no sound grade for the case ${group.clinicalCase.id}.`,
      fix: "Give each rollout a finite reward and, if any, one finite advantage or one for each of its tokens.",
    });
  });
  if (graded.length > 0) return graded;
  throw new StoppedError(`No case of this update could be graded. ${(grades[0] as CallError).message}`);
}

function isSound({ rewards, advantages = rewards }: Grade, { rollouts }: Played): boolean {
  return (
    [rewards, advantages].every(
      (list) => list?.length === rollouts.length && list.flat().every(Number.isFinite),
    ) && advantages.every((one, k) => typeof one === "number" || one.length === rollouts[k]?.tokens.length)
  );
}

export function measuresOf(graded: readonly GradedGroup[], asked: number): Measures {
  const meanOf = (values: readonly number[]): number | undefined =>
    values.length === 0 ? undefined : mean(values);
  const rollouts = graded.flatMap((group) => group.rollouts);
  const unequal = graded.filter(({ advantages }) => advantages.flat().some((advantage) => advantage !== 0));
  const shown = unequal[0] ?? present(graded[0]);
  return {
    reward: mean(graded.flatMap(({ rewards }) => rewards)),
    accuracy: mean(rollouts.map(({ correct }) => Number(correct))),
    processReward: meanOf(
      graded.flatMap(({ process = [] }) => process.filter((score) => score !== undefined)),
    ),
    unequalGroups: unequal.length,
    equalShare: 1 - unequal.length / graded.length,
    ungradedGroups: asked - graded.length,
    replyTokens: mean(rollouts.map(({ tokens }) => tokens.length)),
    withFlow: shown.process && mean(rollouts.map(({ flow }) => Number(flow.length > 0))),
    proposals: meanOf(graded.flatMap(({ proposals = [] }) => proposals.length || [])),
    sample: {
      id: shown.clinicalCase.id,
      rollouts: shown.rollouts.map(({ text }, k) => ({ text, reward: present(shown.rewards[k]) })),
      proposals: shown.proposals,
    },
  };
}
