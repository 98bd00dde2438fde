import { join } from "node:path";
import { stringify } from "yaml";
import type { Case } from "../benchmark/case.ts";
import { exposureOf } from "../benchmark/exposure.ts";
import type { Mix } from "../benchmark/mix.ts";
import type { Source } from "../engine/verbs.ts";
import { ADAPTER_FOLDER, type AdapterRecord, writeAdapterRecord } from "../model/adapter.ts";
import { REPLIES_FILE } from "../model/calls.ts";
import { identityOf } from "../model/local.ts";
import { defaultRunFolder, type Manifest, RunFolder } from "../run/run-folder.ts";
import { unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { writeText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { flagOf } from "../support/schema.ts";
import { CHECKPOINT_FOLDER, checkpointsOf } from "./checkpoints.ts";
import { LOG_FILES, TrainingLog } from "./log.ts";
import { CARD_FILE, modelCard } from "./model-card.ts";
import { idleSettings, type Plan } from "./plan.ts";
import { INCIDENTAL_SETTINGS, type TrainSettings, without } from "./settings.ts";
import type { Stage } from "./stage.ts";
import { STRATEGIES } from "./strategies/built-in.ts";
import { type StageSummary, summarizeStage } from "./summary.ts";
import { dataHashOf } from "./training-set.ts";

export const MERGED_FOLDER = "merged";
const SETTINGS_FILE = "settings.yaml";
const CONTENTS = [CHECKPOINT_FOLDER, MERGED_FOLDER, SETTINGS_FILE, REPLIES_FILE, ...Object.values(LOG_FILES)];

/** What is recorded as a hash, and how a change to it is told. */
const HASHED: Readonly<Record<string, string>> = {
  data: "other cases or guidelines",
  weights: "other files in the model's folder",
  start: "other weights as its first stage",
  code: "other code in its strategy",
  helpers: "other files in its controller's or judge's folder",
};

interface Job {
  benchmark: string | readonly string[];
  set: Mix;
  stages: readonly Stage[];
  out?: string;
}

/** A training run's folder. Weights that were trained one way must not be finished another, so it opens
 *  only for the plan that it was started with. */
export class TrainingRun implements Disposable {
  readonly path: string;
  readonly log: TrainingLog;
  /** Those that bear on this run. */
  readonly settings: Partial<TrainSettings>;
  /** The hub's commit that the run started on, and so has to finish on. */
  readonly revision?: string | null;
  readonly #folder: RunFolder;
  readonly #plan: Plan;
  readonly #job: Job;
  readonly #recorded: Manifest["settings"];

  constructor(plan: Plan, job: Job) {
    const { benchmark, set, stages, out } = job;
    this.#plan = plan;
    this.#job = job;
    this.settings = without(plan.settings, idleSettings(plan));
    this.#recorded = { ...this.settings, model: plan.base.source, ...hashesOf(plan, set) };
    this.path = out ?? defaultRunFolder("train", String([benchmark].flat()[0]), decisive(this.#recorded));
    this.log = new TrainingLog(this.path);
    // Refuses those of a newer guidepath before anything is changed.
    checkpointsOf(this.path);
    this.#folder = new RunFolder(this.path, "train", [
      ...stages.map((stage) => this.#nameOf(stage)),
      ...CONTENTS,
    ]);

    const { earlier } = this.#folder;
    this.revision = (earlier?.revision as Source["revision"]) ?? plan.base.revision;
    const changes = earlier ? changesFrom(without(earlier.settings, idleSettings(plan)), this.#recorded) : [];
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

  summaryOf(stage: Stage): StageSummary {
    return summarizeStage(stage.name, this.adapterOf(stage), this.log);
  }

  record({ revision }: Source, { isFinished }: { isFinished: boolean }): void {
    const { benchmark, set } = this.#job;
    this.#folder.record({ benchmark, origins: set.origins, revision, settings: this.#recorded, isFinished });
    writeText(join(this.path, SETTINGS_FILE), stringify(without(this.settings, INCIDENTAL_SETTINGS)));
  }

  /** Says of a stage's saved adapter how it was made, and so marks it as whole. */
  seal(stage: Stage, { source, revision }: Source, shown: readonly Case[]): void {
    const { settings, start } = this.#plan;
    const [own, inherited = own] = [exposureOf(shown), start?.exposure];
    const record = {
      base: { source, revision },
      guideline: settings.guideline,
      exposure: {
        pathways: unique([...inherited.pathways, ...own.pathways]),
        patients: unique([...inherited.patients, ...own.patients]),
      },
    };
    this.writeCard(this.adapterOf(stage), record, { upTo: stage });
    writeAdapterRecord(this.adapterOf(stage), record);
  }

  writeCard(
    folder: string,
    { base, exposure }: AdapterRecord,
    { upTo, isMerged }: { upTo?: Stage; isMerged?: boolean },
  ): void {
    const all = this.#job.stages;
    const stages = all.slice(0, upTo && all.indexOf(upTo) + 1).map((stage) => this.summaryOf(stage));
    const patients = exposure.patients.length;
    writeText(
      join(folder, CARD_FILE),
      modelCard({ base, settings: this.settings, stages, patients, isMerged }),
    );
  }

  [Symbol.dispose](): void {
    this.#folder[Symbol.dispose]();
  }

  #nameOf(stage: Stage): string {
    return stage === this.#job.stages.at(-1) ? ADAPTER_FOLDER : stage.name;
  }
}

function hashesOf({ base, start, strategy, controller, judge }: Plan, set: Mix): Manifest["settings"] {
  const isOurs = Object.values(STRATEGIES).some((one) => one === strategy);
  const local = [controller, judge].flatMap((spec) => (spec?.kind === "local" ? spec : []));
  return {
    data: dataHashOf(set),
    weights: hashOf(identityOf({ source: base.source })),
    start: start?.hash,
    code: isOurs ? undefined : hashOf([strategy, String(strategy.grade)]),
    helpers:
      local.length === 0
        ? undefined
        : hashOf(local.map((spec) => identityOf({ source: spec.adapter ?? spec.base.source }))),
  };
}

/** `from` counts by its weights, which `start` stands for. */
function decisive(settings: Manifest["settings"]): Manifest["settings"] {
  return without(settings, ["from", ...INCIDENTAL_SETTINGS]);
}

function changesFrom(earlier: Manifest["settings"], asked: Manifest["settings"]): string[] {
  const changed = unique([earlier, asked].flatMap((one) => Object.keys(decisive(one)))).filter(
    (name) => earlier[name] !== asked[name],
  );
  return changed.flatMap((name) => {
    if (name === "weights" && changed.includes("model")) return [];
    return (
      HASHED[name] ??
      (earlier[name] === undefined ? `no ${flagOf(name)}` : `${flagOf(name)} ${earlier[name]}`)
    );
  });
}
