import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const IS_POSIX = process.platform !== "win32";

/** The options of a command that is to meet this fault: see faulty-disk.js. */
export const withFault = (fault) => ({
  env: { FAULT: fault, NODE_OPTIONS: `--import=${new URL("faulty-disk.js", import.meta.url)}` },
});

export const pathsUnder = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

/** Every file's bytes, by its path. */
export function filesUnder(folder) {
  const files = pathsUnder(folder).filter((path) => lstatSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}

/** What anyone but the owner could open. */
export const exposedUnder = (folder) =>
  pathsUnder(folder).filter((path) => lstatSync(join(folder, path)).mode & 0o077);

/** A container may have nothing that clears away an orphan that has exited, so Linux is asked for its state. */
export function isRunning(pid) {
  try {
    return process.platform === "linux"
      ? !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function childrenOf(pid) {
  const { stdout } = spawnSync("ps", ["-A", "-o", "ppid=,pid="], { encoding: "utf8" });
  return [...stdout.matchAll(new RegExp(`^ *${pid} +(\\d+)`, "gm"))].map(([, child]) => Number(child));
}
