import { join } from "node:path";
import { Journal } from "../run/journal.ts";
import { RESULTS_FILE } from "../run/run-folder.ts";
import type { Attempt } from "./trial.ts";

export { RESULTS_FILE };
export const SUPERSEDED_FILE = "superseded.jsonl";

export type CaseResult = {
  /** A hash of all that went into it, so a changed case, prompt, model or judge never meets an old result. */
  key: string;
  model: string;
  case: string;
} & ((Attempt & { error?: undefined }) | ({ error: string } & Partial<Record<keyof Attempt, undefined>>));

/** An evaluation's results, each saved as it arrives. */
export class Results {
  /** The keys of those that were there before this command. */
  readonly earlier: ReadonlySet<string>;
  readonly #journal: Journal<CaseResult>;
  readonly #rows = new Map<string, CaseResult>();

  /** Leaves in the file only the scores that this command asks for. Others move aside, and errors are retried. */
  constructor(folder: string, wanted: ReadonlySet<string>) {
    this.#journal = new Journal(join(folder, RESULTS_FILE));
    const superseded = new Journal<CaseResult>(join(folder, SUPERSEDED_FILE));
    for (const row of this.#journal.recover().filter(({ score }) => score)) {
      if (wanted.has(row.key)) this.#rows.set(row.key, row);
      else superseded.append(row);
    }
    this.#journal.replace([...this.#rows.values()]);
    this.earlier = new Set(this.#rows.keys());
  }

  get(key: string): CaseResult | undefined {
    return this.#rows.get(key);
  }

  save(result: CaseResult): void {
    this.#journal.append(result);
    this.#rows.set(result.key, result);
  }
}
