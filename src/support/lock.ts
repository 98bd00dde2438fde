import { closeSync, fstatSync, lstatSync, openSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import type Database from "libsql";
import { codeOf, InputError } from "./errors.ts";
import { makeFolder, PRIVATE_FILE, writing } from "./files.ts";

const LOCK_FILE = ".guidepath.lock";
/** Long enough for another command's save to end, and for one of two that start together to win. */
const WAIT_MS = 1000;
/** This process's own locks. To open and close one's file a second time would end it. */
const held = new Set<string>();

/** Makes the folder if need be, and keeps every other command from changing it. */
export function lockFolder(folder: string): Disposable {
  makeFolder(folder);
  const lock = tryLock(join(folder, LOCK_FILE), WAIT_MS);
  if (lock === undefined) {
    const problem = "Another command is using this folder.";
    throw new InputError({ file: folder, problem, fix: "Wait for it to end, or stop it." });
  }
  return lock;
}

/** Gives nothing if another holds the lock. It is the operating system's, which Node reaches only through
 *  SQLite, so it ends with its process, however that ends and in whichever container it ran. */
export function tryLock(file: string, waitMs = 0): Disposable | undefined {
  const path = join(realpathSync.native(dirname(file)), basename(file));
  if (held.has(path)) return undefined;
  // A lock is empty, so this is a link or a stray file that came with a shared folder.
  if (lstatSync(path, { throwIfNoEntry: false })?.size) rmSync(path, { force: true });
  const descriptor = writing(file, () => openSync(path, "a", PRIVATE_FILE));
  const { database, isBusy } = lockAsDatabase(path, waitMs);
  function close(): void {
    database?.close();
    closeSync(descriptor);
  }
  // A holder removes the file as it leaves, and a lock on a removed file keeps no one out.
  if (isBusy || fstatSync(descriptor).ino !== lstatSync(path, { throwIfNoEntry: false })?.ino) {
    close();
    return isBusy ? undefined : tryLock(file, waitMs);
  }
  held.add(path);
  return {
    [Symbol.dispose]() {
      // Windows cannot remove a file that is open.
      if (process.platform !== "win32") rmSync(path, { force: true });
      held.delete(path);
      close();
    },
  };
}

function lockAsDatabase(path: string, waitMs: number): { database?: Database.Database; isBusy: boolean } {
  let database: Database.Database | undefined;
  try {
    database = new (createRequire(import.meta.url)("libsql") as typeof Database)(path);
    database.exec(`PRAGMA busy_timeout = ${waitMs}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
    return { database, isBusy: false };
  } catch (error) {
    // Some cluster file systems have no locks, and work must still be possible there.
    return { database, isBusy: codeOf(error) === "SQLITE_BUSY" };
  }
}
