import { join } from "node:path";
import { Journal } from "../run/journal.ts";
import { RESULTS_FILE } from "../run/run-folder.ts";
import { type Marks, marksOf } from "./marks.ts";
import type { Attempt } from "./trial.ts";

export { RESULTS_FILE };
export const SUPERSEDED_FILE = "superseded.jsonl";

export type CaseResult = {
  /** A hash of all that went into it, so a changed case, prompt, model or judge never meets an old result. */
  key: string;
  model: string;
  case: string;
} & ((Attempt & { error?: undefined }) | ({ error: string } & Partial<Record<keyof Attempt, undefined>>));

/** What stays in memory of a result. */
interface Kept {
  marks?: Marks;
  error?: string;
}

/** An evaluation's results, each saved as it arrives. */
export class Results {
  /** The keys of those that were there before this command. */
  readonly earlier: ReadonlySet<string>;
  readonly #journal: Journal<CaseResult>;
  readonly #kept = new Map<string, Kept>();

  /** Leaves in the file only the scores that this command asks for. Others move aside, and errors are retried. */
  constructor(folder: string, wanted: ReadonlySet<string>) {
    this.#journal = new Journal(join(folder, RESULTS_FILE));
    this.#journal.replace(this.#sift(wanted, new Journal(join(folder, SUPERSEDED_FILE))));
    this.earlier = new Set(this.#kept.keys());
  }

  get(key: string): Kept | undefined {
    return this.#kept.get(key);
  }

  save(result: CaseResult): void {
    this.#journal.append(result);
    this.#keep(result);
  }

  #keep(result: CaseResult): void {
    this.#kept.set(result.key, result.score ? { marks: marksOf(result) } : { error: result.error });
  }

  *#sift(wanted: ReadonlySet<string>, superseded: Journal<CaseResult>): Generator<CaseResult> {
    for (const { row } of this.#journal.entries()) {
      if (row.score === undefined || this.#kept.has(row.key)) continue;
      if (wanted.has(row.key)) {
        this.#keep(row);
        yield row;
      } else superseded.append(row);
    }
  }
}
