import type { Manifest } from "../run/run-folder.ts";
import { isInside } from "../support/inside.ts";
import { TrainingLog } from "../train/log.ts";
import type { Entry, ShownTraining } from "./data.ts";
import { nameOf } from "./evaluations.ts";

const MOST_SAMPLES = 40;

export function showTraining(
  folder: string,
  { settings, isFinished }: Manifest,
  entries: readonly Entry[],
): ShownTraining {
  const log = new TrainingLog(folder);
  const steps = log.steps.read();
  const sampled = steps.filter(({ sample }) => sample);
  const stride = Math.ceil(sampled.length / MOST_SAMPLES);
  const kept = new Set(sampled.filter((_, index) => (sampled.length - 1 - index) % stride === 0));
  const model = String(settings.model);
  const where = (matches: (name: string) => boolean): number[] =>
    entries.flatMap((entry, index) => (matches(entry.model) ? index : []));
  const isBase = (name: string): boolean =>
    name === `hf:${model}` || (isInside(model, name) && isInside(name, model));
  const adapters = where((name) => isInside(folder, name));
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
