import { join } from "node:path";
import type { Source } from "../engine/verbs.ts";
import { ADAPTER_FOLDER } from "../model/adapter.ts";
import { identityOf } from "../model/local.ts";
import { Journal } from "../run/journal.ts";
import { defaultRunFolder, type Manifest, RunFolder } from "../run/run-folder.ts";
import { unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { flagOf } from "../support/schema.ts";
import { CHECKPOINT_FOLDER } from "./checkpoints.ts";
import type { StepRecord } from "./loop.ts";
import { INCIDENTAL_SETTINGS, type TrainSettings } from "./settings.ts";
import type { Stage } from "./stage.ts";
import type { TrainingSet } from "./training-set.ts";

const LOG_FILE = "steps.jsonl";

/** What a run is asked to do. */
export interface Plan {
  benchmark: string | readonly string[];
  base: Source;
  set: TrainingSet;
  settings: TrainSettings;
  stages: readonly Stage[];
}

/** A training run's folder. Weights that were trained one way must not be finished another, so it opens
 *  only for the plan that it was started with. */
export class TrainingRun implements Disposable {
  readonly path: string;
  readonly log: Journal<StepRecord>;
  /** The hub's commit that the run started on, and so has to finish on. */
  readonly revision?: string | null;
  readonly #folder: RunFolder;
  readonly #plan: Plan;
  readonly #recorded: Manifest["settings"];

  constructor(plan: Plan, out?: string) {
    const { benchmark, base, set, settings, stages } = plan;
    this.#plan = plan;
    this.#recorded = {
      ...settings,
      model: base.source,
      weights: hashOf(identityOf(base)),
      data: hashOf([set.cases, unique(set.guidelines.values())]),
    };
    this.path = out ?? defaultRunFolder("train", String([benchmark].flat()[0]), decisive(this.#recorded));
    this.log = new Journal(join(this.path, LOG_FILE));
    const contents = [...stages.map((stage) => this.#nameOf(stage)), CHECKPOINT_FOLDER, LOG_FILE];
    this.#folder = new RunFolder(this.path, "train", contents);

    const { earlier } = this.#folder;
    this.revision = earlier?.revision as Source["revision"];
    const changes = earlier ? changesFrom(earlier.settings, this.#recorded) : [];
    if (changes.length === 0) return;
    this[Symbol.dispose]();
    throw new InputError({
      file: this.path,
      problem: `This run was started with ${changes.join(", ")}.`,
      fix: "Give the same again to resume it, or choose another --out.",
    });
  }

  /** Where the adapter is kept as this stage leaves it. */
  adapterOf(stage: Stage): string {
    return join(this.path, this.#nameOf(stage));
  }

  record({ revision }: Source, { isFinished }: { isFinished: boolean }): void {
    const { benchmark, set } = this.#plan;
    this.#folder.record({ benchmark, origins: set.origins, revision, settings: this.#recorded, isFinished });
  }

  [Symbol.dispose](): void {
    this.#folder[Symbol.dispose]();
  }

  #nameOf(stage: Stage): string {
    return stage === this.#plan.stages.at(-1) ? ADAPTER_FOLDER : stage.name;
  }
}

function decisive(settings: Manifest["settings"]): Manifest["settings"] {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !INCIDENTAL_SETTINGS.includes(name)));
}

function changesFrom(earlier: Manifest["settings"], asked: Manifest["settings"]): string[] {
  const changed = Object.keys(decisive({ ...earlier, ...asked })).filter(
    (name) => earlier[name] !== asked[name],
  );
  return changed.flatMap((name) => {
    if (name === "data") return "other cases or guidelines";
    if (name === "weights") return changed.includes("model") ? [] : "other files in the model's folder";
    return earlier[name] === undefined ? `no ${flagOf(name)}` : `${flagOf(name)} ${earlier[name]}`;
  });
}
