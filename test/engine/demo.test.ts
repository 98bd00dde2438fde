import { expect, test } from "vitest";
import { report } from "../../src/index.ts";
import { dataIn } from "../report/support.ts";
import { project } from "../support/project.ts";
import { TINY_LLAMA } from "./support/models.ts";

test("the demo trains, scores all three stages alike on unseen patients, and then only replays", async () => {
  const work = project();
  const options = { more: ["--model", TINY_LLAMA], env: { OMP_NUM_THREADS: "1" } };
  const command = "demo --steps 1 --limit 4 --precision float32";
  const { results, training } = await work.json(command, options);
  expect(results.map(({ model }) => model)).toEqual([
    TINY_LLAMA,
    ...training.stages.map(({ adapter }) => adapter),
  ]);
  expect(results).toMatchObject(
    Array(3).fill({
      guideline: "none",
      judge: "lexical",
      split: "test",
      scored: 4,
      seenInTraining: { patientsSeen: 0 },
    }),
  );

  const [shown] = dataIn(work.read("runs/demo/report.html")).trainings;
  expect([shown.entries, shown.steps.at(-1).sample.rollouts.length]).toEqual([[0, 1, 2], 4]);

  // The models were named by relative paths, from another folder than this one.
  report({
    runs: ["train", "eval"].map((run) => work.path(`runs/demo/${run}`)),
    out: work.path("again.html"),
  });
  expect(dataIn(work.read("again.html")).trainings[0].entries).toEqual([0, 1, 2]);

  const replies = work.read("runs/demo/eval/replies.jsonl");
  const { status, stdout } = await work.run(command, options);
  expect(status).toBe(0);
  expect(stdout).toMatch(/--preset small.*\nbase +0\.000.*\nafter SFT .*\nafter GUIDER /s);
  expect(work.read("runs/demo/eval/replies.jsonl")).toBe(replies);
});
