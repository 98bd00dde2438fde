import { CallError, PendingError } from "../model/model.ts";
import { StoppedError } from "../support/errors.ts";
import { forEachConcurrently } from "../support/pool.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Models } from "./models.ts";
import type { Note } from "./review.ts";
import type { BuildSettings } from "./settings.ts";
import type { BuildFolder } from "./store/folder.ts";

/** What the stages of one build share. */
export class Work {
  readonly notes: Note[] = [];
  /** What this command made, as against what it found. */
  readonly made = { sections: 0, trees: 0, cases: 0 };
  readonly folder: BuildFolder;
  readonly settings: BuildSettings;
  readonly models: Models;
  readonly onProgress: OnProgress;
  /** Steps that wait for a batch's answers, or that a stop kept from being done. */
  waiting = 0;
  stopped?: string;

  constructor(folder: BuildFolder, settings: BuildSettings, models: Models, onProgress: OnProgress) {
    this.folder = folder;
    this.settings = settings;
    this.models = models;
    this.onProgress = onProgress;
  }

  get isComplete(): boolean {
    return this.waiting === 0 && !this.notes.some(({ kind }) => kind === "call");
  }

  note(kind: Note["kind"], path: string, problem: string, fix: string): void {
    this.notes.push({ kind, file: this.folder.fileOf(path), problem, fix });
  }

  /** Runs a step that calls a model. One that cannot end now holds up no other, so a batch gets every request
   *  that can be made, and what was finished before a stop is kept. */
  async attempt<Value>(path: string, step: () => Promise<Value>): Promise<Value | "waiting" | "lost"> {
    try {
      return await step();
    } catch (error) {
      if (error instanceof CallError) {
        this.note("call", path, error.message, "Run the command again to ask once more.");
        return "lost";
      }
      if (error instanceof StoppedError) this.stopped ??= error.message;
      else if (!(error instanceof PendingError)) throw error;
      this.waiting++;
      return "waiting";
    }
  }

  /** The results are in the order of the items, whichever reply comes first. */
  async map<Item, Result>(
    task: string,
    items: readonly Item[],
    step: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    let done = 0;
    const report = (): void => this.onProgress({ kind: "count", task, done, total: items.length });
    if (items.length > 0) report();
    await forEachConcurrently([...items.entries()], this.models.concurrency, async ([index, item]) => {
      results[index] = await step(item);
      done++;
      report();
    });
    return results;
  }
}
