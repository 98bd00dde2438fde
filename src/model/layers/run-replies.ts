import { join } from "node:path";
import { Journal, type Place } from "../../run/journal.ts";
import { StoppedError } from "../../support/errors.ts";
import { type ChatRequest, PendingError, type Reply } from "../model.ts";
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

interface Answer {
  reply: Reply;
  place?: Place;
}

/** A run's replies, each written down as it arrives, so that nothing is asked twice. It holds no prompts, and
 *  of a written reply it keeps only the place in memory. */
export class RunReplies {
  readonly #journal?: Journal<Row>;
  readonly #isDryRun: boolean;
  /** This command's requests, whether answered or in flight. */
  readonly #asked = new Map<string, Promise<Answer> | Place>();
  #earlier?: Map<string, Place>;

  constructor(folder: string | undefined, isDryRun: boolean) {
    this.#journal = folder === undefined ? undefined : new Journal(join(folder, REPLIES_FILE));
    this.#isDryRun = isDryRun;
  }

  around(next: Ask, usage: ModelUsage, round: number | undefined): Ask {
    const { role, model } = usage;
    const replayOrAsk = async (request: ChatRequest, key: string): Promise<Answer> => {
      const place = this.#places().get(key);
      const row = place && this.#rowAt(place, key);
      if (row && row.round === round && request.isUsable?.(row) !== false) {
        usage.reused.run++;
        return { reply: replyIn(row), place };
      }
      const reply = await next(request, key);
      return {
        reply,
        place: this.#isDryRun ? undefined : this.#journal?.append({ key, role, model, round, ...reply }),
      };
    };
    // Requests that follow from stand-ins look alike where the real ones would differ, so each is counted.
    if (this.#isDryRun) return async (request, key) => (await replayOrAsk(request, key)).reply;

    return async (request, key) => {
      const asked = this.#asked.get(key);
      if (asked) {
        const reply = asked instanceof Promise ? (await asked).reply : replyIn(this.#rowAt(asked, key));
        usage.duplicates++;
        return reply;
      }
      const asking = replayOrAsk(request, key);
      this.#asked.set(key, asking);
      try {
        const { reply, place } = await asking;
        if (place) this.#asked.set(key, place);
        return reply;
      } catch (error) {
        if (!(error instanceof PendingError)) this.#asked.delete(key);
        throw error;
      }
    };
  }

  hadEarlier(key: string): boolean {
    return this.#places().has(key);
  }

  async settled(): Promise<void> {
    await Promise.allSettled([...this.#asked.values()].filter((asked) => asked instanceof Promise));
  }

  #places(): Map<string, Place> {
    this.#earlier ??= new Map(
      Array.from(this.#journal?.entries() ?? [], ({ row, place }) => [row.key, place]),
    );
    return this.#earlier;
  }

  #rowAt(place: Place, key: string): Row {
    const row = this.#journal?.at(place);
    if (row?.key === key) return row;
    throw new StoppedError(
      `${this.#journal?.file} was changed while in use. Run the command again to resume.`,
    );
  }
}

function replyIn({ key: _key, role: _role, model: _model, round: _round, ...reply }: Row): Reply {
  return reply;
}
