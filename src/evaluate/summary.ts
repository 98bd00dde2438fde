import type { Case } from "../benchmark/case.ts";
import { letterOf } from "../flow/prompt.ts";
import { type Estimate, estimateMeans, type ResamplingUnit, resamplingUnit } from "../metrics/bootstrap.ts";
import { FORMS, type Form } from "../score/score-reply.ts";
import { groupBy, unique } from "../support/collections.ts";
import { type Measured, PUBLISHED_SCALES, type PublishedName } from "./measures.ts";
import { METRIC_NAMES, type MetricName } from "./metric-names.ts";

export type Metrics = Partial<Record<MetricName, Estimate>>;

export interface Summary {
  /** Means over the scored cases. One that does not apply is left out. */
  metrics: Metrics;
  /** Those of the metrics that are a published test's own, on its scale. */
  published?: Partial<Record<PublishedName, Estimate & { outOf: number; answer?: string }>>;
  resampled: ResamplingUnit;
  /** What always giving one outcome, or one letter, would score at best. */
  commonestAnswer?: { answer: string; accuracy: number };
  /** How many replies or dialogues ended in each form. */
  forms: Record<Form, number>;
  /** Scored cases that have no reference pathway, and so no pathway metrics. */
  withoutPathway: number;
}

export function summarize(rows: readonly Measured[]): Summary {
  const forms = FORMS.map((form) => [form, rows.filter(({ marks }) => marks.form === form).length]);
  const metrics = estimateMeans(rows, METRIC_NAMES);
  const withOutcome = rows.filter(({ marks }) => marks.exam === undefined);
  return {
    metrics,
    published: onPublishedScales(metrics, rows),
    resampled: resamplingUnit(rows),
    commonestAnswer: commonestAnswer(withOutcome.map(({ clinicalCase }) => clinicalCase)),
    forms: Object.fromEntries(forms),
    withoutPathway: withOutcome.filter(({ marks }) => marks.pathway === undefined).length,
  };
}

function onPublishedScales(metrics: Metrics, rows: readonly Measured[]): Summary["published"] {
  const commonest = rows.find(({ marks }) => marks.grades?.commonest)?.marks.grades?.commonest?.answer;
  const scaled = Object.entries(PUBLISHED_SCALES).flatMap(([name, outOf]) => {
    const estimate = metrics[name as PublishedName];
    if (estimate === undefined) return [];
    const answer = name === "commonestScore" ? commonest : undefined;
    return [
      [
        name,
        {
          value: estimate.value * outOf,
          interval: estimate.interval.map((end) => end * outOf),
          outOf,
          answer,
        },
      ],
    ];
  });
  return scaled.length > 0 ? Object.fromEntries(scaled) : undefined;
}

/** One model less another, on the cases that both were scored on. */
export interface Difference {
  model: string;
  baseline: string;
  cases: number;
  resampled: ResamplingUnit;
  metrics: Metrics;
}

type Named = readonly [model: string, rows: readonly Measured[]];

/** Each model against each one that was named before it. */
export function differences(models: ReadonlyMap<string, readonly Measured[]>): Difference[] {
  return [...models].flatMap((one, index) =>
    [...models].slice(0, index).map((other) => difference(one, other)),
  );
}

export function difference([model, rows]: Named, [baseline, others]: Named): Difference {
  const before = new Map(others.map(({ clinicalCase, values }) => [clinicalCase.id, values]));
  const paired = rows.flatMap((row) => {
    const other = before.get(row.clinicalCase.id);
    return other ? { ...row, values: less(row.values, other) } : [];
  });
  const metrics = estimateMeans(paired, METRIC_NAMES);
  return { model, baseline, cases: paired.length, resampled: resamplingUnit(paired), metrics };
}

function less(a: Measured["values"], b: Measured["values"]): Measured["values"] {
  return Object.fromEntries(
    METRIC_NAMES.map((name) => [
      name,
      a[name] === undefined || b[name] === undefined ? undefined : a[name] - b[name],
    ]),
  );
}

export function commonestAnswer(cases: readonly Case[]): Summary["commonestAnswer"] {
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
