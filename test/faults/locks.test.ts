import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { makeCases } from "../../src/index.ts";
import { lockFolder, tryLock } from "../../src/support/lock.ts";
import { benchmarkOf, reviewing } from "../report/support.ts";
import { EXAMPLES, project, ROOT } from "../support/project.ts";

const COUNTER = `
  import { readFileSync, writeFileSync } from "node:fs";
  import { tryLock } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/support/lock.js")))};

  for (let done = 0; ; ) {
    const lock = tryLock("lock", 20);
    if (!lock) continue;
    writeFileSync("count", String(Number(readFileSync("count", "utf8")) + 1));
    if (++done === 100) process.kill(process.pid, "SIGKILL");
    lock[Symbol.dispose]();
  }
`;

test("programs never hold a lock together, and one that is killed with it holds no one up", async () => {
  const { folder, read } = project({ "counter.mjs": COUNTER, count: "0" });
  const run = () => promisify(execFile)(process.execPath, ["counter.mjs"], { cwd: folder });
  const endings = await Promise.all([1, 2, 3, 4].map(() => run().catch(({ stderr }) => stderr)));
  expect([endings, read("count")]).toEqual([["", "", "", ""], "400"]);
});

test.each(["", "1@another-machine"])(
  "a lock file that holds %j, and that no one holds, is taken",
  (content) => {
    const { path, folder } = project({ lock: content });
    {
      using lock = tryLock(path("lock"));
      expect([lock, tryLock(path("lock"))]).toEqual([expect.anything(), undefined]);
    }
    if (process.platform !== "win32") expect(readdirSync(folder)).toEqual([]);
  },
);

test("while one command saves to a benchmark, `cases` and `review` do not", async () => {
  const work = benchmarkOf("sore-throat");
  const { api } = await reviewing(work);
  const [{ id, version }] = (await api("overview")).cases;
  const before = work.read("bench/cases.jsonl");
  using _lock = lockFolder(work.path("bench"));
  const trees = [`${EXAMPLES}/sore-throat.yaml`];
  expect(() => makeCases({ trees, out: work.path("bench") })).toThrow(/Another command is using/);
  expect(await api("case", { id, version, review: { verdict: "rejected" } })).toEqual({
    problems: [expect.stringMatching(/Another command is using/)],
  });
  expect(work.read("bench/cases.jsonl")).toBe(before);
});
