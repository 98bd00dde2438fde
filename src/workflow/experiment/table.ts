import { PUBLISHED_SCALES } from "../../evaluate/measures.ts";
import type { MetricName } from "../../evaluate/metric-names.ts";
import { type Estimate, estimateDifference } from "../../metrics/bootstrap.ts";
import { deviation, mean, unique } from "../../support/collections.ts";
import type { Cell } from "./cells.ts";
import type { Design, Row } from "./file.ts";
import { type CellResult, clusterSumsOf } from "./results.ts";

export interface Column {
  benchmark: string;
  metric: MetricName;
  /** A published test's own score is on its paper's scale. */
  outOf: number;
}

export interface Entry {
  /** One for each seed that is finished, of the `expected`. */
  values: number[];
  expected: number;
  mean?: number;
  /** The sample standard deviation. */
  deviation?: number;
  /** This row less the table's `against`, over the `seeds` that both have finished. */
  difference?: Estimate & { seeds: number; expected: number };
}

export interface Table {
  title?: string;
  columns: Column[];
  /** A row has an entry for each column. */
  rows: (Row & { entries: Entry[] })[];
  /** The index of the row that the others are compared with. */
  against?: number;
  notes: string[];
}

export function tableOf(
  { title, tests, rows, seeds, against }: Design,
  cells: readonly Cell[],
  results: ReadonlyMap<string, CellResult>,
): Table {
  const scales: Partial<Record<MetricName, number>> = PUBLISHED_SCALES;
  const columns = tests.flatMap(({ name, metrics }) =>
    metrics.map((metric) => ({ benchmark: name, metric, outOf: scales[metric] ?? 1 })),
  );
  const on = (benchmark: string): Cell[] => cells.filter(({ test }) => test.name === benchmark);

  function differenceOf(row: Row, { benchmark, metric, outOf }: Column): Entry["difference"] {
    if (against === undefined || row === rows[against]) return undefined;
    const cellsIn = (one?: Row): Cell[] => on(benchmark).filter((cell) => cell.row === one);
    // An untrained model has no seed, and is held against each of the other's.
    const wanted = cellsIn(row).flatMap((own) =>
      cellsIn(rows[against])
        .filter(({ seed }) => seed === own.seed || [seed, own.seed].includes(undefined))
        .map((other) => [own, other]),
    );
    const pairs = wanted.flatMap((pair) => {
      const [own, other] = pair.map(({ key }) => clusterSumsOf(results.get(key), metric));
      return own && other ? [[own, other] as const] : [];
    });
    if (pairs.length === 0) return undefined;
    const { value, interval } = estimateDifference(pairs);
    return {
      value: value * outOf,
      interval: [interval[0] * outOf, interval[1] * outOf],
      seeds: pairs.length,
      expected: wanted.length,
    };
  }

  function entryOf(row: Row, column: Column): Entry {
    const { benchmark, metric, outOf } = column;
    const own = on(benchmark).filter((cell) => cell.row === row);
    const values = own
      .flatMap(({ key }) => results.get(key)?.metrics[metric]?.value ?? [])
      .map((value) => value * outOf);
    return {
      values,
      expected: own.length,
      mean: values.length > 0 ? mean(values) : undefined,
      deviation: values.length > 1 ? deviation(values) : undefined,
      difference: differenceOf(row, column),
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
    against,
    notes: [...(isTrained ? [`A trained row gives ${spread}.`] : []), ...unique(conditions)],
  };
}
