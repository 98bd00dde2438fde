// Runs one job on each of several inputs, and prints what each cost: node jobs.js FILE
import { ok } from "node:assert";
import { readFileSync } from "node:fs";
import { readBenchmark } from "../../dist/benchmark/read.js";
import { Engine } from "../../dist/engine/engine.js";
import * as guidepath from "../../dist/index.js";
import { modelJudge } from "../../dist/judge/model/model-judge.js";
import { openJudge } from "../../dist/judge/open.js";
import { estimateMeans } from "../../dist/metrics/bootstrap.js";
import { scoreFlow } from "../../dist/score/score-reply.js";
import { forEachConcurrently } from "../../dist/support/pool.js";
import { usage } from "./usage.js";

const CASES_AT_ONCE = 32;

const engine = new Engine();
let opened;

async function judgeNamed(name) {
  if (name === "model")
    return modelJudge(name, async ({ standIn }) => ({ text: standIn, isFinished: true }), { runs: 1 });
  return (await openJudge({ kind: name, name }, { device: "cpu" }, engine)).judge;
}

/** Each gets ready, and gives what is to be timed. */
const JOBS = {
  read: (file) => async () => ok((await guidepath.readDocument(file)).markdown),
  cases: (options) => () => guidepath.makeCases(options),
  check: (path) => async () => ok((await guidepath.check(path)).ok),
  load: (path) => () => readBenchmark(path),
  convert: (options) => () => guidepath.convert(options),
  report: (options) => () => guidepath.report(options),
  audit: (options) => () => guidepath.audit(options),
  bootstrap: (observations) => () => estimateMeans(observations, ["accuracy", "pccDtw"]),

  build: (options) => async () => {
    const { isComplete, cases, dropped, review } = await guidepath.build(options);
    ok(isComplete && cases > 0 && dropped === 0, JSON.stringify(review[0]));
  },

  /** What the page asks of the server when a case is accepted. */
  async verdict(options) {
    const { origin, hash } = new URL((await guidepath.review(options)).url);
    async function call(route, body) {
      const headers = { authorization: `Bearer ${hash.split("=")[1]}` };
      const response = await fetch(`${origin}/api/${route}`, {
        headers,
        ...(body && { method: "POST", body }),
      });
      ok(response.ok);
      return response.json();
    }
    const [{ id, version }] = (await call("overview")).cases;
    return async () => {
      await call("case", JSON.stringify({ id, version, review: { verdict: "accepted" } }));
      await call(`cases?${new URLSearchParams({ id })}`);
    };
  },

  async judge({ judge, language, cases }) {
    opened ??= await judgeNamed(judge);
    // Encoders are loaded at their first use.
    await opened.compare([language === "zh" ? "发热" : "Fever"], ["Hot"], { kind: "steps", language });
    return () =>
      forEachConcurrently(cases, CASES_AT_ONCE, ({ reworded, ...one }) =>
        scoreFlow({ ...one, language }, { steps: reworded, answer: reworded[0] }, opened, { kind: "steps" }),
      );
  },

  rewards({ matcher, groups }) {
    const settings = { matcher: matcher === "words" ? guidepath.wordMatcher : guidepath.clinicalMatcher };
    return () => groups.map((group) => guidepath.guiderRewards(group, settings));
  },
};

const costs = [];
for (const { job, input } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  const run = await JOBS[job](input);
  gc();
  const before = usage();
  await run();
  const after = usage();
  costs.push({ ...after, seconds: after.seconds - before.seconds });
}
await engine[Symbol.asyncDispose]();
console.log(JSON.stringify(costs));
process.exit();
