import { join } from "node:path";
import type { Engine } from "../engine/engine.ts";
import { Journal } from "../run/journal.ts";
import { hashOf } from "../support/hash.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Model, OpenModel, Reply } from "./model.ts";
import { openModel } from "./open.ts";
import type { CallSettings } from "./settings.ts";
import type { ModelSpec } from "./spec.ts";
import { type CallReport, type ModelUsage, noUsage } from "./usage.ts";
import { visibleText } from "./visible-text.ts";

export const REPLIES_FILE = "replies.jsonl";

export interface CallContext {
  engine: Engine;
  /** The run's folder, where every reply is kept as it arrives. */
  folder?: string;
  /** Raised when a finished run is repeated, so that a model that can change is asked again. */
  round?: number;
  onProgress?: OnProgress;
}

/** All of one command's calls to models. */
export class Calls implements AsyncDisposable {
  readonly #settings: CallSettings;
  readonly #context: CallContext;
  readonly #usages: ModelUsage[] = [];
  readonly #opened: OpenModel[] = [];
  #saved?: Map<string, Reply>;

  constructor(settings: CallSettings, context: CallContext) {
    this.#settings = settings;
    this.#context = context;
  }

  async open(spec: ModelSpec, role: string): Promise<OpenModel> {
    const { device, precision, concurrency } = this.#settings;
    const { engine, folder, round = 1 } = this.#context;
    const model = await openModel(spec, engine, { device, precision });
    const usage = noUsage(role, spec.name);
    const journal = folder ? new Journal<Reply & { key: string }>(join(folder, REPLIES_FILE)) : undefined;
    this.#usages.push(usage);
    this.#opened.push(model);
    const ask: Model = async ({ sharedLength, standIn, ...request }) => {
      this.#saved ??= new Map(journal?.recover().map((row) => [row.key, row]));
      const key = hashOf([model.identity, model.canChange && round, request]);
      const saved = this.#saved.get(key);
      if (saved) usage.reused.run++;
      if (saved) return saved;
      const raw = await model.ask(request);
      const reply = { ...raw, text: visibleText(raw.text) };
      usage.calls++;
      journal?.append({ key, ...reply });
      this.#saved.set(key, reply);
      return reply;
    };
    return { ...model, ask, concurrency: concurrency ?? model.concurrency };
  }

  finish(): CallReport {
    return { isDryRun: this.#settings.dryRun, models: this.#usages, batchOut: [] };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const model of this.#opened) await model[Symbol.asyncDispose]();
  }
}
