import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const GUIDEPATH = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

const SAMPLE_MS = 20;
/** Looking for child processes takes time from the contender, so it is done less often. */
const SAMPLES_PER_SEARCH = 10;

/**
 * Runs a command to its end. Gives its wall time, the peak memory of its whole process tree (on Linux), and
 * `result`: its output, or else the last line of it, as JSON. A command that fails is an error.
 */
export async function measure(command, args, { cwd, env } = {}) {
  const start = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let [kilobytes, samples, tree] = [0, 0, []];
  const sampler = setInterval(() => {
    if (samples++ % SAMPLES_PER_SEARCH === 0) tree = processTree(child.pid);
    kilobytes = Math.max(kilobytes, treeKilobytes(tree));
  }, SAMPLE_MS);
  const [output, errors, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]).finally(() => clearInterval(sampler));
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) {
    const tail = `${output.slice(-2000)}\n${errors.slice(-4000)}`.trim();
    throw new Error(`\`${[command, ...args].join(" ")}\` ended with ${status ?? signal}:\n${tail}`);
  }
  const result = jsonOf(output) ?? jsonOf(output.trimEnd().split("\n").at(-1));
  return { seconds, megabytes: kilobytes > 0 ? kilobytes / 1024 : undefined, output, result };
}

function jsonOf(output) {
  try {
    return JSON.parse(output);
  } catch {
    return undefined;
  }
}

/** What the tree holds now, or one member's own peak if that is more, since a peak can fall between samples. */
function treeKilobytes(tree) {
  const statuses = tree.map((pid) => fromProc(() => readFileSync(`/proc/${pid}/status`, "utf8"), ""));
  const field = (name) => statuses.map((status) => Number(status.match(`${name}:\\s*(\\d+)`)?.[1] ?? 0));
  return Math.max(
    field("VmRSS").reduce((total, size) => total + size),
    ...field("VmHWM"),
  );
}

function processTree(pid) {
  const children = fromProc(() => readdirSync(`/proc/${pid}/task`), []).flatMap(
    (thread) =>
      fromProc(() => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g)) ?? [],
  );
  return [pid, ...children.flatMap(processTree)];
}

/** A process can end while it is read, and only Linux has /proc. */
function fromProc(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}
