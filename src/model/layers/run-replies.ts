import { join } from "node:path";
import { Journal } from "../../run/journal.ts";
import { PendingError, type Reply } from "../model.ts";
import type { ModelUsage } from "../usage.ts";
import type { Ask } from "./layer.ts";

export const REPLIES_FILE = "replies.jsonl";

interface Row extends Reply {
  key: string;
  role: string;
  model: string;
  /** The only round in which it counts, for a model that can change. */
  round?: number;
}

/** A run's replies, each written down as it arrives, so that nothing is asked twice. It holds no prompts. */
export class RunReplies {
  readonly #journal?: Journal<Row>;
  readonly #isDryRun: boolean;
  /** This command's requests, whether answered or in flight. */
  readonly #asked = new Map<string, Promise<Reply>>();
  #earlier?: Map<string, Row>;

  constructor(folder: string | undefined, isDryRun: boolean) {
    this.#journal = folder === undefined ? undefined : new Journal(join(folder, REPLIES_FILE));
    this.#isDryRun = isDryRun;
  }

  around(next: Ask, usage: ModelUsage, round: number | undefined): Ask {
    const { role, model } = usage;
    const replayOrAsk: Ask = async (request, key) => {
      const row = this.#rows().get(key);
      if (row && row.round === round && request.isUsable?.(row) !== false) {
        usage.reused.run++;
        return replyIn(row);
      }
      const reply = await next(request, key);
      if (!this.#isDryRun) this.#journal?.append({ key, role, model, round, ...reply });
      return reply;
    };
    // Requests that follow from stand-ins look alike where the real ones would differ, so each is counted.
    if (this.#isDryRun) return replayOrAsk;

    return async (request, key) => {
      const asked = this.#asked.get(key);
      if (asked) {
        const reply = await asked;
        usage.duplicates++;
        return reply;
      }
      const asking = replayOrAsk(request, key);
      this.#asked.set(key, asking);
      try {
        return await asking;
      } catch (error) {
        if (!(error instanceof PendingError)) this.#asked.delete(key);
        throw error;
      }
    };
  }

  hadEarlier(key: string): boolean {
    return this.#rows().has(key);
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.#asked.values());
  }

  #rows(): Map<string, Row> {
    this.#earlier ??= new Map(this.#journal?.recover().map((row) => [row.key, row]));
    return this.#earlier;
  }
}

function replyIn({ key: _key, role: _role, model: _model, round: _round, ...reply }: Row): Reply {
  return reply;
}
