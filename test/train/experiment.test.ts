import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { cellsOf } from "../../src/workflow/experiment/cells.ts";
import { readDesign } from "../../src/workflow/experiment/file.ts";
import { tableOf } from "../../src/workflow/experiment/table.ts";
import { csvOf, markdownOf } from "../../src/workflow/experiment/table-text.ts";
import { project, ROOT } from "../support/project.ts";
import { chatServer } from "../support/server.ts";

const CASES = ["train", "test", "test"].map((split, index) => ({
  vignette: `Fever for ${index} days.`,
  options: ["Treat", "Wait"],
  pathway: ["Fever"],
  outcome: index === 2 ? "Wait" : "Treat",
  split,
}));
const BASE = {
  format: 1,
  train: "cases.jsonl",
  evaluation: { judge: "lexical" },
  benchmarks: [{ name: "Fever", benchmark: "cases.jsonl", metrics: "accuracy" }],
};
const withGrid = (grid, more = {}) =>
  project({ "lab/cases.jsonl": CASES, "lab/grid.yaml": stringify({ ...BASE, ...more, grid }) });

async function planned(user) {
  const design = readDesign(user.path("lab/grid.yaml"));
  return { design, cells: await cellsOf(design, {}, () => {}) };
}

test("rows share a first stage wherever nothing that decides it differs", async () => {
  const strategy = ["untrained", "sft-answer", "sft-flow", "grpo-flow", "guider"];
  const { design, cells } = await planned(
    withGrid([{ model: "hf:a/b", strategy, proposals: [1, 2] }], { seeds: [0, 1], settings: { steps: 5 } }),
  );
  expect(design.rows.map((row) => `${row.strategy}${row.settings.proposals ?? ""}`).join(" ")).toBe(
    "untrained sft-answer sft-flow grpo-flow1 grpo-flow2 guider1 guider2",
  );
  const names = (stage) => new Set(cells.flatMap(({ stages }) => stages[stage]?.name ?? []));
  expect([cells.length, names(0).size, names(1).size]).toEqual([13, 4, 8]);
  expect(cells.at(-1).stages[0].options).toMatchObject({ strategy: "sft-flow", sftSteps: 5, seed: 1 });
  expect(new Set(cells.map(({ evaluation }) => evaluation.guideline))).toEqual(new Set(["none"]));
});

test("the paper's GUIDER starts from the very stage that `sft-answer` trains", async () => {
  const grid = [
    { model: "hf:a/b", strategy: "sft-answer" },
    { model: "hf:a/b", strategy: "guider", protocol: "guider", match: "semantic" },
  ];
  const { cells } = await planned(withGrid(grid, { settings: { precision: "float32", validationCases: 0 } }));
  expect(cells[1].stages[0].name).toBe(cells[0].stages[0].name);
});

test("a cell is known in another folder and on other hardware, and not after any change that bears on it", async () => {
  const grid = [{ model: "hf:a/b", strategy: "guider" }];
  const keyOf = async (more, cases = CASES) => {
    const user = withGrid(grid, more);
    user.write("lab/cases.jsonl", cases);
    return (await planned(user)).cells[0].key;
  };
  const key = await keyOf();
  expect(
    await keyOf({
      settings: { device: "cuda", processes: 8 },
      evaluation: { judge: "lexical", concurrency: 2 },
    }),
  ).toBe(key);
  const others = await Promise.all([
    keyOf({ settings: { sftLearningRate: 0.1 } }),
    keyOf({ settings: { rollouts: 8 } }),
    keyOf({ seeds: 1 }),
    keyOf({ evaluation: { judge: "local" } }),
    ...[0, 1].map((index) => keyOf({}, CASES.with(index, { ...CASES[index], outcome: "Wait" }))),
  ]);
  expect(new Set([key, ...others]).size).toBe(7);
});

