import { basename, dirname, join } from "node:path";
import { type Mix, readMix } from "../../benchmark/mix.ts";
import { type EvaluateInput, type Job, jobOf } from "../../evaluate/job.ts";
import { identityOf } from "../../model/local.ts";
import { callSettingsSchema } from "../../model/settings.ts";
import { type ModelSpec, parseModelSpec } from "../../model/spec.ts";
import { getOrSet, unique } from "../../support/collections.ts";
import { InputError } from "../../support/errors.ts";
import { kindOf } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { isInside } from "../../support/inside.ts";
import type { OnProgress } from "../../support/progress.ts";
import { VERSION } from "../../support/version.ts";
import { idleSettings, type PlanOptions, planOf } from "../../train/plan.ts";
import { INCIDENTAL_SETTINGS, SECOND_STAGE_SETTINGS, without } from "../../train/settings.ts";
import { dataHashOf } from "../../train/training-set.ts";
import { type Design, type Row, type Test, UNTRAINED } from "./file.ts";

/** One `train` run of one stage. Its name stands for all that decides its weights, so equal ones are shared. */
export interface StageRun {
  name: string;
  options: PlanOptions & { benchmark: string[] };
}

/** One row's model, under one seed, on one benchmark. */
export interface Cell {
  row: Row;
  seed?: number;
  test: Test;
  /** Stands for all that decides its result, and for nothing of one machine's. */
  key: string;
  /** Whether it rests on local weights alone, which cannot change behind their name. */
  isLasting: boolean;
  /** The model, or what its stages are trained from. */
  model: string;
  stages: StageRun[];
  evaluation: EvaluateInput;
  /** Those whose keys it needs. */
  called: (ModelSpec | undefined)[];
}

/** All that may differ from one machine to the next. */
export type Machine = Pick<PlanOptions, "device" | "processes" | "headerEnv">;

const OF_CALLS = Object.keys(without(callSettingsSchema.shape, ["modelVersion", "precision"]));

/** Every cell, with all its input checked. Untrained rows come first, since they soonest show a broken judge. */
export async function cellsOf(design: Design, machine: Machine, onProgress: OnProgress): Promise<Cell[]> {
  const near = (path: string): string =>
    kindOf(join(dirname(design.file), path)) ? join(dirname(design.file), path) : path;
  /** The file may be a stranger's, and it says both which cases are read and where they are sent. */
  function benchmarkAt(path: string): string {
    if ([dirname(design.file), "."].some((folder) => isInside(folder, near(path)))) return near(path);
    throw new InputError({
      problem: `The benchmark ${path} is neither in this file's folder nor in the working folder.`,
      fix: "Run the command from a folder that holds it.",
    });
  }
  const mixes = new Map<string, Promise<Mix>>();
  const dataHashes = new Map<Mix, string>();
  const jobs = new Map<string, Promise<{ job: Job; hash: string }>>();

  async function stageOf(options: PlanOptions & { model: string }, first?: StageRun): Promise<StageRun> {
    const plan = await planOf(options);
    const { settings } = plan;
    const benchmark = design.train.map(benchmarkAt);
    const mix = await getOrSet(mixes, settings.guideline, () =>
      readMix(benchmark, settings.guideline, onProgress),
    );
    const data = getOrSet(dataHashes, mix, () => dataHashOf(mix));
    const identity = [
      first?.name ?? weightsOf(parseModelSpec(options.model)),
      without(settings, [...idleSettings(plan), ...INCIDENTAL_SETTINGS]),
      data,
    ];
    const name = [
      slug(basename(options.model)),
      settings.strategy,
      `seed${settings.seed}`,
      hashOf(identity).slice(0, 10),
    ].join("-");
    return { name, options: { ...options, benchmark } };
  }

  async function stagesOf({ model, strategy, settings: own }: Row, seed?: number): Promise<StageRun[]> {
    if (strategy === UNTRAINED) return [];
    const options = { ...design.settings, ...own, ...machine, model: near(model), strategy, seed };
    const plan = await planOf(options);
    const { warmStart, sftSteps = plan.settings.steps } = plan.settings;
    const shared = without(options, [...SECOND_STAGE_SETTINGS, "steps"]);
    const first = await stageOf({ ...shared, model: options.model, strategy: `sft-${warmStart}`, sftSteps });
    return plan.strategy.grade ? [first, await stageOf(options, first)] : [first];
  }

  async function cellOf(row: Row, seed: number | undefined, stages: StageRun[], test: Test): Promise<Cell> {
    // An untrained model is shown what the trained ones are, or the rows could not be compared.
    const guideline =
      row.settings.guideline ?? design.settings.guideline ?? (design.train.length > 0 ? "none" : undefined);
    const evaluation = {
      guideline,
      ...test.settings,
      ...without(machine, ["processes"]),
      benchmark: benchmarkAt(test.benchmark),
    };
    const model = near(row.model);
    const spec = parseModelSpec(model);
    const { job, hash } = await getOrSet(jobs, hashOf(evaluation), async () => {
      const job = await jobOf({ ...evaluation, models: [model] }, onProgress);
      for (const message of job.warnings)
        onProgress({ kind: "warning", message: `${test.name}: ${message}` });
      const texts = unique(job.candidates[0]?.texts.values() ?? []);
      return { job, hash: hashOf([job.cases, texts, job.conditions, without(job.settings, OF_CALLS)]) };
    });
    const helpers = [job.judge.kind === "model" ? job.judge.model : undefined, job.patient].flatMap(
      (one) => one ?? [],
    );
    const called = [spec, ...helpers];
    const key = hashOf([VERSION, stages.at(-1)?.name, called.map(weightsOf), hash]);
    return {
      row,
      seed,
      test,
      key,
      isLasting: called.every(({ kind }) => kind === "local"),
      model,
      stages,
      evaluation,
      called,
    };
  }

  const cells: Cell[] = [];
  for (const seed of [undefined, ...design.seeds]) {
    for (const row of design.rows.filter(
      ({ strategy }) => (strategy === UNTRAINED) === (seed === undefined),
    )) {
      try {
        const stages = await stagesOf(row, seed);
        for (const test of design.tests) cells.push(await cellOf(row, seed, stages, test));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(
          error.problems.map((one) => (one.file ? one : { ...one, file: design.file, line: row.line })),
        );
      }
    }
  }
  return cells;
}

function weightsOf(spec: ModelSpec): unknown {
  return spec.kind === "local" ? identityOf({ source: spec.adapter ?? spec.base.source }) : spec.name;
}

export function slug(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d.]+/g, "-")
    .slice(-40);
}
