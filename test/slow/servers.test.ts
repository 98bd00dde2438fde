import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { check } from "../../src/index.ts";
import { Random } from "../../src/support/random.ts";
import { ADMISSION, ASPIRIN, CHEST, scripted } from "../build/support.ts";
import { numberedCases, numberIn, OUTCOME, RIGHT, WRONG } from "../evaluate/support.ts";
import { verdictOn } from "../judge/support/scripted.ts";
import { benchmarkOf } from "../report/support.ts";
import { filesUnder, IS_POSIX, withFault } from "../support/faults.ts";
import { project, ROOT } from "../support/project.ts";
import { completion, jsonServer, promptOf } from "../support/server.ts";

const TRIALS = Number(process.env.TRIALS ?? 8);
const LONG = { timeout: 900_000 };
/** So that a command that follows a finished one starts no new round, and only the run's own replies are reused. */
const LASTING = "--model-version 1 --no-cache";
const SOON = { "retry-after-ms": "1" };

const FAILURES = [
  () => ({ status: 500, headers: SOON, body: { error: { message: "Oops" } } }),
  () => ({ status: 503, headers: SOON, body: "<html>Down</html>" }),
  () => ({ status: 429, headers: SOON, body: {} }),
  () => ({ body: { error: { message: "The gateway lost it" } } }),
  () => completion("Decision flow:\n1. Sys", { finish: "abort" }),
  (response) => void response.destroy(),
  (response) =>
    void response.writeHead(200, { "content-length": 999 }).write('{"choi', () => response.destroy()),
];

/** `trouble.before` sees each request first, and says whether it is to fail. */
async function troubledServer(answer) {
  const [random, trouble] = [new Random("failures"), { before: () => false, answered: 0 }];
  const { origin } = await jsonServer((request, response) => {
    if (trouble.before()) return FAILURES[random.below(FAILURES.length)](response);
    trouble.answered++;
    return completion(answer(promptOf(request), request));
  });
  return { trouble, named: (name) => `${origin}/v1#${name}` };
}

const evaluationIn = (work, out, { results }) => [
  results.map((one) => ({ ...one, resumed: 0 })),
  work.rows(`${out}/results.jsonl`).sort((a, b) => a.case.localeCompare(b.case)),
];

function answer(prompt, { body }) {
  if (body.model === "judge") return verdictOn(prompt, (step) => 1 + (step.length % 5));
  return numberIn(prompt) % 3 === 0 ? WRONG : RIGHT;
}

const JOBS = {
  async "eval with a model judge"(work) {
    work.write(
      "cases.jsonl",
      numberedCases(60, (index) => ({ outcome: `Plan ${index}`, pathway: [`Sign ${index}`] })),
    );
    const { trouble, named } = await troubledServer(answer);
    return {
      trouble,
      command: `eval cases.jsonl --model ${named("m")} --judge ${named("judge")}`,
      outcome: evaluationIn,
    };
  },
  async dialogue(work) {
    const questions = ["Is the pressure 160 or higher?", "Is the patient pregnant?"];
    work.write(
      "cases.jsonl",
      numberedCases(30, (index) => ({ questions, opening: `I am number ${index}.` })),
    );
    const { trouble, named } = await troubledServer((prompt, { body }) => {
      if (body.model === "patient") return numberIn(prompt) % 2 === 0 ? "Yes" : "No";
      return questions[(body.messages.length - 1) / 2] ?? `Final Conclusion: ${OUTCOME}`;
    });
    const models = `--model ${named("m")} --patient ${named("patient")} --judge lexical`;
    return { trouble, command: `eval cases.jsonl --setting multi ${models}`, outcome: evaluationIn };
  },
  async build(work) {
    work.write("chest.md", CHEST);
    const { trouble, named } = await troubledServer(scripted([ADMISSION, ASPIRIN]).answer);
    const outcome = (_, out) => [work.read(`${out}/cases.jsonl`), filesUnder(work.path(`${out}/trees`))];
    return { trouble, command: `build chest.md --model ${named("m")} --per-path 12`, outcome };
  },
};

async function leftAlone(name) {
  const work = project();
  const { trouble, command, outcome } = await JOBS[name](work);
  const expected = outcome(work, "alone", await work.json(`${command} ${LASTING} --out alone`));
  const needed = trouble.answered;
  trouble.answered = 0;
  const expectSame = (result) => expect(outcome(work, "out", result)).toEqual(expected);
  return {
    work,
    trouble,
    needed,
    expectSame,
    line: `${command} ${LASTING} --out out --concurrency 4 --json`,
  };
}

