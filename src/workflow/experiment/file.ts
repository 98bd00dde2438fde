import { z } from "zod";
import { METRIC_NAMES, type MetricName } from "../../evaluate/metric-names.ts";
import { evalSettingsSchema } from "../../evaluate/settings.ts";
import { unique } from "../../support/collections.ts";
import { InputError } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { listOf, rule, text } from "../../support/schema.ts";
import { FORMAT } from "../../support/stored.ts";
import {
  type GivenSettings,
  INCIDENTAL_SETTINGS,
  SECOND_STAGE_SETTINGS,
  trainSettingsSchema,
  without,
} from "../../train/settings.ts";
import { readSettingsFile } from "../../train/settings-file.ts";
import { STRATEGIES } from "../../train/strategies/built-in.ts";
import { STRATEGY_NAMES, type StrategyName } from "../../train/strategies/names.ts";

export const UNTRAINED = "untrained";
const USUAL_METRICS: MetricName[] = ["accuracy", "pccDtw", "faithful"];
const MOST_ROWS = 1000;

/** Only the command line says which of the user's keys is sent, since the file may be a stranger's. */
const headerEnv = z
  .any()
  .refine(() => false, rule("cannot be set in this file", "Give --header-env."))
  .optional();
const training = trainSettingsSchema
  .omit({ strategy: true, seed: true, from: true, merge: true })
  .extend({ headerEnv });
const evaluation = evalSettingsSchema
  .omit({ require: true, dryRun: true, batchIn: true, batchOut: true })
  .extend({ judge: text.optional(), patient: text.optional(), headerEnv });
const some = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  listOf(item).refine(({ length }) => length > 0, {
    error: "is empty",
    params: { fix: "Give at least one." },
  });
const axes = Object.entries(without(training.shape, INCIDENTAL_SETTINGS)).map(([name, schema]) => [
  name,
  some(schema).optional(),
]);

const fileSchema = z.strictObject({
  format: z.literal(FORMAT),
  title: text.optional(),
  train: some(text).optional(),
  seeds: some(z.int()).optional(),
  settings: training.optional(),
  evaluation: evaluation.optional(),
  benchmarks: z
    .array(
      evaluation.extend({
        benchmark: text,
        name: text.optional(),
        metrics: some(z.enum(METRIC_NAMES)).optional(),
      }),
    )
    .min(1),
  grid: z
    .array(
      z.strictObject({
        model: some(text),
        strategy: some(z.enum([UNTRAINED, ...STRATEGY_NAMES])).optional(),
        ...(Object.fromEntries(axes) as object),
      }),
    )
    .min(1),
  against: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});

export interface Row {
  model: string;
  strategy: StrategyName | typeof UNTRAINED;
  /** Those that its part of the grid gave. */
  settings: GivenSettings;
}

export interface Test {
  name: string;
  benchmark: string;
  metrics: MetricName[];
  settings: z.input<typeof evaluation>;
}

/** An experiment's file, with its grid spelt out. */
export interface Design {
  file: string;
  title?: string;
  train: string[];
  seeds: number[];
  settings: GivenSettings;
  tests: Test[];
  rows: (Row & { line: number })[];
  /** The index of the row that the others are compared with. */
  against?: number;
}

export function readDesign(file: string): Design {
  const { content, lineOf } = readSettingsFile(file, fileSchema);
  const listed = <T>(value: unknown): T[] => unique([value].flat() as T[]);
  const refuse = (field: string, problem: string, fix: string): InputError =>
    new InputError({ file, line: lineOf([field]), problem, fix });

  const tests = content.benchmarks.map(
    ({ benchmark, name = benchmark, metrics = USUAL_METRICS, ...own }) => ({
      name,
      benchmark,
      metrics: listed<MetricName>(metrics),
      settings: { ...content.evaluation, ...own },
    }),
  );
  if (unique(tests.map(({ name }) => name)).length < tests.length)
    throw refuse("benchmarks", "Two benchmarks have one name.", "Give each its own `name`.");

  const rows = new Map<string, Design["rows"][number]>();
  for (const [index, block] of content.grid.entries()) {
    let crossed: object[] = [{ strategy: UNTRAINED }];
    for (const [name, values] of Object.entries(block)) {
      crossed = crossed.flatMap((row) => listed(values).map((value) => ({ ...row, [name]: value })));
      if (rows.size + crossed.length > MOST_ROWS)
        throw refuse("grid", `This grid has over ${MOST_ROWS} rows.`, "Split it into several files.");
    }
    for (const row of crossed.map(rowOf))
      if (!rows.has(hashOf(row))) rows.set(hashOf(row), { ...row, line: lineOf(["grid", index]) });
  }
  if (content.train === undefined && [...rows.values()].some(({ strategy }) => strategy !== UNTRAINED))
    throw refuse(
      "grid",
      "This grid trains models, and nothing says on what.",
      "Name a benchmark under `train`.",
    );

  const named = content.against && indicesOf([...rows.values()], content.against);
  if (named && named.length !== 1)
    throw refuse(
      "against",
      `\`against\` fits ${named.length} rows of the grid.`,
      "Give enough of one row's model, strategy and settings to tell it from the rest.",
    );

  const { title, train = [], seeds = 0, settings = {} } = content;
  return {
    file,
    title,
    train: listed(train),
    seeds: listed(seeds),
    settings,
    tests,
    rows: [...rows.values()],
    against: named?.[0],
  };
}

function indicesOf(rows: readonly Row[], wanted: Record<string, unknown>): number[] {
  return rows.flatMap(({ model, strategy, settings }, index) => {
    const fields: Record<string, unknown> = { model, strategy, ...settings };
    return Object.entries(wanted).every(([name, value]) => fields[name] === value) ? index : [];
  });
}

/** A setting of a stage that a row does not have would only repeat the row. */
function rowOf(crossed: object): Row {
  const { model, strategy, ...settings } = crossed as Omit<Row, "settings"> & Omit<GivenSettings, "strategy">;
  if (strategy === UNTRAINED)
    return { model, strategy, settings: without({ guideline: settings.guideline }, []) };
  return {
    model,
    strategy,
    settings: without(settings, STRATEGIES[strategy].grade ? [] : SECOND_STAGE_SETTINGS),
  };
}
