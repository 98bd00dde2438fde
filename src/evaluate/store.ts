import { join } from "node:path";
import type { Reply } from "../model/model.ts";
import { Journal } from "../run/journal.ts";
import type { Score } from "../score/score-reply.ts";

export const STORE_FILES = {
  replies: "replies.jsonl",
  results: "results.jsonl",
  superseded: "superseded.jsonl",
};

/** `key` is a hash of all that went into a row, so a changed case, prompt, model or judge never meets an old one. */
interface Keyed {
  key: string;
  model: string;
  case: string;
}

export type SavedReply = Keyed & Reply;
export type CaseResult = Keyed &
  ({ reply: string; score: Score; error?: undefined } | { error: string; score?: undefined });

/** An evaluation's saved work. Replies are kept apart from their scores, so a new judge asks no model again. */
export class Store {
  readonly replies: ReadonlyMap<string, SavedReply>;
  readonly #folder: string;
  readonly #results: Map<string, CaseResult>;

  constructor(folder: string) {
    this.#folder = folder;
    this.replies = new Map(
      this.#journal<SavedReply>("replies")
        .recover()
        .map((row) => [row.key, row]),
    );
    this.#results = new Map(
      this.#journal<CaseResult>("results")
        .recover()
        .map((row) => [row.key, row]),
    );
  }

  resultOf(key: string): CaseResult | undefined {
    return this.#results.get(key);
  }

  /** Leaves in the results' file only the scores that this command asks for. Other scores move aside. */
  keepOnly(keys: ReadonlySet<string>): void {
    const scored = [...this.#results.values()].filter(({ score }) => score);
    for (const row of scored) if (!keys.has(row.key)) this.#journal("superseded").append(row);
    const kept = scored.filter(({ key }) => keys.has(key));
    this.#journal("results").replace(kept);
    this.#results.clear();
    for (const row of kept) this.#results.set(row.key, row);
  }

  saveReply(reply: SavedReply): SavedReply {
    this.#journal("replies").append(reply);
    return reply;
  }

  saveResult(result: CaseResult): void {
    this.#journal("results").append(result);
    this.#results.set(result.key, result);
  }

  #journal<Row>(name: keyof typeof STORE_FILES): Journal<Row> {
    return new Journal(join(this.#folder, STORE_FILES[name]));
  }
}
