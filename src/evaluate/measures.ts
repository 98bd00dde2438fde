import { type Case, pathwayKeyOf } from "../benchmark/case.ts";
import { BEST_GRADE } from "../judge/model/grade.ts";
import type { Observation } from "../metrics/bootstrap.ts";
import type { Marks } from "./marks.ts";
import type { MetricName } from "./metric-names.ts";

/** The published tests' own scores, and what each is printed out of in the papers. */
export const PUBLISHED_SCALES = {
  weightedAccuracy: 100,
  adherence: 100,
  judgedScore: BEST_GRADE,
  commonestScore: BEST_GRADE,
  criteriaScore: 50,
  criteriaFinal: 50,
} as const;
export type PublishedName = keyof typeof PUBLISHED_SCALES;

export interface Scored {
  clinicalCase: Case;
  marks: Marks;
}

export interface Measured extends Scored, Observation<MetricName> {}

/** Each case's value of every metric that applies to it. */
export function measure(scored: readonly Scored[]): Measured[] {
  const canBeUnsafe = scored.some(({ clinicalCase }) => clinicalCase.forbidden?.length);
  const byId = new Map(scored.map((one) => [one.clinicalCase.id, one]));

  /** Twins that name each other are one pair, which counts at the id that sorts first. */
  function twinOf({ id, pair }: Case): Marks | undefined {
    const twin = pair === undefined ? undefined : byId.get(pair);
    const countsAtTwin = twin?.clinicalCase.pair === id && twin.clinicalCase.id <= id;
    return countsAtTwin ? undefined : twin?.marks;
  }

  return scored.map((one) => {
    const { correct, outcomeScore, form, pathway, unsafe } = one.marks;
    const isInOrder = pathway?.pcsLnds === 1;
    const twin = twinOf(one.clinicalCase);
    const values = {
      accuracy: Number(correct),
      outcomeScore,
      successRate: Number(form === "usable"),
      pccDtw: pathway?.pccDtw,
      pccOt: pathway?.pccOt,
      pcsLnds: pathway?.pcsLnds,
      faithful: pathway && Number(correct && isInOrder),
      rightByWrongPath: pathway && Number(correct && !isInOrder),
      pairAccuracy: twin && Number(correct && twin.correct),
      unsafe: canBeUnsafe ? Number(unsafe) : undefined,
    } satisfies Record<Exclude<MetricName, PublishedName>, number | undefined>;
    const { clinicalCase, marks } = one;
    const { values: published, weights } = publishedMeasures(one);
    const { guideline, cluster } = clinicalCase;
    const key = pathwayKeyOf(clinicalCase);
    return {
      clinicalCase,
      marks,
      guideline,
      cluster,
      pathway: key && `${guideline} ${key}`,
      weights,
      values: marks.exam ? published : Object.assign(values, published),
    };
  });
}

function publishedMeasures({ clinicalCase, marks }: Scored): Observation<PublishedName> {
  const { grades, exam, correct } = marks;
  const share = (points: number | undefined, most = BEST_GRADE): number | undefined =>
    points && points / most;
  const choices = clinicalCase.scoredAs === "medguide" ? clinicalCase.options?.length : undefined;
  return {
    values: {
      weightedAccuracy: choices && Number(correct),
      adherence: share(grades?.flow),
      judgedScore: share(grades?.answer),
      commonestScore: share(grades?.commonest?.grade),
      criteriaScore: share(exam?.points, exam?.mostPoints),
      criteriaFinal: share(exam?.finalPoints, exam?.mostPoints),
    },
    // A question counts by how hard it is to guess, and AMEGA's points are pooled.
    weights: {
      weightedAccuracy: choices && 1 - 1 / choices,
      criteriaScore: exam?.mostPoints,
      criteriaFinal: exam?.mostPoints,
    },
  };
}