test("the table gives the mean and the sample deviation on the paper's scale, and says when seeds are missing", async () => {
  const benchmarks = [
    { name: "=Fever", benchmark: "cases.jsonl", metrics: ["accuracy", "weightedAccuracy", "unsafe"] },
  ];
  const { design, cells } = await planned(
    withGrid([{ model: "hf:a/b", strategy: "guider", maxNodes: [2, 4] }], { seeds: [0, 1, 2], benchmarks }),
  );
  const result = (value) => ({
    cases: 2,
    judge: "lexical",
    guideline: "none",
    metrics: { accuracy: { value }, weightedAccuracy: { value } },
  });
  const table = tableOf(
    design,
    cells,
    new Map(
      [
        [0, 0.5],
        [2, 0.6],
        [4, 1],
        [1, 0.25],
      ].map(([cell, value]) => [cells[cell].key, result(value)]),
    ),
  );
  expect(markdownOf(table).split("\n")).toEqual([
    "| model | strategy | maxNodes | =Fever accuracy ↑ | =Fever weightedAccuracy ↑ | =Fever unsafe ↓ |",
    "| --- | --- | --- | --- | --- | --- |",
    "| hf:a/b | guider | 2 | 0.700 ± 0.265 | 70.0 ± 26.5 | - |",
    "| hf:a/b | guider | 4 | 0.250 (1 of 3 seeds) | 25.0 (1 of 3 seeds) | - |",
    "",
    "A trained row gives the mean ± standard deviation over seeds 0, 1, 2.",
    "=Fever: 2 cases; judge: lexical; guideline in the prompt: none. Not measured there: unsafe.",
    "",
  ]);
  expect(csvOf(table)).toMatch(
    /"maxNodes","'=Fever accuracy mean".*\n"hf:a\/b","guider","4",0.25,,1,25,,1,,,0\n$/s,
  );
});

test("rows are paired with the one that `against` names, seed by seed, and an untrained one with every seed", async () => {
  const { design, cells } = await planned(
    withGrid([{ model: "hf:a/b", strategy: ["untrained", "sft-flow", "guider"] }], {
      seeds: [0, 1, 2],
      against: { strategy: "guider" },
    }),
  );
  const right = { untrained: [0], "sft-flow": [1, 3], guider: [2, 4, 3] };
  const results = cells.flatMap(({ key, row, seed = 0 }) => {
    const total = right[row.strategy][seed];
    const sums = { sizes: [4, 4], totals: { accuracy: [total, total] }, weights: {} };
    return total === undefined ? [] : [[key, { metrics: { accuracy: { value: total / 4 } }, sums }]];
  });
  const table = tableOf(design, cells, new Map(results));
  expect(markdownOf(table)).toContain(
    [
      "Each row less hf:a/b, guider, paired, with 95% intervals:\n",
      "| model | strategy | Fever accuracy ↑ |",
      "| --- | --- | --- |",
      "| hf:a/b | untrained | -0.750 [-1.000, -0.500] |",
      "| hf:a/b | sft-flow | -0.250 [-0.250, -0.250] (2 of 3 seeds) |\n\n",
    ].join("\n"),
  );
  expect(csvOf(table)).toMatch(/"Fever accuracy high"\n"hf:a\/b","untrained",0,,1,-0.75,-1,-0.5\n/);
});

test("a paired difference is the one that `eval` gives, though only sums are kept", async () => {
  const cases = Array.from({ length: 60 }, (_, day) => ({
    ...CASES[1],
    vignette: `Fever for ${day} days.`,
    pathway: day < 55 ? [`Fever of kind ${day % 22}`] : undefined,
  }));
  const doctor = (every) =>
    chatServer((request) => {
      const day = Number(/for (\d+) days/.exec(JSON.stringify(request))[1]);
      return `1. Fever of kind ${day % 11}\nAnswer: ${day % every === 0 ? "B" : "A"}`;
    });
  const [careless, careful] = (await Promise.all([doctor(2), doctor(5)])).map(({ model }) => model);
  const benchmarks = [{ benchmark: "cases.jsonl" }];
  const user = withGrid([{ model: [careless, careful] }], { benchmarks, against: { model: careless } });
  user.write("lab/cases.jsonl", cases);
  const { rows, columns } = await user.json("experiment lab/grid.yaml --out run");
  const { differences } = await user.json(
    `eval lab/cases.jsonl --guideline none --judge lexical --model ${careless} ${careful}`,
  );
  expect(differences[0]).toMatchObject({ resampled: "pathway", metrics: { accuracy: { value: 0.3 } } });
  for (const [column, { metric }] of columns.entries()) {
    const { value, interval } = differences[0].metrics[metric];
    expect(rows[1].entries[column].difference).toMatchObject({
      value: expect.closeTo(value, 4),
      interval: interval.map((end) => expect.closeTo(end, 4)),
    });
  }
});

