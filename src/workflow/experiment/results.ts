import { z } from "zod";
import type { Measured } from "../../evaluate/measures.ts";
import { METRIC_NAMES, type MetricName } from "../../evaluate/metric-names.ts";
import { type ClusterSums, clustersOf, resamplingUnit, tallyOf } from "../../metrics/bootstrap.ts";
import { Journal } from "../../run/journal.ts";
import { InputError } from "../../support/errors.ts";
import { kindOf } from "../../support/files.ts";
import { parseOrThrow } from "../../support/schema.ts";

const DIGITS = 4;

const numbers = z.array(z.number());
const byMetric = <Value extends z.ZodType>(
  value: Value,
): z.ZodType<Partial<Record<MetricName, z.output<Value>>>> => z.partialRecord(z.enum(METRIC_NAMES), value);

/** Enough to pair a cell with another on a machine that has neither's replies. */
const sumsSchema = z.object({
  /** The cases in each of the units that are resampled. */
  sizes: numbers,
  totals: byMetric(numbers),
  /** Only where they are not the sizes. */
  weights: byMetric(numbers),
});
type Sums = z.output<typeof sumsSchema>;

const resultSchema = z.object({
  key: z.string(),
  model: z.string(),
  strategy: z.string(),
  settings: z.record(z.string(), z.unknown()),
  seed: z.int().optional(),
  benchmark: z.string(),
  cases: z.int(),
  judge: z.string(),
  guideline: z.string(),
  /** What the updates of each of its stages took. */
  trainingSeconds: numbers.optional(),
  metrics: byMetric(z.object({ value: z.number(), interval: numbers })),
  sums: sumsSchema.optional(),
});

/** A finished cell. It holds no case and no reply, so it can be passed around. */
export type CellResult = z.output<typeof resultSchema>;

export function readResults(file: string): CellResult[] {
  if (kindOf(file) === "file")
    return new Journal(file).read().map((row) => parseOrThrow(resultSchema, row, file));
  throw new InputError({ file, problem: "There is no such file.", fix: "Name an experiment's cells.jsonl." });
}

export function sumsOf(rows: readonly Measured[]): Sums {
  const clusters = clustersOf(rows, resamplingUnit(rows));
  const sums: Sums = { sizes: clusters.map(({ length }) => length), totals: {}, weights: {} };
  const short = (value: number): number => Number(value.toFixed(DIGITS));
  for (const name of METRIC_NAMES) {
    const tallies = clusters.map((cluster) => tallyOf(cluster, name));
    if (tallies.every(({ weight }) => weight === 0)) continue;
    sums.totals[name] = tallies.map(({ total }) => short(total));
    if (tallies.some(({ weight }, index) => weight !== sums.sizes[index]))
      sums.weights[name] = tallies.map(({ weight }) => short(weight));
  }
  return sums;
}

export function clusterSumsOf(result: CellResult | undefined, name: MetricName): ClusterSums | undefined {
  const sums = result?.sums;
  const totals = sums?.totals[name];
  return sums && totals && { totals, weights: sums.weights[name] ?? sums.sizes };
}
