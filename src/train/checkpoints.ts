import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { kindOf, writeJson } from "../support/files.ts";
import { FORMAT, readRecord } from "../support/stored.ts";
import type { Learner } from "./learner.ts";

export const CHECKPOINT_FOLDER = "checkpoints";
const RECORD_FILE = "checkpoint.json";

/** One stage's checkpoints. The order of cases and every seed follow from the step's number, so the adapter,
 *  the optimizer and that number are all that it takes to go on as if nothing had happened. */
export class Checkpoints {
  readonly #folder: string;
  readonly #stage: string;
  #savedStep = 0;
  #savedAt = performance.now();

  static clear(run: string): void {
    rmSync(join(run, CHECKPOINT_FOLDER), { recursive: true, force: true });
  }

  constructor(run: string, stage: string) {
    this.#folder = join(run, CHECKPOINT_FOLDER);
    this.#stage = stage;
  }

  get ageSeconds(): number {
    return (performance.now() - this.#savedAt) / 1000;
  }

  /** The record is written last and the older checkpoints go after it, so there is always a whole one. */
  async save(learner: Learner, step: number): Promise<void> {
    if (step === this.#savedStep) return;
    const name = `${this.#stage}-${step}`;
    await learner.save(join(this.#folder, name), { optimizer: true });
    writeJson(join(this.#folder, name, RECORD_FILE), { format: FORMAT, stage: this.#stage, step });
    for (const other of readdirSync(this.#folder)) {
      if (other !== name) rmSync(join(this.#folder, other), { recursive: true });
    }
    [this.#savedStep, this.#savedAt] = [step, performance.now()];
  }

  /** Restores the latest, and gives the number of steps that it had taken. */
  async restore(learner: Learner): Promise<number> {
    const [latest] = (kindOf(this.#folder) ? readdirSync(this.#folder) : [])
      .map((name) => join(this.#folder, name))
      .filter((folder) => kindOf(join(folder, RECORD_FILE)))
      .map((folder) => ({
        folder,
        ...readRecord(join(folder, RECORD_FILE), z.object({ stage: z.string(), step: z.int() })),
      }))
      .filter(({ stage }) => stage === this.#stage)
      .sort((a, b) => b.step - a.step);
    if (latest) await learner.restore(latest.folder, { optimizer: true });
    this.#savedStep = latest?.step ?? 0;
    return this.#savedStep;
  }
}
