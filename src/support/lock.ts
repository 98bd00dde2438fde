import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type Database from "libsql";
import { codeOf, InputError } from "./errors.ts";
import { makeFolder, PRIVATE_FILE, writing } from "./files.ts";

const LOCK_FILE = ".guidepath.lock";
/** Long enough for another command's save to end, and for one of two that start together to win. */
const WAIT_MS = 1000;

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
  const id = emptyFileAt(file);
  let database: Database.Database | undefined;
  try {
    database = new (createRequire(import.meta.url)("libsql") as typeof Database)(file);
    database.exec(`PRAGMA busy_timeout = ${waitMs}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
  } catch (error) {
    if (codeOf(error) === "SQLITE_BUSY") return void database?.close();
    // Some cluster file systems have no locks. Work must still be possible there.
  }
  // A holder removes the file as it leaves, and a lock on a removed file keeps no one out.
  if (id === undefined || id !== idOf(file)) {
    database?.close();
    return tryLock(file, waitMs);
  }
  let isHeld = true;
  return {
    [Symbol.dispose]() {
      // Windows cannot remove a file that is open.
      if (isHeld && process.platform !== "win32") rmSync(file, { force: true });
      isHeld = false;
      database?.close();
    },
  };
}

/** One that is there is never opened: closing it would end this process's lock on it. */
function emptyFileAt(file: string): bigint | undefined {
  // A lock is empty, so this is a link or a stray file that came with a shared folder.
  if (lstatSync(file, { throwIfNoEntry: false })?.size) rmSync(file, { force: true });
  try {
    writing(file, () => writeFileSync(file, "", { flag: "wx", mode: PRIVATE_FILE }));
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  return idOf(file);
}

function idOf(file: string): bigint | undefined {
  return lstatSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}
