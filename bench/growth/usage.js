import { existsSync, readFileSync, writeFileSync } from "node:fs";

const TICKS_IN_A_SECOND = 100;

/** CPU time so far and peak memory, of this process and, on Linux, of the engine that it has started. */
export function usage() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const total = { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
  const children = `/proc/self/task/${process.pid}/children`;
  for (const child of (existsSync(children) && readFileSync(children, "utf8").match(/\d+/g)) || []) {
    const [user, system] = readFileSync(`/proc/${child}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
    total.seconds += (Number(user) + Number(system)) / TICKS_IN_A_SECOND;
    total.megabytes += /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child}/status`, "utf8"))[1] / 1024;
  }
  return total;
}

// A command is measured by loading this file before it.
const file = process.env.USAGE_FILE;
if (file) process.on("exit", () => writeFileSync(file, JSON.stringify(usage())));
