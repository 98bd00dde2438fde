import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SCRIPT = join(import.meta.dirname, "warm_python.py");

/** The tests start some forty engines. This gives a stand-in for `python` under which each starts at once. */
export async function startWarmPython(python) {
  const folder = mkdtempSync(join(tmpdir(), "warm-"));
  const [address, command] = [join(folder, "socket"), join(folder, "python")];
  writeFileSync(command, `#!/bin/sh\nexec "${python}" "${SCRIPT}" "${address}" "$@"\n`, { mode: 0o755 });
  // Threads do not survive a fork, and the tiny models gain nothing from them.
  const env = { ...process.env, OMP_NUM_THREADS: "1", PYTHONUTF8: "1", PYTHONWARNINGS: "ignore" };
  const server = spawn(python, [SCRIPT, address, "--serve"], { env, stdio: ["pipe", "pipe", 2] });
  await once(server.stdout, "data");
  function stop() {
    server.stdin.end();
    rmSync(folder, { recursive: true });
  }
  return { command, stop };
}
