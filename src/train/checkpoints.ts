import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { kindOf, writeJson } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { FORMAT, readRecord } from "../support/stored.ts";
import type { Learner } from "./learner.ts";

export const CHECKPOINT_FOLDER = "checkpoints";
const RECORD_FILE = "checkpoint.json";

const recordSchema = z.object({ stage: z.string(), step: z.int() });

/** A run's whole checkpoints, the latest first. */
export function checkpointsOf(run: string): (z.output<typeof recordSchema> & { folder: string })[] {
  const all = fileIn(run, CHECKPOINT_FOLDER);
  return (kindOf(all) === "folder" ? readdirSync(all) : [])
    .filter((name) => kindOf(join(all, name, RECORD_FILE)))
    .map((name) => ({
      folder: join(all, name),
      ...readRecord(fileIn(all, join(name, RECORD_FILE)), recordSchema),
    }))
    .sort((a, b) => b.step - a.step);
}

/** One stage's checkpoints. The order of cases and every seed follow from the step's number, so the adapter,
 *  the optimizer and that number are all that it takes to go on as if nothing had happened. */
export class Checkpoints {
  readonly #run: string;
  readonly #stage: string;
  #savedStep = 0;
  #savedAt = performance.now();

  static clear(run: string): void {
    rmSync(join(run, CHECKPOINT_FOLDER), { recursive: true, force: true });
  }

  constructor(run: string, stage: string) {
    this.#run = run;
    this.#stage = stage;
  }

  get ageSeconds(): number {
    return (performance.now() - this.#savedAt) / 1000;
  }

  /** The record is written last and the older checkpoints go after it, so there is always a whole one. */
  async save(learner: Learner, step: number): Promise<void> {
    if (step === this.#savedStep) return;
    const [all, name] = [join(this.#run, CHECKPOINT_FOLDER), `${this.#stage}-${step}`];
    try {
      await learner.save(join(all, name), { optimizer: true });
      writeJson(join(all, name, RECORD_FILE), { format: FORMAT, stage: this.#stage, step });
    } catch (error) {
      // Half of one can be gigabytes of a disk that is full.
      rmSync(join(all, name), { recursive: true, force: true });
      throw error;
    }
    for (const other of readdirSync(all)) if (other !== name) rmSync(join(all, other), { recursive: true });
    [this.#savedStep, this.#savedAt] = [step, performance.now()];
  }

  /** Restores the latest, and gives the number of steps that it had taken. */
  async restore(learner: Learner): Promise<number> {
    const latest = checkpointsOf(this.#run).find(({ stage }) => stage === this.#stage);
    if (latest) await learner.restore(latest.folder, { optimizer: true });
    this.#savedStep = latest?.step ?? 0;
    return this.#savedStep;
  }
}