test.each([
  ["absent.jsonl", /absent.jsonl: There is no such file/],
  ["lab/cases.jsonl", /cases.jsonl: `key` is missing/],
])("--from %s is refused", async (file, message) => {
  const { status, stderr } = await withGrid([{ model: "hf:a/b" }]).call(
    `experiment lab/grid.yaml --from ${file}`,
  );
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a failing model leaves its row empty and the rest done; resuming asks only it, and repeating asks both again", async () => {
  let isDown = true;
  const [sound, shaky] = await Promise.all([
    chatServer(() => "1. Fever\nAnswer: A"),
    chatServer(() => (isDown ? { status: 400, body: { error: { message: "No." } } } : "Answer: none")),
  ]);
  const user = withGrid([{ model: [shaky.model, sound.model] }]);
  const command = "experiment lab/grid.yaml --out run";
  const first = await user.run(command);
  expect(first.status).toBe(3);
  expect(first.stdout).toMatch(
    /untrained \| - \|\n.*untrained \| 0\.500 \|.*Only 0 of 2 cases were scored.*Left to do: 1 evaluation/s,
  );

  isDown = false;
  const { rows } = await user.json(command);
  expect(rows.map(({ entries }) => entries[0].mean)).toEqual([0, 0.5]);
  expect(JSON.parse(user.read("run/table.json")).rows).toEqual(rows);
  expect(sound.requests).toHaveLength(2);
  await user.json(command);
  expect(sound.requests).toHaveLength(4);
});

test.each([
  [[{ model: "hf:a/b", strategy: "gider" }], {}, /grid.yaml:11: `grid.0.strategy.0` cannot be "gider"/],
  [[{ model: "hf:a/b", strategy: "guider", rollouts: [4, 1] }], {}, /grid.yaml:14: .*cannot be 1/],
  [[{ model: "hf:a/b", proposal: 2 }], {}, /grid.yaml:11: .*Did you mean "proposals"/],
  [[{ model: [] }], {}, /grid.yaml:10: `grid.0.model` is empty/],
  [
    [{ model: "hf:a/b" }, { model: "hf:a/b", strategy: "mrpo" }],
    {},
    /grid.yaml:11: mrpo has a language model/,
  ],
  [
    [{ model: "ollama:m", strategy: "guider" }],
    {},
    /grid.yaml:10: Training starts from a whole model's weights/,
  ],
  [[{ model: ["hf:a/b", "hf:a/c"] }], { against: { strategy: "untrained" } }, /grid.yaml:9: .*fits 2 rows/],
  [[{ model: "hf:a/b" }], { against: { strategy: "guider" } }, /grid.yaml:9: .*fits 0 rows/],
  [[{ model: ["hf:a/b", "openai:m"] }], {}, /OPENAI_API_KEY/],
  [[{ model: "hf:a/b", strategy: "guider" }], { train: undefined }, /nothing says on what/],
  [
    [{ model: "hf:a/b" }],
    { benchmarks: [{ benchmark: "absent.jsonl" }] },
    /absent.jsonl: There is no such file/,
  ],
])("the grid %j with %j is refused before anything runs", async (grid, more, message) => {
  const { call, path } = withGrid(grid, more);
  const { status, stderr } = await call("experiment lab/grid.yaml --out run", {
    env: { GUIDEPATH_PYTHON: path("no-python") },
  });
  expect(stderr).toMatch(message);
  expect([status, existsSync(path("run"))]).toEqual([2, false]);
});

test("--dry-run counts the work, and writes nothing", async () => {
  const user = withGrid([{ model: "hf:a/b", strategy: ["untrained", "grpo-answer", "guider"] }], {
    seeds: [0, 1],
  });
  expect((await user.json("experiment lab/grid.yaml --dry-run")).left).toEqual({ stages: 8, evaluations: 5 });
  expect(existsSync(user.path("runs"))).toBe(false);
});

test("the files that are shipped have the rows of the paper's tables", () => {
  const rowsOf = (name) => readDesign(join(ROOT, "experiments", name)).rows.length;
  expect(
    Object.fromEntries(
      readdirSync(join(ROOT, "experiments"))
        .filter((name) => name.endsWith(".yaml"))
        .map((name) => [name, rowsOf(name)]),
    ),
  ).toEqual({
    "guider-models.yaml": 8,
    "guider-nodes.yaml": 4,
    "guider-proposals.yaml": 5,
    "guider-strategies.yaml": 9,
    "sore-throat.yaml": 4,
    "study.yaml": 8,
    "study-rates.yaml": 4,
  });
});
