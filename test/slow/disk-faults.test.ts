import { cpSync, existsSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { Random } from "../../src/support/random.ts";
import { ADMISSION, ASPIRIN, CHEST, scripted } from "../build/support.ts";
import { numberedCases, numberIn, RIGHT, WRONG } from "../evaluate/support.ts";
import { verdictOn } from "../judge/support/scripted.ts";
import { filesUnder, IS_POSIX, withFault } from "../support/faults.ts";
import { EXAMPLES, project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

/** For each command and fault. Above a command's number of changes, every one of them is tried. */
const TRIALS = Number(process.env.TRIALS ?? 8);
/** With a version, a fault after the run's very end does not start a new round. */
const ONE_AT_A_TIME = { concurrency: 1, modelVersion: "1", cache: false };
const FLAGS = "--concurrency 1 --model-version 1 --no-cache";

const byCase = (work) => work.rows("out/results.jsonl").sort((a, b) => a.case.localeCompare(b.case));
const pathsAndBytes = (work) => filesUnder(work.path("out"));
const answering = () =>
  chatServer((prompt, { body }) => {
    if (body.model === "judge") return verdictOn(prompt, (step) => 1 + (step.length % 5));
    return numberIn(prompt) % 2 === 0 ? RIGHT : WRONG;
  });

/** Each gives a command that writes to `out`, and all of its outcome that a fault must not change. */
const JOBS = {
  async eval(work) {
    work.write("cases.jsonl", numberedCases(4));
    const server = await answering();
    return {
      server,
      command: `eval cases.jsonl --model ${server.model} --judge ${server.named("judge")} ${FLAGS}`,
      outcome: ({ results }) => [results.map((one) => ({ ...one, resumed: 0 })), byCase(work)],
    };
  },
  async build(work) {
    work.write("chest.md", CHEST);
    const server = await chatServer(scripted([ADMISSION, ASPIRIN]).answer);
    const isContent = ([path]) => !/replies|(run|record)\.json/.test(path);
    return {
      server,
      command: `build chest.md --model ${server.model} --per-path 1 ${FLAGS}`,
      outcome: () => [
        Object.entries(pathsAndBytes(work)).filter(isContent),
        JSON.parse(work.read("out/build/record.json")),
      ],
    };
  },
  async experiment(work) {
    work.write("cases.jsonl", numberedCases(2));
    const server = await answering();
    const [evaluation, grid] = [
      { judge: "lexical", ...ONE_AT_A_TIME },
      [{ model: ["a", "b"].map(server.named) }],
    ];
    work.write(
      "grid.yaml",
      stringify({ format: 1, evaluation, benchmarks: [{ benchmark: "cases.jsonl" }], grid }),
    );
    return {
      server,
      command: "experiment grid.yaml",
      outcome: ({ rows }) => [rows, work.read("out/table.md")],
    };
  },
  async cases(work) {
    cpSync(EXAMPLES, work.path("examples"), { recursive: true });
    await work.json("cases examples/sore-throat.yaml --out earlier --per-path 1");
    return { command: "cases examples/sore-throat.yaml", outcome: () => pathsAndBytes(work) };
  },
  async convert(work) {
    await work.json("cases --out bench --per-path 1", { more: [`${EXAMPLES}/sore-throat.yaml`] });
    return { command: "convert bench --to mega-cdp", outcome: () => pathsAndBytes(work) };
  },
};

describe.runIf(IS_POSIX).each(Object.keys(JOBS))("`%s` ends as if left alone", (name) => {
  test.for([
    ["after a kill", "kill"],
    ["after a full disk", "full"],
  ])("%s in the middle of a write", { timeout: 900_000 }, async ([, fault], { annotate }) => {
    const work = project();
    const { server, command, outcome } = await JOBS[name](work);
    const line = `${command} --out out`;
    function startAfresh() {
      rmSync(work.path("out"), { recursive: true, force: true });
      if (existsSync(work.path("earlier")))
        cpSync(work.path("earlier"), work.path("out"), { recursive: true });
      return server?.requests.splice(0).length ?? 0;
    }

    startAfresh();
    const alone = await work.run(`${line} --json`, withFault(fault));
    const expected = outcome(JSON.parse(alone.stdout));
    const needed = startAfresh();
    const changes = Array.from(
      { length: Number(/Changes: (\d+)/.exec(alone.stderr)[1]) },
      (_, index) => index + 1,
    );
    const moments = new Random(name, fault).shuffled(changes).slice(0, TRIALS);
    for (const moment of moments) {
      const where = `${fault}:${moment}`;
      const { status, stdout, stderr } = await work.run(line, withFault(where));
      if (fault === "kill") expect(status, where).toBe(null);
      else {
        expect(stdout + stderr, where).toMatch(/the disk is full.*run the command again/);
        // Only a report is missing from work that ends well.
        expect(status, where).toBe(
          /No report was written/.test(stderr) && !/Incomplete|Left to do/.test(stdout) ? 0 : 3,
        );
      }
      expect(outcome(await work.json(line)), where).toEqual(expected);
      expect(
        Object.keys(pathsAndBytes(work)).filter((path) => path.includes(".draft")),
        where,
      ).toEqual([]);
      // A model and a judge each have one request in flight, and may have sent the next.
      expect(startAfresh(), where).toBeLessThanOrEqual(needed + 4);
    }
    await annotate(`${moments.length} of ${changes.length} moments`);
  });
});
