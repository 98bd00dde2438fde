import { cpSync, existsSync, readdirSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { Random } from "../../src/support/random.ts";
import { TINY_PUPIL } from "../engine/support/models.ts";
import { casesOf, flagsOf, SETTINGS, stepsOf, weightsOf } from "../engine/support/runs.ts";
import { setUpModels } from "../engine/support/set-up.ts";
import { childrenOf, exposedUnder, IS_POSIX, isRunning } from "../support/faults.ts";
import { project } from "../support/project.ts";

const TRIALS = Number(process.env.TRIALS ?? 8);
const LONG = { timeout: 1_800_000 };
const ONE_THREAD = { OMP_NUM_THREADS: "1" };
const ages = (count) => Array.from({ length: count }, (_, index) => 20 + index);
const sizeOf = (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

async function until(isSo, { child }) {
  while (!isSo() && child.exitCode === null) await sleep(10);
}

/** Kills a command or its engine, once `isDue`, and checks how both end. */
async function strike(running, victim, isDue, delayMs) {
  await expect.poll(() => childrenOf(running.child.pid), { timeout: 60_000, interval: 200 }).not.toEqual([]);
  const engines = childrenOf(running.child.pid);
  await until(isDue, running);
  await sleep(delayMs);
  process.kill(victim === "engine" ? engines[0] : running.child.pid, "SIGKILL");
  const ending = await running.ended;
  await expect.poll(() => engines.filter(isRunning), { timeout: 60_000 }).toEqual([]);
  if (victim === "engine")
    expect(ending.stderr).toMatch(/The engine stopped \(SIGKILL\)\. Run the command again/);
  expect(ending.status).toBe(victim === "engine" ? 3 : null);
  return ending;
}

beforeAll(async () => void (await setUpModels()));

describe.runIf(IS_POSIX)("with a real engine", () => {
  test(
    "training that is killed, loses its engine and fills the disk ends with the very same weights",
    LONG,
    async () => {
      const work = project({ "cases.jsonl": casesOf("train", ages(8)) });
      const settings = {
        ...SETTINGS,
        sftSteps: 24,
        steps: 8,
        epochs: 2,
        validateEvery: 5,
        checkpointSeconds: 0,
      };
      const command = (out) => `train cases.jsonl --out ${out} ${flagsOf(settings).join(" ")} --model model`;
      cpSync(TINY_PUPIL, work.path("model"), { recursive: true });
      await work.json(command("alone"), { env: ONE_THREAD });
      const random = new Random("training");
      const logged = () =>
        existsSync(work.path("run/steps.jsonl")) ? work.read("run/steps.jsonl").split("\n").length - 1 : 0;

      await strike(
        work.start(command("run"), { env: ONE_THREAD }),
        "command",
        () => true,
        random.below(1000),
      );
      // Spread over both stages, and the change from one to the other.
      for (let trial = 0; trial < TRIALS; trial++) {
        const updates = (28 * (trial + 1)) / TRIALS;
        const running = work.start(command("run"), { env: ONE_THREAD });
        await strike(
          running,
          trial % 3 === 1 ? "engine" : "command",
          () => logged() >= updates,
          random.below(40),
        );
        if (trial > 0) continue;
        // An adapter fits in 60 kB, and its optimizer does not.
        const full = await work.run(command("run"), { env: ONE_THREAD, before: "ulimit -f 120" });
        expect([full.status, full.stderr]).toEqual([3, expect.stringMatching(/disk may be full.*Make room/)]);
        expect(readdirSync(work.path("run/checkpoints"))).toHaveLength(1);
      }

      await work.json(command("run"), { env: ONE_THREAD, before: "umask 0" });
      const outcome = (run) => [
        ["sft", "adapter"].map((stage) => weightsOf(work.path(`${run}/${stage}`))),
        stepsOf(work.path(run)),
        work.rows(`${run}/validation.jsonl`),
      ];
      expect(outcome("run")).toEqual(outcome("alone"));
      expect(exposedUnder(work.path("run"))).toEqual([]);
    },
  );

  test(
    "an evaluation that is killed and loses its engine says what it lacks, and ends the same",
    LONG,
    async () => {
      const work = project({ "cases.jsonl": casesOf("test", ages(400)) });
      const start = (out) =>
        work.start(`eval cases.jsonl --judge lexical --max-tokens 12 --no-cache --json --out ${out}`, {
          env: ONE_THREAD,
          more: ["--model", TINY_PUPIL],
        });
      const alone = JSON.parse((await start("alone").ended).stdout).results[0];
      for (const victim of ["engine", "command"]) {
        const [file, before] = [work.path("run/results.jsonl"), sizeOf(work.path("run/results.jsonl"))];
        const { stdout } = await strike(start("run"), victim, () => sizeOf(file) > before, 0);
        if (victim === "command") continue;
        const { isComplete, results } = JSON.parse(stdout);
        expect([isComplete, results[0].scored]).toEqual([false, work.rows("run/results.jsonl").length]);
      }
      const resumed = JSON.parse((await start("run").ended).stdout).results[0];
      expect({ ...resumed, resumed: 0 }).toEqual(alone);
      const replies = (run) =>
        work
          .rows(`${run}/results.jsonl`)
          .map((row) => `${row.case} ${row.reply}`)
          .sort();
      expect(replies("run")).toEqual(replies("alone"));
    },
  );
});