describe.each(Object.keys(JOBS))("%s ends as if left alone", (name) => {
  test(
    "when the server fails a third of its calls, and pays for no reply twice",
    LONG,
    async ({ annotate }) => {
      const { work, trouble, needed, expectSame, line } = await leftAlone(name);
      const random = new Random(name);
      trouble.before = () => random.below(3) === 0;
      let [commands, result] = [0, undefined];
      while (!result?.isComplete) {
        const { status, stdout } = await work.run(line);
        result = JSON.parse(stdout);
        expect([status, ++commands < 8]).toEqual([result.isComplete ? 0 : 3, true]);
        for (const { scored, errors, cases } of result.results ?? []) expect(scored + errors).toBe(cases);
      }
      await annotate(`${needed} replies, in ${commands} commands`);
      if (name === "build" && commands > 1) {
        // It kept the cases around a lost call, and drew other patients in place of those that were lost.
        const pathwaysIn = (out) =>
          work
            .rows(`${out}/cases.jsonl`)
            .map(({ pathway }) => String(pathway))
            .sort();
        expect(pathwaysIn("out")).toEqual(pathwaysIn("alone"));
        expect(filesUnder(work.path("out/trees"))).toEqual(filesUnder(work.path("alone/trees")));
      } else {
        expectSame(result);
        expect(trouble.answered).toBe(needed);
      }
    },
  );

  test("when it is killed again and again", LONG, async () => {
    const { work, trouble, needed, expectSame, line } = await leftAlone(name);
    const random = new Random(name);
    for (let kill = 0; kill < TRIALS; kill++) {
      const running = work.start(line);
      let calls = 1 + random.below(Math.floor(needed / TRIALS));
      trouble.before = () =>
        void (--calls === 0 && setTimeout(() => running.child.kill("SIGKILL"), random.below(4)));
      expect((await running.ended).status).toBe(null);
    }
    expectSame(JSON.parse((await work.run(line)).stdout));
    // Two models, each with its requests in flight.
    expect(trouble.answered - needed).toBeLessThanOrEqual(TRIALS * 2 * 4);
  });

  test("when two start at once on one folder", LONG, async () => {
    const { work, trouble, needed, expectSame, line } = await leftAlone(name);
    const endings = await Promise.all([1, 2].map(() => work.run(line)));
    const [done, other] = endings.sort((a, b) => a.status - b.status);
    expect(done.status).toBe(0);
    expectSame(JSON.parse(done.stdout));
    if (other.status !== 0)
      expect([other.status, other.stderr]).toEqual([2, expect.stringMatching(/Another command/)]);
    expect(trouble.answered).toBe(needed);
  });
});

describe("the reply cache", () => {
  async function setUp() {
    const work = project({ "cases.jsonl": numberedCases(200) });
    const { named } = await troubledServer(answer);
    const command = (out) =>
      `eval cases.jsonl --model ${named("m")} --judge lexical --model-version 1 --out ${out}`;
    const metricsOf = (result) => result.results[0].metrics;
    return { work, command, metricsOf, expected: metricsOf(await work.json(command("alone"))) };
  }

  test("changes no score, however its file is damaged", LONG, async () => {
    const { work, command, metricsOf, expected } = await setUp();
    const file = work.path("cache/replies.sqlite");
    // Recent replies are in the log beside the file, until they are moved over.
    const database = new Database(file);
    database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    database.close();
    const [whole, random] = [readFileSync(file), new Random("cache")];
    const damages = [
      () => truncateSync(file, random.below(whole.length)),
      () => writeFileSync(file, Buffer.from(whole).fill(0x5a, 0, 100)),
      () => writeFileSync(`${file}-wal`, whole),
      () => writeFileSync(file, whole.toString("latin1").replaceAll("two drugs", "ten drugs"), "latin1"),
      () => writeFileSync(file, whole.toString("latin1").replaceAll("two drugs", "tw\xff drugs"), "latin1"),
      () => writeFileSync(file, Buffer.from(whole).fill(0, 4096 * 2, 4096 * 4)),
      () =>
        writeFileSync(
          file,
          whole.map((byte, index) => (index > 100 && random.below(300) === 0 ? byte ^ 1 : byte)),
        ),
    ];
    for (let trial = 0; trial < Math.max(TRIALS, damages.length); trial++) {
      for (const side of ["wal", "shm"]) rmSync(`${file}-${side}`, { force: true });
      writeFileSync(file, whole);
      damages[trial % damages.length]();
      expect(metricsOf(await work.json(command(`run-${trial}`))), `damage ${trial}`).toEqual(expected);
    }
  });

  test.runIf(IS_POSIX)("is done without when it has no room", LONG, async () => {
    const work = project({ "cases.jsonl": numberedCases(40) });
    const { named } = await troubledServer(answer);
    const command = `eval cases.jsonl --model ${named("m")} --judge lexical --model-version 1 --json`;
    // Each reply adds pages to the cache's log, which so passes the limit long before the run's files do.
    const { status, stdout, stderr } = await work.run(command, { before: "ulimit -f 200" });
    expect(stderr).toMatch(/Going on without the reply cache/);
    expect([status, JSON.parse(stdout).results[0].scored]).toEqual([0, 40]);
  });
});

