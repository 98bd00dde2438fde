import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { dataIn } from "../report/support.ts";
import { project } from "../support/project.ts";
import { TINY_PUPIL } from "./support/models.ts";
import { casesOf } from "./support/runs.ts";

test("an experiment trains a shared first stage once, and its saved cells are enough to finish it elsewhere", async () => {
  const design = {
    format: 1,
    train: "cases.jsonl",
    settings: {
      sftSteps: 30,
      sftEpochs: 30,
      sftLearningRate: 0.01,
      steps: 1,
      maxReplyTokens: 8,
      loraRank: 8,
      loraScale: 16,
    },
    evaluation: { judge: "lexical", reply: "answer", maxTokens: 8 },
    benchmarks: [{ name: "Fever", benchmark: "cases.jsonl", metrics: "accuracy" }],
    grid: [{ model: TINY_PUPIL, strategy: ["untrained", "sft-answer", "grpo-answer"] }],
    against: { strategy: "grpo-answer" },
  };
  const user = project({
    "cases.jsonl": [...casesOf("train", [21, 22]), ...casesOf("test", [31])],
    "grid.yaml": stringify(design),
  });
  const { rows } = await user.json("experiment grid.yaml --out run --device cpu", {
    env: { OMP_NUM_THREADS: "1" },
  });
  expect(rows.map(({ entries }) => entries[0].values)).toEqual([[0], [1], [1]]);
  expect(rows.map(({ entries }) => entries[0].difference?.value)).toEqual([-1, 0, undefined]);
  expect(user.rows("run/cells.jsonl").map(({ trainingSeconds }) => trainingSeconds.length)).toEqual([
    0, 1, 2,
  ]);
  const stagesOf = (name) => [
    ...new Set(user.rows(`run/train/${name}/steps.jsonl`).map(({ stage }) => stage)),
  ];
  expect(readdirSync(user.path("run/train")).sort().map(stagesOf)).toEqual([["grpo-answer"], ["sft"]]);

  const { entries, trainings } = dataIn(user.read("run/report.html"));
  expect([entries.length, trainings.map((one) => one.entries.length > 0)]).toEqual([
    rows.length,
    [true, true],
  ]);
  const [first, ...rest] = user.rows("run/cells.jsonl");
  user.write("first.jsonl", [first]);
  user.write("rest.jsonl", rest);
  await user.json("experiment grid.yaml --from first.jsonl --from rest.jsonl --out elsewhere", {
    env: { GUIDEPATH_PYTHON: user.path("no-python") },
  });
  expect(user.read("elsewhere/table.md")).toBe(user.read("run/table.md"));
});
