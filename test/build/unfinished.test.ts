import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.ts";

test("eval warns of a build that is not finished, and check fails it", async () => {
  const { path, read, write, run } = project();
  cpSync(join(ROOT, "test/stored/built"), path("bench"), { recursive: true });
  const command = "eval bench --model openai:any --judge lexical --dry-run";
  expect((await run(command)).stderr).not.toContain("not finished");
  write(
    "bench/build/run.json",
    JSON.stringify({ ...JSON.parse(read("bench/build/run.json")), isFinished: false }),
  );
  expect((await run(command)).stderr).toContain("The build of bench is not finished");
  expect(await run("check bench")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("not finished"),
  });
});
