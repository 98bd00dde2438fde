import { appendFileSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { Journal } from "../../src/run/journal.ts";
import { numberedCases, RIGHT } from "../evaluate/support.ts";
import { benchmarkOf, evaluated, reviewing } from "../report/support.ts";
import { filesUnder, IS_POSIX, withFault } from "../support/faults.ts";
import { EXAMPLES, project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

describe("a journal", () => {
  test.each([
    ["half a row", '{"n":1}\n{"n":', [1]],
    ["half a character", Buffer.from('{"n":1}\n{"n":"热').subarray(0, -1), [1]],
    ["the zeros that a loss of power leaves", '{"n":1}\n\0\0\0', [1]],
    ["what an editor leaves", '\uFEFF{"n":1}\r\n\r\n{"n":2}', [1, 2]],
  ])("that ends in %s is read untouched, and can be added to", (_, content, whole) => {
    const { path, folder } = project({ "log.jsonl": content });
    const before = filesUnder(folder);
    const numbers = () => new Journal(path("log.jsonl")).read().map(({ n }) => n);
    expect([numbers(), filesUnder(folder)]).toEqual([whole, before]);
    new Journal(path("log.jsonl")).append({ n: 9 });
    expect(numbers()).toEqual([...whole, 9]);
  });

  test.each(["{", "null"])("names the damaged line %s in its middle", (line) => {
    const { path } = project({ "log.jsonl": `{"n":1}\n\n${line}\n{"n":2}\n` });
    expect(() => new Journal(path("log.jsonl")).read()).toThrow(/log.jsonl:3: This line is damaged. Delete/);
  });
});

test("half a line in each of a run's journals, and in the labels, spoils nothing that comes after", async () => {
  const work = benchmarkOf("sore-throat");
  const first = await evaluated(work);
  const journals = ["replies", "results", "superseded", "usage"].map((name) => `run/${name}.jsonl`);
  for (const file of [...journals, "bench/labels.jsonl"]) appendFileSync(work.path(file), '{"key":"ha');
  const second = await evaluated(work);
  expect(second.results.map(({ metrics }) => metrics)).toEqual(first.results.map(({ metrics }) => metrics));
  expect(journals.slice(1).map((file) => work.rows(file).length)).toEqual([32, 32, 4]);

  const { api } = await reviewing(work, { run: [work.path("run")] });
  const { id } = (await api("labels")).tasks.find(({ kind }) => kind === "pair");
  await api("label", { id, answer: true });
  expect((await api("labels")).answers).toEqual({ [id]: true });
});

describe.runIf(IS_POSIX)("when the system takes only part of a write", () => {
  test("the old file stays whole", async () => {
    const work = project({ "cases.jsonl": numberedCases(100), "out.csv": "old" });
    const { status, stderr } = await work.run("convert cases.jsonl --to csv --out out.csv --force", {
      before: "ulimit -f 2",
    });
    expect(stderr).toMatch(/^out.csv could not be written: .*Make room, and run the command again.\n$/);
    expect([status, work.read("out.csv"), readdirSync(work.folder).length]).toEqual([3, "old", 2]);
  });

  test("output that was sent to a file is not passed off as whole", async () => {
    const work = project({ "long.md": "Treat a fever at once.\n\n".repeat(500) });
    const { status, stderr } = await work.run("read long.md", { before: "ulimit -f 2; exec > out.md" });
    expect([status, stderr]).toEqual([3, expect.stringContaining("The output could not be written")]);
  });
});

test("a full disk stops an evaluation, which then asks only for what it could not save", async () => {
  const work = project({ "cases.jsonl": numberedCases(6) });
  const server = await chatServer(() => RIGHT);
  const command = `eval cases.jsonl --model ${server.model} --judge lexical --concurrency 1 --out run`;
  const full = await work.run(command, withFault("full:10"));
  expect(full).toMatchObject({ status: 3, stdout: "", stderr: expect.stringMatching(/the disk is full/) });
  const { results } = await work.json(command);
  expect(results[0]).toMatchObject({ scored: 6, errors: 0 });
  expect(results[0].resumed).toBeGreaterThan(0);
  expect(server.requests.length).toBeLessThanOrEqual(7);
});

test("what a killed `cases` left is never taken for a person's edits", async () => {
  const work = benchmarkOf("sore-throat");
  const tree = `${EXAMPLES}/sore-throat.yaml`;
  const before = work.read("bench/cases.jsonl");
  for (let change = 10; work.read("bench/cases.jsonl") === before; change++) {
    const killed = await work.run("cases --out bench --seed 1", {
      ...withFault(`kill:${change}`),
      more: [tree],
    });
    expect(killed.status).not.toBe(0);
  }
  await work.json("cases --out bench --seed 2", { more: [tree] });
  expect((await check(work.path("bench"))).problems).toEqual([]);
  expect(Object.keys(filesUnder(work.path("bench"))).filter((name) => name.includes(".guidepath"))).toEqual(
    [],
  );
});
