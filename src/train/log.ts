import { join } from "node:path";
import { Journal } from "../run/journal.ts";
import type { Measures } from "./stage.ts";
import type { Validation } from "./validation.ts";

interface Moment {
  stage: string;
  /** The updates that the stage had taken. */
  step: number;
}

export interface StepRecord extends Moment, Measures {
  cases: number;
  learningRate: number;
  gradientNorm: number;
  seconds: number;
}

export interface ValidationRecord extends Moment, Validation {}

export const LOG_FILES = { steps: "steps.jsonl", validations: "validation.jsonl" };

export class TrainingLog {
  readonly steps: Journal<StepRecord>;
  readonly validations: Journal<ValidationRecord>;

  constructor(run: string) {
    this.steps = new Journal(join(run, LOG_FILES.steps));
    this.validations = new Journal(join(run, LOG_FILES.validations));
  }

  /** Forgets what a stage did past its checkpoint, since that will be done again. */
  rewind(name: string, taken: number): void {
    for (const journal of [this.steps, this.validations] as Journal<Moment>[]) {
      const records = journal.read();
      const kept = records.filter(({ stage, step }) => stage !== name || step <= taken);
      if (kept.length < records.length) journal.replace(kept);
    }
  }
}

export function describeMeasures(measures: Measures & Partial<Validation>): string {
  const { loss, reward, accuracy, processReward, kl, controllerLoss, equalShare, pccDtw, faithful } =
    measures;
  return Object.entries({
    loss: loss?.toFixed(3),
    reward: reward?.toFixed(3),
    accuracy: accuracy?.toFixed(3),
    pccDtw: pccDtw?.toFixed(3),
    faithful: faithful?.toFixed(3),
    "process reward": processReward?.toFixed(3),
    KL: kl?.toFixed(4),
    "controller loss": controllerLoss?.toFixed(3),
    "equal groups": equalShare === undefined ? undefined : `${Math.round(100 * equalShare)}%`,
  })
    .flatMap(([name, value]) => (value === undefined ? [] : `${name} ${value}`))
    .join(", ");
}
