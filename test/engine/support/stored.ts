import { cpSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { project, ROOT } from "../../support/project.ts";

const STORED = join(ROOT, "test/stored");
const COMMIT = "1".repeat(40);

/** A copy of the stored samples, with their model in a hub cache, so that no run names a folder of this machine. */
export function storedProject() {
  const work = project({ "hub/models--stored--model/refs/main": COMMIT });
  cpSync(STORED, work.folder, { recursive: true });
  cpSync(join(STORED, "model"), work.path(`hub/models--stored--model/snapshots/${COMMIT}`), {
    recursive: true,
  });
  // A warm Python has already read where the hub's cache is.
  const python = { GUIDEPATH_PYTHON: inject("pythons").cold, OMP_NUM_THREADS: "1" };
  return { ...work, env: { ...python, HF_HUB_CACHE: work.path("hub"), HF_HUB_OFFLINE: "1" } };
}
