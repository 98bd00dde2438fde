import { writeDelimited } from "../../benchmark/delimited.ts";
import { PUBLISHED_SCALES } from "../../evaluate/measures.ts";
import { IS_HIGHER_BETTER, type MetricName } from "../../evaluate/metric-names.ts";
import { pipeTable } from "../../guideline/markdown.ts";
import { deviation, mean, unique } from "../../support/collections.ts";
import type { Cell } from "./cells.ts";
import type { Design, Row } from "./file.ts";

/** A finished cell. It holds no case and no reply, so it can be passed around. */
export interface CellResult extends Row {
  key: string;
  seed?: number;
  benchmark: string;
  cases: number;
  judge: string;
  guideline: string;
  metrics: Partial<Record<MetricName, { value: number; interval: readonly number[] }>>;
}

interface Column {
  benchmark: string;
  metric: MetricName;
  /** A published test's own score is on its paper's scale. */
  outOf: number;
}

interface Entry {
  /** One for each seed that is finished, of the `expected`. */
  values: number[];
  expected: number;
  mean?: number;
  /** The sample standard deviation. */
  deviation?: number;
}

export interface Table {
  title?: string;
  columns: Column[];
  /** A row has an entry for each column. */
  rows: (Row & { entries: Entry[] })[];
  notes: string[];
}

export function tableOf(
  { title, tests, rows, seeds }: Design,
  cells: readonly Cell[],
  results: ReadonlyMap<string, CellResult>,
): Table {
  const scales: Partial<Record<MetricName, number>> = PUBLISHED_SCALES;
  const columns = tests.flatMap(({ name, metrics }) =>
    metrics.map((metric) => ({ benchmark: name, metric, outOf: scales[metric] ?? 1 })),
  );
  const on = (benchmark: string): Cell[] => cells.filter(({ test }) => test.name === benchmark);

  function entryOf(row: Row, { benchmark, metric, outOf }: Column): Entry {
    const own = on(benchmark).filter((cell) => cell.row === row);
    const values = own
      .flatMap(({ key }) => results.get(key)?.metrics[metric]?.value ?? [])
      .map((value) => value * outOf);
    return {
      values,
      expected: own.length,
      mean: values.length > 0 ? mean(values) : undefined,
      deviation: values.length > 1 ? deviation(values) : undefined,
    };
  }

  const conditions = tests.flatMap(({ name, metrics }) =>
    on(name).flatMap(({ key }) => {
      const result = results.get(key);
      if (result === undefined) return [];
      const absent = metrics.filter((metric) => result.metrics[metric] === undefined);
      const gaps = absent.length > 0 ? ` Not measured there: ${absent.join(", ")}.` : "";
      return `${name}: ${result.cases} cases; judge: ${result.judge}; guideline in the prompt: ${result.guideline}.${gaps}`;
    }),
  );
  const isTrained = cells.some(({ seed }) => seed !== undefined);
  const spread =
    seeds.length > 1
      ? `the mean ± standard deviation over seeds ${seeds.join(", ")}`
      : `seed ${seeds[0]} alone`;
  return {
    title,
    columns,
    rows: rows.map((row) => ({
      model: row.model,
      strategy: row.strategy,
      settings: row.settings,
      entries: columns.map((column) => entryOf(row, column)),
    })),
    notes: [...(isTrained ? [`A trained row gives ${spread}.`] : []), ...unique(conditions)],
  };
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

export function markdownOf(table: Table): string {
  const { title, columns, rows, notes } = table;
  const figures = [
    columns.map(({ benchmark, metric }) => `${benchmark} ${metric} ${IS_HIGHER_BETTER[metric] ? "↑" : "↓"}`),
    ...rows.map(({ entries }) =>
      entries.map((entry, column) => entryText(entry, columns[column]?.outOf ?? 1)),
    ),
  ];
  const lines = labelsOf(table).map((labels, line) => [...labels, ...(figures[line] ?? [])]);
  return `${[title ? `# ${title}` : [], pipeTable(lines), notes.join("\n") || []].flat().join("\n\n")}\n`;
}

function entryText({ values, expected, mean, deviation }: Entry, outOf: number): string {
  if (mean === undefined) return "-";
  const digits = outOf === 1 ? 3 : outOf < 10 ? 2 : 1;
  const spread = deviation === undefined ? "" : ` ± ${deviation.toFixed(digits)}`;
  return (
    mean.toFixed(digits) +
    spread +
    (values.length < expected ? ` (${values.length} of ${expected} seeds)` : "")
  );
}

export function csvOf(table: Table): string {
  const figures = [
    table.columns.flatMap(({ benchmark, metric }) =>
      ["mean", "sd", "n"].map((part) => `${benchmark} ${metric} ${part}`),
    ),
    ...table.rows.map(({ entries }) =>
      entries.flatMap(({ mean, deviation, values }) => [mean, deviation, values.length]),
    ),
  ];
  return writeDelimited(
    labelsOf(table).map((labels, line) => [...labels, ...(figures[line] ?? [])]),
    ",",
  );
}
