import type { Evaluation, ModelResult } from "../evaluate/evaluate.ts";
import type { MetricName } from "../evaluate/summary.ts";
import type { Estimate } from "../metrics/bootstrap.ts";
import { unique } from "../support/collections.ts";
import { counted, table } from "./output.ts";

export const METRIC_LABELS: Readonly<Record<MetricName, string>> = {
  accuracy: "accuracy ↑",
  outcomeScore: "outcomeScore ↑",
  successRate: "successRate ↑",
  pccDtw: "pccDtw ↓",
  pccOt: "pccOt ↓",
  pcsLnds: "pcsLnds ↑",
  faithful: "faithful ↑",
  rightByWrongPath: "rightByWrongPath ↓",
  unsafe: "unsafe ↓",
};

export function estimateText(estimate: Estimate | undefined): string {
  if (estimate === undefined) return "-";
  return `${estimate.value.toFixed(3)} [${estimate.interval.map((end) => end.toFixed(2)).join(", ")}]`;
}

export function evaluationLines({ run, results }: Evaluation): string[] {
  const row = (label: string, cell: (result: ModelResult) => string | undefined): string[][] =>
    results.some((result) => cell(result) !== undefined)
      ? [[label, ...results.map((result) => cell(result) ?? "-")]]
      : [];
  const metricRow = (name: MetricName): string[][] =>
    row(METRIC_LABELS[name], ({ metrics }) => metrics[name] && estimateText(metrics[name]));
  const [accuracy, ...others] = (Object.keys(METRIC_LABELS) as MetricName[]).map(metricRow);
  const rows = [
    row("", ({ model }) => model),
    row("guideline", ({ guideline }) => guideline),
    row("cases scored", ({ cases, errors }) => `${cases - errors} of ${cases}`),
    accuracy ?? [],
    row("  commonest answer", ({ commonestAnswer }) => commonestAnswer?.accuracy.toFixed(3)),
    ...others,
    row("no answer found", ({ forms }) => `${forms.unparsed}`),
    row("no steps", ({ forms }) => `${forms.noSteps}`),
    row("cut off", ({ forms }) => `${forms.cutOff}`),
  ];
  return [...table(rows.flat()), "", ...unique(results.flatMap(notesOf)), `Saved in ${run}`];
}

export function notesOf(result: ModelResult): string[] {
  const {
    model,
    split,
    judge,
    resampled,
    errors,
    firstError,
    reused,
    forms,
    withoutPathway,
    seenInTraining: seen,
  } = result;
  const where = seen?.by === "adapter" ? `${model} was trained on` : "The train split holds";
  return [
    `Split: ${split}. Judge: ${judge}. Intervals: 95%, by resampling ${resampled}s.`,
    seen &&
      `${where} ${seen.pathwaysSeen} of these ${counted(seen.pathways, "pathway")}, and ${seen.patientsSeen} of these patients.`,
    withoutPathway > 0 &&
      `Pathway metrics leave out ${counted(withoutPathway, "case")} with no reference pathway.`,
    forms.cutOff > 0 && "Replies that were cut off hit the token limit; --max-tokens raises it.",
    reused > 0 &&
      `${model}: ${counted(reused, "reply", "replies")} came from an earlier command, and the model was not asked for them again.`,
    errors > 0 &&
      `Incomplete: ${counted(errors, "case")} failed, and no mean counts them. Run the command again to retry. The first: ${firstError}`,
  ].filter((note) => typeof note === "string");
}
