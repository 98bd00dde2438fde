import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { writeReply } from "../../src/flow/prompt.ts";
import { numberedCases, numberIn, OUTCOME, PATHWAY, WRONG } from "../evaluate/support.ts";
import { verdictOn } from "../judge/support/scripted.ts";
import { project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

/** Replies that hold none, one and both of the pathway's steps. */
const replyTo = (prompt) =>
  writeReply("en", {
    steps: ["Rash on both arms", "An itchy scalp"].map((other, step) =>
      step < numberIn(prompt) ? PATHWAY[step] : other,
    ),
    answer: OUTCOME,
  });

async function evaluated(answer = replyTo) {
  const work = project({ "cases.jsonl": numberedCases(3) });
  const { model } = await chatServer(answer);
  const evaluate = (flags) => work.run(`eval cases.jsonl --model ${model} ${flags}`);
  await evaluate("--judge lexical --out first");
  return { work, evaluate };
}

test("a copy of a run under another judge is correlated with it, reply by reply", async () => {
  const { work, evaluate } = await evaluated();
  const judge = await chatServer((prompt) =>
    verdictOn(prompt, (_, text) => (text.includes("scalp") ? 5 : 1)),
  );
  cpSync(work.path("first"), work.path("second"), { recursive: true });
  await evaluate(`--judge ${judge.model} --judge-runs 5 --out second`);
  const { runs, acrossRuns, acrossMetrics } = await work.json("audit first second");
  expect(runs).toMatchObject([
    { judge: "lexical", judgeRuns: 1, replies: 3 },
    { judge: judge.model, judgeRuns: 5 },
  ]);
  // The first judge finds 0, 1 and 2 steps in order. The second finds 2 in every reply.
  expect(acrossRuns.find(({ metric }) => metric === "pcsLnds")).toEqual({
    metric: "pcsLnds",
    replies: 3,
    pairs: [{ between: ["first", "second"] }],
  });
  // By warping it puts the first reply last, and ties the others.
  const [byWarping] = acrossRuns;
  expect(byWarping.pairs[0].spearman).toBeCloseTo(Math.sqrt(3) / 2);
  expect(byWarping.pairs[0].kendall).toBeCloseTo(2 / Math.sqrt(6));
  expect(byWarping.w).toBeCloseTo(13 / 14);
  // Costs are turned round, so metrics that agree correlate at +1.
  expect(acrossMetrics[0].pairs.map(({ kendall }) => kendall)).toEqual([1, 1, 1]);
  expect((await work.run("audit first second")).stdout).toMatch(/pccDtw +3 +0\.929 +first and second/);
});

test("scores of different replies are never taken for a difference between judges", async () => {
  let changed = [];
  const { work, evaluate } = await evaluated((prompt) =>
    changed.includes(numberIn(prompt)) ? WRONG : replyTo(prompt),
  );
  changed = [2];
  await evaluate("--judge lexical --out partly");
  expect((await work.json("audit first partly")).acrossRuns[0]).toMatchObject({ replies: 2, w: 1 });
  changed = [0, 1, 2];
  await evaluate("--judge lexical --out wholly");
  expect(await work.run("audit first wholly")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("shares no reply"),
  });
});

test("an unfinished run, another folder and a judge with no labels are refused", async () => {
  const { work } = await evaluated((prompt) =>
    numberIn(prompt) ? replyTo(prompt) : { status: 400, body: {} },
  );
  for (const [given, message] of [
    ["first", "is not finished"],
    [".", "is not an evaluation's run"],
    ["first --judge lexical", "--judge needs a file of labels"],
    ["absent", "no such file or folder"],
  ]) {
    expect(await work.run(`audit ${given}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
});
