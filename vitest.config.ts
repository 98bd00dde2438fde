import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

function project(name, more = {}) {
  return {
    test: {
      name,
      include: [`test/${name}/**/*.test.ts`],
      restoreMocks: true,
      unstubEnvs: true,
      server: { deps: { external: [/\/dist\//] } },
      testTimeout: 120_000,
      hookTimeout: 300_000,
      ...more,
    },
  };
}

export default defineConfig({
  test: {
    // The default leaves a core idle, which halves a small machine. Each engine holds a gigabyte or two.
    maxWorkers: Math.min(4, availableParallelism()),
    projects: [
      // In these two, which are `npm test`, the files share a few processes: a test puts back what it changes.
      project("node", {
        include: ["test/**/*.test.ts"],
        exclude: ["test/{engine,browser,shared,slow}/**"],
        isolate: false,
      }),
      project("engine", {
        globalSetup: "test/engine/support/set-up.ts",
        setupFiles: "test/engine/support/use-warm-python.ts",
        isolate: false,
      }),
      project("browser"),
      project("slow"),
      project("shared"),
    ],
  },
});
