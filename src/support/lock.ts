import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";

/** Takes the lock and gives its release, or gives nothing if a live process holds it. The lock names its
 *  process, rather than expiring, so a killed command can be run again at once. */
export function tryLock(file: string): (() => void) | undefined {
  try {
    writeFileSync(file, `${process.pid}@${hostname()}`, { flag: "wx" });
    return () => rmSync(file, { force: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  const [pid, host] = readFileSync(file, "utf8").split("@");
  if (host !== hostname() || isRunning(Number(pid))) return undefined;
  rmSync(file, { force: true });
  return tryLock(file);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
