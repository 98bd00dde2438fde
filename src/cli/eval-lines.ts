import { unfitNote } from "../benchmark/standing.ts";
import type { Evaluation, ModelResult } from "../evaluate/evaluation.ts";
import type { GateResult } from "../evaluate/gates.ts";
import { PUBLISHED_SCALES, type PublishedName } from "../evaluate/measures.ts";
import { METRIC_NAMES, type MetricName } from "../evaluate/metric-names.ts";
import type { Difference } from "../evaluate/summary.ts";
import type { Estimate } from "../metrics/bootstrap.ts";
import { unique } from "../support/collections.ts";
import { diagnosisSections } from "./diagnosis-lines.ts";
import { estimateText, metricLabel } from "./metric-text.ts";
import { counted, paragraphs, reportLines, table } from "./output.ts";
import { usageLines } from "./usage-lines.ts";

export function evaluationLines({
  run,
  unfit,
  results,
  differences,
  gates,
  usage,
  report,
}: Evaluation & { report?: string }): string[] {
  if (usage.isDryRun) return usageLines(usage);
  const scored = results.filter((result) => result.scored > 0);
  return paragraphs([
    table(scoreRows(results)),
    ...differences.map(differenceLines),
    ...scored.flatMap(diagnosisSections),
    usageLines(usage),
    [
      ...unique(results.flatMap(notesOf)),
      ...[unfitNote(unfit) ?? []].flat(),
      `Saved in ${run}`,
      ...reportLines(report),
    ],
    gates.map(gateLine),
  ]);
}

function scoreRows(results: readonly ModelResult[]): string[][] {
  /** A row that no model has a cell in is left out. */
  const row = (label: string, cell: (result: ModelResult) => string | undefined): string[][] =>
    results.some((result) => cell(result) !== undefined)
      ? [[label, ...results.map((result) => cell(result) ?? "-")]]
      : [];
  const metricRow = (name: MetricName): string[][] => [
    ...row(metricLabel(name), ({ metrics }) => metrics[name] && estimateText(metrics[name])),
    ...row(`  out of ${PUBLISHED_SCALES[name as PublishedName]}`, ({ published }) =>
      publishedText(published?.[name as PublishedName]),
    ),
  ];
  const countRow = (label: string, count: (result: ModelResult) => number): string[][] =>
    results.some(count) ? row(label, (result) => `${count(result)}`) : [];
  const [accuracy = [], ...others] = METRIC_NAMES.map(metricRow);
  return [
    row("", ({ model }) => model),
    row("guideline", ({ guideline }) => guideline),
    row("cases scored", ({ cases, scored }) => `${scored} of ${cases}`),
    countRow("  failed", ({ errors }) => errors),
    countRow("  pending", ({ pending }) => pending),
    accuracy,
    row("  commonest answer", ({ commonestAnswer }) => commonestAnswer?.accuracy.toFixed(3)),
    ...others,
    countRow("unparsed: no answer found", ({ forms }) => forms.unparsed),
    countRow("no steps", ({ forms }) => forms.noSteps),
    countRow("cut off", ({ forms }) => forms.cutOff),
    countRow("at the turn limit", ({ forms }) => forms.turnLimit),
  ].flat();
}

function publishedText(estimate: Estimate | undefined): string | undefined {
  return (
    estimate && `${estimate.value.toFixed(2)} [${estimate.interval.map((end) => end.toFixed(1)).join(", ")}]`
  );
}

function differenceLines({ model, baseline, cases, metrics }: Difference): string[] {
  if (cases === 0) return [];
  const published = (Object.keys(PUBLISHED_SCALES) as PublishedName[]).filter(
    (name) => name !== "commonestScore",
  );
  const rows = (["accuracy", "outcomeScore", "pccDtw", "faithful", "unsafe", ...published] as const).flatMap(
    (name) => {
      const estimate = metrics[name];
      if (estimate === undefined) return [];
      const [low, high] = estimate.interval;
      return [
        [
          `  ${metricLabel(name)}`,
          estimateText(estimate, { isSigned: true }),
          low <= 0 && high >= 0 ? "could be chance" : "",
        ],
      ];
    },
  );
  return [`${model} less ${baseline}, paired on ${counted(cases, "case")}:`, ...table(rows)];
}

function gateLine({ gate, model, passed, value }: GateResult): string {
  const found =
    value === undefined ? "has no such score on all the cases" : `has ${Number(value.toFixed(6))}`;
  return `${passed ? "Passed" : "FAILED"}: ${gate} (${model} ${found})`;
}

function notesOf(result: ModelResult): string[] {
  const { model, errors, pending, resumed, forms, withoutPathway, seenInTraining: seen } = result;
  const conditions = Object.entries({
    Setting: result.setting,
    Protocol: result.protocol,
    Options: result.options === "hide" ? "hidden" : undefined,
    Patient: result.patient,
    Split: result.split,
    Judge: result.judge,
    Intervals: `95%, by resampling ${result.resampled}s`,
  }).flatMap(([name, value]) => (value ? `${name}: ${value}.` : []));
  const constant = result.published?.commonestScore?.answer;
  const where = seen?.by === "adapter" ? `${model} was trained on` : "The train split holds";
  return [
    conditions.join(" "),
    seen &&
      `${where} ${seen.pathwaysSeen} of these ${counted(seen.pathways, "pathway")}, and ${seen.patientsSeen} of these patients.`,
    constant && `commonestScore is the judged score of always answering "${constant.slice(0, 80)}".`,
    withoutPathway > 0 &&
      `Pathway metrics leave out ${counted(withoutPathway, "case")} with no reference pathway.`,
    forms.cutOff > 0 && "Replies that were cut off hit the token limit; --max-tokens raises it.",
    resumed > 0 && `${model}: ${counted(resumed, "result")} came from an earlier command.`,
    errors + pending > 0 &&
      "Incomplete: no mean counts a failed or pending case. Run the command again to do the rest.",
    errors > 0 && `${model}: ${counted(errors, "case")} failed. The first: ${result.firstError}`,
  ].filter((note) => typeof note === "string");
}
