import type { Case } from "../benchmark/case.ts";
import { type Exposure, type Overlap, overlapOf } from "../benchmark/exposure.ts";
import type { GuidelineSetting } from "../benchmark/guidelines.ts";
import type { Unfit } from "../benchmark/standing.ts";
import type { ModelSpec } from "../model/spec.ts";
import type { CallReport } from "../model/usage.ts";
import { type Diagnosis, diagnose } from "./diagnosis.ts";
import type { GateResult } from "./gates.ts";
import { type Measured, measure } from "./measures.ts";
import type { Plan } from "./plan.ts";
import type { Results } from "./results.ts";
import type { EvalSettings } from "./settings.ts";
import { type Difference, type Summary, summarize } from "./summary.ts";

export interface Evaluation {
  run: string;
  /** Whether every case has a score. If not, the same call again does the rest. */
  isComplete: boolean;
  /** Why the run stopped early. */
  stopped?: string;
  /** The cases of the benchmark, in any split, that review or an edit to a tree has ruled out. */
  unfit: Unfit;
  results: ModelResult[];
  differences: Difference[];
  gates: GateResult[];
  usage: CallReport;
}

/** What a score must be quoted with. */
export interface Conditions extends Pick<EvalSettings, "setting" | "protocol" | "options"> {
  judge: string;
  /** In a dialogue: a model, or "rule". */
  patient?: string;
  split: string;
}

export interface ModelResult extends Conditions, Summary {
  model: string;
  guideline: GuidelineSetting;
  /** All that were asked for: those `scored`, the `errors` and those `pending`. */
  cases: number;
  scored: number;
  /** Lost to a server, a patient or a judge. They are in no mean. */
  errors: number;
  /** Waiting for a batch, or not reached before the run stopped. */
  pending: number;
  firstError?: string;
  /** Results that an earlier command left in this run. */
  resumed: number;
  /** How much of these cases was in this adapter's own training or, for any other model, is in the train split. */
  seenInTraining?: Overlap & { by: "adapter" | "train split" };
  diagnosis: Diagnosis;
}

export function measuredOf({ tasks }: Plan, results: Results): Measured[] {
  return measure(
    tasks.flatMap(({ clinicalCase, key }) => {
      const marks = results.get(key)?.marks;
      return marks ? { clinicalCase, marks } : [];
    }),
  );
}

export function resultOf(
  { spec, guideline, tasks }: Plan,
  rows: readonly Measured[],
  { results, conditions, trainSplit }: { results: Results; conditions: Conditions; trainSplit?: Exposure },
): ModelResult {
  const errors = tasks.flatMap(({ key }) => results.get(key)?.error ?? []);
  const summary = summarize(rows);
  return {
    model: spec.name,
    ...conditions,
    guideline,
    cases: tasks.length,
    scored: rows.length,
    errors: errors.length,
    pending: tasks.length - rows.length - errors.length,
    firstError: errors[0],
    resumed: tasks.filter(({ key }) => results.earlier.has(key)).length,
    ...summary,
    seenInTraining: seenInTraining(
      spec,
      trainSplit,
      tasks.map(({ clinicalCase }) => clinicalCase),
    ),
    diagnosis: diagnose(rows, summary),
  };
}

function seenInTraining(
  spec: ModelSpec,
  trainSplit: Exposure | undefined,
  cases: readonly Case[],
): ModelResult["seenInTraining"] {
  if (spec.kind === "local" && spec.training)
    return { by: "adapter", ...overlapOf(cases, spec.training.exposure) };
  return trainSplit && { by: "train split", ...overlapOf(cases, trainSplit) };
}
