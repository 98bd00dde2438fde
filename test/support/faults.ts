import { spawnSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./project.ts";

export const IS_POSIX = process.platform !== "win32";

/** The options of a command that is to meet this fault: see faulty-disk.js. */
export const withFault = (fault) => ({
  env: { FAULT: fault, NODE_OPTIONS: `--import=${new URL("faulty-disk.js", import.meta.url)}` },
});

/** Runs a command after a line of shell, such as a `ulimit`, which the system itself then enforces. */
export function runUnder(shell, { folder }, command, env = {}) {
  const words = [process.execPath, join(ROOT, "dist/cli/main.js"), ...command.split(" ")];
  return spawnSync("sh", ["-c", `${shell}; exec "$@"`, "sh", ...words], {
    cwd: folder,
    env: { ...process.env, GUIDEPATH_CACHE: join(folder, "cache"), ...env },
    encoding: "utf8",
  });
}

export const pathsUnder = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

/** Every file's bytes, by its path. */
export function filesUnder(folder) {
  const files = pathsUnder(folder).filter((path) => lstatSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), "latin1")]));
}

/** What anyone but the owner could open. */
export const exposedUnder = (folder) =>
  pathsUnder(folder).filter((path) => lstatSync(join(folder, path)).mode & 0o077);

/** A dead process that no one has yet waited for does not count. */
export function isRunning(pid) {
  return /^[^Z]/.test(
    spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim(),
  );
}

export function childrenOf(pid) {
  const { stdout } = spawnSync("ps", ["-A", "-o", "ppid=,pid="], { encoding: "utf8" });
  return [...stdout.matchAll(new RegExp(`^ *${pid} +(\\d+)`, "gm"))].map(([, child]) => Number(child));
}
