import { writeDelimited } from "../../benchmark/delimited.ts";
import { IS_HIGHER_BETTER } from "../../evaluate/metric-names.ts";
import { pipeTable } from "../../guideline/markdown.ts";
import { unique } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import type { Column, Entry, Table } from "./table.ts";

export function markdownOf(table: Table): string {
  const { title, columns, rows, notes, against } = table;
  function lines(textOf: (entry: Entry, digits: number) => string): string[][] {
    const figures = [
      columns.map(
        ({ benchmark, metric }) => `${benchmark} ${metric} ${IS_HIGHER_BETTER[metric] ? "↑" : "↓"}`,
      ),
      ...rows.map(({ entries }) =>
        entries.map((entry, column) => textOf(entry, digitsOf(present(columns[column])))),
      ),
    ];
    return labelled(table, figures);
  }
  const differences =
    against === undefined
      ? []
      : [
          `Each row less ${labelsOf(table)[against + 1]?.filter(Boolean).join(", ")}, paired, with 95% intervals:`,
          pipeTable(lines(differenceText).toSpliced(against + 1, 1)),
        ];
  const parts = [title ? `# ${title}` : [], pipeTable(lines(meanText)), differences, notes.join("\n") || []];
  return `${parts.flat().join("\n\n")}\n`;
}

export function csvOf(table: Table): string {
  const parts = ["mean", "sd", "n", ...(table.against === undefined ? [] : ["difference", "low", "high"])];
  const figures = [
    table.columns.flatMap(({ benchmark, metric }) => parts.map((part) => `${benchmark} ${metric} ${part}`)),
    ...table.rows.map(({ entries }) =>
      entries.flatMap(({ mean, deviation, values, difference }) => {
        const [low, high] = difference?.interval ?? [];
        return [mean, deviation, values.length, difference?.value, low, high].slice(0, parts.length);
      }),
    ),
  ];
  return writeDelimited(labelled<string | number | undefined>(table, figures), ",");
}

/** The columns that say which row is which. */
function labelsOf({ rows }: Table): string[][] {
  const names = unique(rows.flatMap(({ settings }) => Object.keys(settings)));
  return [
    ["model", "strategy", ...names],
    ...rows.map(({ model, strategy, settings }) => [
      model,
      strategy,
      ...names.map((name) => String((settings as Record<string, unknown>)[name] ?? "")),
    ]),
  ];
}

function labelled<Figure>(table: Table, figures: readonly Figure[][]): (string | Figure)[][] {
  return labelsOf(table).map((labels, line) => [...labels, ...(figures[line] ?? [])]);
}

function digitsOf({ outOf }: Column): number {
  return outOf === 1 ? 3 : outOf < 10 ? 2 : 1;
}

function meanText({ values, expected, mean, deviation }: Entry, digits: number): string {
  if (mean === undefined) return "-";
  const spread = deviation === undefined ? "" : ` ± ${deviation.toFixed(digits)}`;
  return mean.toFixed(digits) + spread + shortfall(values.length, expected);
}

function differenceText({ difference }: Entry, digits: number): string {
  if (difference === undefined) return "-";
  const { value, interval, seeds, expected } = difference;
  const signed = (one: number): string => (one >= 0 ? "+" : "") + one.toFixed(digits);
  return `${signed(value)} [${interval.map(signed).join(", ")}]${shortfall(seeds, expected)}`;
}

function shortfall(seeds: number, expected: number): string {
  return seeds < expected ? ` (${seeds} of ${expected} seeds)` : "";
}
