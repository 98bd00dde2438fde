import { type Case, pathwayKeyOf } from "../benchmark/case.ts";
import { letterOf } from "../flow/prompt.ts";
import {
  type Estimate,
  estimateMean,
  type Origin,
  type ResamplingUnit,
  resamplingUnit,
} from "../metrics/bootstrap.ts";
import type { Deviations } from "../metrics/matching.ts";
import type { Form, Score } from "../score/score-reply.ts";
import { groupBy, mean, unique } from "../support/collections.ts";

export interface Scored {
  clinicalCase: Case;
  score: Score;
}

const isInOrder = ({ pathway }: Score): boolean | undefined => pathway && pathway.pcsLnds === 1;

/** Each metric's value for one case, where it applies. */
const METRICS = {
  accuracy: ({ correct }) => correct,
  outcomeScore: ({ outcomeScore }) => outcomeScore,
  successRate: ({ form }) => form === "usable",
  pccDtw: ({ pathway }) => pathway?.pccDtw,
  pccOt: ({ pathway }) => pathway?.pccOt,
  pcsLnds: ({ pathway }) => pathway?.pcsLnds,
  faithful: (score) => isInOrder(score) && score.correct,
  rightByWrongPath: (score) => score.pathway && score.correct && !isInOrder(score),
  unsafe: ({ unsafe }) => unsafe,
} satisfies Record<string, (score: Score) => number | boolean | undefined>;

export type MetricName = keyof typeof METRICS;

export interface Summary {
  /** Means over the scored cases. One that does not apply is left out. */
  metrics: Partial<Record<MetricName, Estimate>>;
  resampled: ResamplingUnit;
  /** What always giving one outcome, or one letter, would score at best. */
  commonestAnswer?: { answer: string; accuracy: number };
  /** For each case with a pathway, on average. */
  deviations?: Deviations;
  /** How many replies ended in each form. */
  forms: Record<Form, number>;
  /** Scored cases that have no reference pathway, and so no pathway metrics. */
  withoutPathway: number;
}

function originOf(clinicalCase: Case): Origin {
  const pathway = pathwayKeyOf(clinicalCase);
  return { guideline: clinicalCase.guideline, pathway: pathway && `${clinicalCase.guideline} ${pathway}` };
}

export function summarize(scored: readonly Scored[]): Summary {
  const rows = scored.map(({ clinicalCase, score }) => ({ ...originOf(clinicalCase), score }));
  const resampled = resamplingUnit(rows);
  const canBeUnsafe = scored.some(({ clinicalCase }) => clinicalCase.forbidden?.length);
  const metrics = Object.entries(METRICS).flatMap(([name, valueFor]) => {
    const observations = rows.flatMap(({ score, ...origin }) => {
      const value = valueFor(score);
      return value === undefined ? [] : { ...origin, value: Number(value) };
    });
    return observations.length === 0 || (name === "unsafe" && !canBeUnsafe)
      ? []
      : [[name, estimateMean(observations, resampled)]];
  });

  const deviations = scored.flatMap(({ score }) => score.pathway?.deviations ?? []);
  const average = (kind: keyof Deviations): number => mean(deviations.map((one) => one[kind]));
  const count = (form: Form): number => scored.filter(({ score }) => score.form === form).length;
  return {
    metrics: Object.fromEntries(metrics),
    resampled,
    commonestAnswer: commonestAnswer(scored.map(({ clinicalCase }) => clinicalCase)),
    deviations:
      deviations.length === 0
        ? undefined
        : {
            omission: average("omission"),
            skipping: average("skipping"),
            reversal: average("reversal"),
            redundancy: average("redundancy"),
          },
    forms: {
      usable: count("usable"),
      noSteps: count("noSteps"),
      unparsed: count("unparsed"),
      cutOff: count("cutOff"),
    },
    withoutPathway: scored.length - deviations.length,
  };
}

function commonestAnswer(cases: readonly Case[]): Summary["commonestAnswer"] {
  const rightAnswers = cases.flatMap(({ outcome, acceptable = [], options = [] }) => {
    const right = [outcome, ...acceptable];
    return unique([
      ...right,
      ...options.flatMap((option, index) => (right.includes(option) ? letterOf(index) : [])),
    ]);
  });
  const [best] = [...groupBy(rightAnswers, (answer) => answer)].sort(([, a], [, b]) => b.length - a.length);
  return best && { answer: best[0], accuracy: best[1].length / cases.length };
}
