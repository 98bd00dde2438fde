import { resolve } from "node:path";
import { z } from "zod";
import type { Evaluation } from "../evaluate/evaluation.ts";
import type { Manifest } from "../run/run-folder.ts";
import { isInside } from "../support/inside.ts";
import { TrainingLog } from "../train/log.ts";
import type { ShownTraining } from "./data.ts";
import { nameOf } from "./evaluations.ts";

const MOST_SAMPLES = 40;

/** An entry's model: its name and, if that named a folder, where the folder is now. */
interface Tested {
  name: string;
  folder?: string;
}

const foldersSchema = z.record(z.string(), z.string()).catch({});

/** In the order of the run's entries. */
export function testedModels(run: string, manifest: Manifest, { results }: Evaluation): Tested[] {
  const folders = new Map(Object.entries(foldersSchema.parse(manifest.modelFolders)));
  return results.map(({ model: name }) => {
    const path = folders.get(name);
    return { name, folder: path === undefined ? undefined : resolve(run, path) };
  });
}

export function showTraining(
  folder: string,
  { settings, isFinished }: Manifest,
  tested: readonly Tested[],
): ShownTraining {
  const log = new TrainingLog(folder);
  const steps = log.steps.read();
  const sampled = steps.filter(({ sample }) => sample);
  const stride = Math.ceil(sampled.length / MOST_SAMPLES);
  const kept = new Set(sampled.filter((_, index) => (sampled.length - 1 - index) % stride === 0));
  const model = String(settings.model);
  const where = (matches: (one: Tested) => boolean): number[] =>
    tested.flatMap((one, index) => (matches(one) ? index : []));
  const isBase = ({ name, folder }: Tested): boolean =>
    folder === undefined ? name === `hf:${model}` : folder === resolve(model);
  const adapters = where((one) => one.folder !== undefined && isInside(folder, one.folder));
  return {
    name: nameOf(folder),
    model,
    isFinished,
    settings,
    steps: steps.map((step) => (kept.has(step) ? step : { ...step, sample: undefined })),
    validations: log.validations.read(),
    entries: adapters.length === 0 ? [] : [...where(isBase), ...adapters],
  };
}
