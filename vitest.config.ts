import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The default leaves a core idle, which halves a small machine. Each engine holds a gigabyte or two.
    maxWorkers: Math.min(4, availableParallelism()),
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/{engine,browser,shared,slow}/**"],
        },
      },
      {
        extends: true,
        test: {
          name: "engine",
          include: ["test/engine/**/*.test.ts"],
          globalSetup: "test/engine/support/set-up.ts",
        },
      },
      { extends: true, test: { name: "browser", include: ["test/browser/**/*.test.ts"] } },
      { extends: true, test: { name: "slow", include: ["test/slow/**/*.test.ts"] } },
      { extends: true, test: { name: "shared", include: ["test/shared/**/*.test.ts"] } },
    ],
  },
});