describe("review", () => {
  async function started({ folder }, { env } = {}) {
    const words = [join(ROOT, "dist/cli/main.js"), "review", "bench"];
    const child = spawn(process.execPath, words, { cwd: folder, env: { ...process.env, ...env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = once(child, "close");
    for await (const line of createInterface(child.stdout)) {
      if (!line.startsWith("http")) continue;
      const { origin, hash } = new URL(line);
      const headers = { authorization: `Bearer ${hash.split("=")[1]}` };
      const api = async (route, body?) =>
        (
          await fetch(`${origin}/api/${route}`, {
            headers,
            ...(body && { method: "POST", body: JSON.stringify(body) }),
          })
        ).json();
      return { child, ended, api };
    }
  }

  /** Writes a note on each of these cases in turn, and gives the last that the page was told is saved. */
  async function noting({ api }, ids, saved = new Map()) {
    for (const id of ids) {
      const [{ version }] = await api(`cases?id=${id}`);
      const note = String(Number(saved.get(id) ?? 0) + 1);
      const refusal = await api("case", { id, version, review: { verdict: "accepted", note } });
      if (refusal) return refusal;
      saved.set(id, note);
    }
  }

  test("loses no verdict that it confirmed, wherever it is killed", LONG, async () => {
    const work = benchmarkOf("sore-throat");
    const [ids, random, saved] = [work.cases().map(({ id }) => id), new Random("review"), new Map()];
    for (let kill = 0; kill < 2 * TRIALS; kill++) {
      const isTimed = kill % 2 === 0;
      const server = await started(work, isTimed ? {} : withFault(`kill:${1 + random.below(12)}`));
      if (isTimed) void sleep(100 + random.below(400)).then(() => server.child.kill("SIGKILL"));
      await expect(noting(server, Array(200).fill(ids).flat(), saved)).rejects.toThrow();
      await server.ended;
      const notes = new Map(work.cases().map(({ id, review }) => [id, Number(review?.note ?? 0)]));
      expect([...notes.keys()]).toEqual(ids);
      for (const [id, note] of saved) expect(notes.get(id)).toBeGreaterThanOrEqual(Number(note));
    }
    expect([saved.size > 0, (await check(work.path("bench"))).problems]).toEqual([true, []]);
  });

  test("says that the disk is full, and leaves the files as they were", async () => {
    const work = benchmarkOf("sore-throat");
    const before = filesUnder(work.path("bench"));
    const server = await started(work, withFault("full:1"));
    const tree = "trees/sore-throat.yaml";
    const { version, outline } = await server.api(`tree?path=${tree}`);
    const refusals = [
      await noting(server, [work.cases()[0].id]),
      await server.api("node", { tree, id: outline.nodes[0].id, version, review: { verdict: "accepted" } }),
    ];
    expect(refusals).toEqual(Array(2).fill({ problems: [expect.stringMatching(/the disk is full/)] }));
    expect(filesUnder(work.path("bench"))).toEqual(before);
  });

  test("twice on one benchmark loses no verdict of either", async () => {
    const work = benchmarkOf("sore-throat");
    const ids = work.cases().map(({ id }) => id);
    const halves = [0, 1].map((side) =>
      Array(5)
        .fill(ids.filter((_, index) => index % 2 === side))
        .flat(),
    );
    const servers = await Promise.all(halves.map(() => started(work)));
    expect(await Promise.all(servers.map((one, side) => noting(one, halves[side])))).toEqual([
      undefined,
      undefined,
    ]);
    expect(work.cases().map(({ review }) => review.note)).toEqual(ids.map(() => "5"));
  });
});
