import type { BatchIntake, CallReport, ModelUsage } from "../model/usage.ts";
import { sum } from "../support/collections.ts";
import { counted, table } from "./output.ts";

/** A column is shown only if some model has something in it, unless it is marked as always wanted. */
const COLUMNS: readonly [label: string, countOf: (usage: ModelUsage) => number, isAlways?: true][] = [
  ["calls", ({ calls }) => calls, true],
  ["retries", ({ retries }) => retries],
  ["failed", ({ failures }) => failures],
  ["pending", ({ pending }) => pending],
  ["input tokens", ({ inputTokens }) => inputTokens, true],
  ["cached", ({ cachedTokens }) => cachedTokens],
  ["output tokens", ({ outputTokens }) => outputTokens, true],
];

export function usageLines(report: CallReport): string[] {
  const { isDryRun, models, batchIn } = report;
  if (models.length === 0) return [];
  const notes = [
    isDryRun &&
      "Dry run: nothing was sent. The figures are estimates, without hidden reasoning or cache discounts.",
    !isDryRun &&
      models.some(({ isEstimate }) => isEstimate) &&
      "~ marks estimates, where a model gave no counts.",
    ...models.flatMap((usage) => [reuseNote(usage), changeNote(usage)]),
    ...(batchIn ? intakeNotes(batchIn) : []),
    ...pendingNotes(report),
  ];
  return [...usageTable(models), ...notes.filter((note) => typeof note === "string")];
}

function usageTable(models: readonly ModelUsage[]): string[] {
  const columns = COLUMNS.filter(
    ([, countOf, isAlways]) => isAlways || models.some((usage) => countOf(usage) > 0),
  );
  const costs = models.flatMap(({ cost }) => cost ?? []);
  const rows = models.map((usage) => {
    const mark = usage.isEstimate ? "~" : "";
    const counts = columns.map(
      ([label, countOf]) => (label.endsWith("tokens") ? mark : "") + countOf(usage).toLocaleString("en"),
    );
    const cost = usage.cost === undefined ? "-" : mark + money(usage.cost);
    return [`${usage.role} ${usage.model}`, ...counts, ...(costs.length > 0 ? [cost] : [])];
  });
  const header = ["", ...columns.map(([label]) => label), ...(costs.length > 0 ? ["cost"] : [])];
  const total = costs.length > 1 ? [["total", ...columns.map(() => ""), money(sum(costs))]] : [];
  return table([header, ...rows, ...total]);
}

function money(amount: number): string {
  return amount.toLocaleString(
    "en",
    amount < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
  );
}

function reuseNote({ role, model, reused }: ModelUsage): string | undefined {
  const sources = [
    [reused.run, "an earlier command of this run"],
    [reused.cache, "the cache (--no-cache skips it)"],
    [reused.batch, "the batch"],
  ] as const;
  const parts = sources.flatMap(([count, source]) =>
    count > 0 ? `${counted(count, "reply", "replies")} came from ${source}` : [],
  );
  return parts.length > 0 ? `${role} ${model}: ${parts.join("; ")}.` : undefined;
}

function changeNote({ role, model, sentAs }: ModelUsage): string | undefined {
  const changes = Object.entries(sentAs).map(([name, sent]) =>
    sent === null ? `${name} was left out` : `${name} was sent as ${sent}`,
  );
  return changes.length > 0
    ? `${role} ${model} does not take every setting: ${changes.join("; ")}.`
    : undefined;
}

function intakeNotes({ rows, used, cutOff, failed, firstFailure, unknown }: BatchIntake): (string | false)[] {
  return [
    `Batch: ${used} of ${counted(rows, "row")} used${cutOff > 0 ? `, ${cutOff} of them cut off by the token limit` : ""}.`,
    failed > 0 && `${counted(failed, "row")} failed. The first: ${firstFailure}`,
    unknown > 0 &&
      `${counted(unknown, "row")} matched no request. The model, cases and settings must be those of the command that wrote the batch.`,
  ];
}

function pendingNotes({ models, batchOut }: CallReport): string[] {
  const pending = sum(models.map((usage) => usage.pending));
  if (pending === 0) return [];
  if (batchOut.length === 0) {
    return [
      `No answer yet for ${counted(pending, "request")}. Add --batch-out FILE for another batch, or leave out --batch-in to ask the model.`,
    ];
  }
  return [
    ...batchOut.map(
      ({ file, model, requests }) => `Wrote ${counted(requests, "request")} for ${model} to ${file}`,
    ),
    "Once they are answered, run this command again with --batch-in FILE.",
  ];
}
