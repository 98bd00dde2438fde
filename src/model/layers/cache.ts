import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type Database from "libsql";
import { cacheFolder } from "../../support/cache-folder.ts";
import { messageOf } from "../../support/errors.ts";
import { kindOf, makeFolder, PRIVATE_FILE } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import type { OnProgress } from "../../support/progress.ts";
import type { Reply } from "../model.ts";
import type { ModelUsage } from "../usage.ts";
import type { Ask } from "./layer.ts";

const LOCK_WAIT_MS = 5000;

interface Table {
  database: Database.Database;
  select: Database.Statement<[string]>;
  insert: Database.Statement<[string, string]>;
}

export function replyCacheFile(): string {
  return join(process.env.GUIDEPATH_CACHE || cacheFolder(), "replies.sqlite");
}

/** The replies that all of a user's runs share. It only saves money, so a run goes on if it breaks. */
export class ReplyCache implements AsyncDisposable {
  readonly #file = replyCacheFile();
  readonly #isDryRun: boolean;
  readonly #onProgress: OnProgress;
  #opening?: Promise<Table | undefined>;
  #isBroken = false;

  constructor(isDryRun: boolean, onProgress: OnProgress) {
    this.#isDryRun = isDryRun;
    this.#onProgress = onProgress;
  }

  around(next: Ask, usage: ModelUsage): Ask {
    return async (request, key) => {
      this.#opening ??= this.#open().catch((error) => this.#giveUp(error));
      const table = await this.#opening;
      const saved = this.#use(table, ({ select }): Reply | undefined => {
        const row = select.get(key) as { entry: Uint8Array } | undefined;
        return row && replyIn(Buffer.from(row.entry).toString(), key);
      });
      if (saved && request.isUsable?.(saved) !== false) {
        usage.reused.cache++;
        return saved;
      }
      const reply = await next(request, key);
      if (!this.#isDryRun)
        this.#use(table, ({ insert }) => insert.run(key, entryOf(JSON.stringify(reply), key)));
      return reply;
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    (await this.#opening)?.database.close();
  }

  async #open(): Promise<Table | undefined> {
    if (this.#isDryRun && kindOf(this.#file) === undefined) return undefined;
    makeFolder(dirname(this.#file));
    // SQLite would make the file readable by all. Its side files take this one's mode.
    if (kindOf(this.#file) === undefined) writeFileSync(this.#file, "", { flag: "a", mode: PRIVATE_FILE });
    const { default: Database } = await import("libsql");
    const database = new Database(this.#file);
    database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
    try {
      database.exec("PRAGMA journal_mode = WAL");
    } catch (error) {
      // This one change does not wait for a lock. Whoever holds it is making the same change.
      if (!/locked|busy/i.test(messageOf(error))) throw error;
    }
    database.exec("PRAGMA synchronous = NORMAL");
    database.exec("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL)");
    return {
      database,
      // As bytes, since libsql ends the process at text that is not UTF-8.
      select: database.prepare("SELECT CAST(reply AS BLOB) AS entry FROM replies WHERE key = ?"),
      insert: database.prepare("INSERT OR REPLACE INTO replies VALUES (?, ?)"),
    };
  }

  #use<Result>(table: Table | undefined, work: (table: Table) => Result): Result | undefined {
    try {
      return table && !this.#isBroken ? work(table) : undefined;
    } catch (error) {
      return this.#giveUp(error);
    }
  }

  #giveUp(error: unknown): undefined {
    this.#isBroken = true;
    this.#onProgress({
      kind: "warning",
      message: `Going on without the reply cache, ${this.#file}: ${messageOf(error)}. Delete it, or move it with GUIDEPATH_CACHE.`,
    });
  }
}

/** SQLite does not notice a damaged text, and a reply with another dose in it would change a score. */
function entryOf(json: string, key: string): string {
  return `${hashOf(key + json)} ${json}`;
}

function replyIn(entry: string, key: string): Reply | undefined {
  const json = entry.slice(entry.indexOf(" ") + 1);
  return entry === entryOf(json, key) ? JSON.parse(json) : undefined;
}
