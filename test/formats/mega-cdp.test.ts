import fc from "fast-check";
import { expect, test } from "vitest";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { parsedTree } from "../../src/convert/contents.ts";
import { chained } from "../../src/convert/mega-cdp/chain.ts";
import { routeOf, routesFrom } from "../../src/convert/mega-cdp/routes.ts";
import { walk } from "../../src/tree/pathways.ts";
import { readTree } from "../../src/tree/read.ts";
import { exampleProject, valuesOf } from "../evaluate/support.ts";
import { EXAMPLES, project } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";

const QUESTION = "Is the Z score 4 or more?";
const STATEMENTS = [
  ["The Z score is 4 or more.", "She is admitted."],
  ["The Z score is below 4.", "Send home."],
];
const KEY = { guideline_id: 1, filename: "demo", language: "en" };
const TREE = {
  primary_clinical_focus: "diagnosis",
  decision_tree: {
    index: 1,
    description: QUESTION,
    yes: { index: 2, leaf: true, conclusion: "Admit." },
    no: { index: 3, conclusion: "Send home." },
  },
  node_guideline_mapping: {
    1: ["Admit at a Z score of 4 or more.", "Admit at 5."],
    3: "Send all others home.",
  },
};
const path = (outcome, index, conclusion) => [
  { index: 1, condition: QUESTION, decision_outcome: outcome },
  { index, conclusion },
];

function part(name) {
  return {
    [`mega/${name}/guideline_md/demo/demo.md`]:
      "Background. Admit at a Z score of 4 or more. Send all others home.",
    [`mega/${name}/decision_trees.jsonl`]: [{ ...KEY, text: JSON.stringify(TREE) }],
    [`mega/${name}/case_paths.jsonl`]: [
      {
        ...KEY,
        primary_clinical_focus: "diagnosis",
        paths: [path("yes", 2, "Admit."), null, path("否", 3, "Send home.")],
      },
    ],
    [`mega/${name}/vignette_cases.jsonl`]: [
      { ...KEY, path_id: 1, text: `Her Z score is 6 (${name}).` },
      { case_path_id: 1, path_index: 3, filename: "demo", text: `His Z score is 2 (${name}).` },
    ],
    [`mega/${name}/gt_paths.jsonl`]: [3, 1].map((id) => ({
      ...KEY,
      path_id: id,
      output_text: JSON.stringify(STATEMENTS[id === 1 ? 0 : 1]),
    })),
  };
}
const FILES = { ...part("test"), ...part("train_val") };

test("a folder's cases are joined by their keys, with the conclusion as no step", async () => {
  const { cases } = await readBenchmark(project(FILES).path("mega"));
  expect(cases.map(({ id, split }) => `${split} ${id}`)).toEqual([
    "test test/demo/1-1",
    "test test/demo/1-3",
    "train train_val/demo/1-1",
    "train train_val/demo/1-3",
  ]);
  expect(cases[0]).toMatchObject({
    guideline: "test/guideline_md/demo/demo.md",
    question: "What is the diagnosis?",
    pathway: ["The Z score is 4 or more."],
    questions: [QUESTION],
    nodes: ["1", "2"],
    outcome: "Admit.",
  });
});

test("`eval` takes the test part, with the whole guideline or its cited sentences", async () => {
  const server = await chatServer(() => "Answer: Admit.");
  const { json } = project(FILES);
  const { results } = await json(`eval mega --model ${server.model} --judge lexical`);
  expect(results).toMatchObject([{ cases: 2, metrics: { accuracy: { value: 0.5 } } }]);
  await json(`eval mega/test --model ${server.model} --judge lexical --guideline cited`);
  expect(
    server.requests.map((request) =>
      ["Background", "all others"].map((text) => promptOf(request).includes(text)),
    ),
  ).toEqual([
    [true, true],
    [true, true],
    [false, true],
    [false, true],
  ]);
});

test("each row that does not fit is named with its file and line", async () => {
  const files = part("test");
  files["mega/test/vignette_cases.jsonl"].splice(
    1,
    1,
    { ...KEY, path_id: 2, text: "No path." },
    { ...KEY, path_id: 1, filename: "../../x", text: "Out." },
  );
  files["mega/test/gt_paths.jsonl"].push(files["mega/test/gt_paths.jsonl"][1], {
    ...KEY,
    path_id: 4,
    output_text: "[]",
  });
  const { stdout } = await project(files).run("check mega");
  expect(stdout.match(/\w+\.jsonl:\d: .{22}/g)).toEqual([
    "gt_paths.jsonl:1: Left out: no vignette ",
    "gt_paths.jsonl:3: An earlier row has the",
    "gt_paths.jsonl:4: `output_text` cannot b",
    "vignette_cases.jsonl:2: case_paths.jsonl has n",
    "vignette_cases.jsonl:3: `filename` is not a pl",
  ]);
});

test("its trees become tree files, less the quotes that the guideline lacks", async () => {
  const { json, path } = project(part("test"));
  expect((await json("convert mega --to tree --out trees")).notes).toContainEqual(
    expect.stringMatching(/decision_trees.jsonl:1: .*"Admit at 5."/),
  );
  const { tree } = readTree(path("trees/demo.yaml"));
  expect([...tree.nodes.values()]).toMatchObject([
    {
      ask: QUESTION,
      cite: [{ quote: "Admit at a Z score of 4 or more." }],
      branches: [{ next: "2" }, { next: "3" }],
    },
    { outcome: "Admit." },
    { outcome: "Send home.", cite: [{ quote: "Send all others home." }] },
  ]);
});

test("a folder written again holds the same cases", async () => {
  const { json, path } = project(FILES);
  await json("convert mega --to mega-cdp --out copy");
  const essence = async (folder) =>
    (await readBenchmark(path(folder))).cases.map(({ id, guideline, meta, ...rest }) => ({
      ...rest,
      statements: meta.statements,
    }));
  expect(await essence("copy")).toEqual(await essence("mega"));
});

test.each(["blood-pressure.yaml", "pneumonia-zh.yaml"])(
  "%s is written as binary trees that its cases' paths follow",
  async (example) => {
    const { json, rows, path, cases } = await exampleProject(example);
    const { notes, cases: written } = await json("convert bench --to mega-cdp --out mega");
    const known = cases.filter(({ tags }) => !tags?.includes("unknown"));
    expect(written).toBeGreaterThanOrEqual(known.length);
    expect(notes.join()).toMatch(/cannot hold: .*`facts`/);
    expect(notes.join().includes("do not lead down")).toBe(written < cases.length);

    const { decision_tree: root } = JSON.parse(rows("mega/test/decision_trees.jsonl")[0].text);
    for (const entries of rows("mega/test/case_paths.jsonl")[0].paths) {
      const leaf = entries.slice(0, -1).reduce((node, { index, condition, decision_outcome }) => {
        expect([node.index, node.description]).toEqual([index, condition]);
        return node[decision_outcome];
      }, root);
      expect(leaf).toEqual({ ...entries.at(-1), leaf: true });
    }
    const outcomes = new Map(
      (await readBenchmark(path("mega"))).cases.map(({ vignette, outcome }) => [vignette, outcome]),
    );
    expect(known.map(({ vignette }) => outcomes.get(vignette))).toEqual(known.map(({ outcome }) => outcome));
    await json("convert mega --to tree --out trees");
    expect((await json("check trees")).ok).toBe(true);
  },
);

test("trees alone give every path, and say that there are no vignettes", async () => {
  const { json, rows } = project();
  const { notes } = await json("convert --to mega-cdp --out mega", {
    more: [`${EXAMPLES}/sore-throat.yaml`],
  });
  expect([rows("mega/test/case_paths.jsonl")[0].paths.length, notes.at(-1)]).toEqual([
    8,
    expect.stringContaining("no vignettes"),
  ]);
});

test("a chain decides as its nested test does, and asks nothing twice", () => {
  const variables = { n: { range: [0, 9] }, a: {}, b: {}, c: { when: { variable: "a" } } };
  const comparison = fc.oneof(
    fc.record({
      variable: fc.constant("n"),
      op: fc.constantFrom("<", ">="),
      value: fc.integer({ min: 1, max: 8 }),
    }),
    fc.record({ variable: fc.constantFrom("a", "b", "c"), op: fc.constant("=="), value: fc.boolean() }),
  );
  const group = (member) =>
    fc
      .tuple(fc.array(member, { minLength: 1, maxLength: 3 }), fc.nat())
      .map(([of, some]) => ({ atLeast: 1 + (some % of.length), of }));
  const patient = fc.record({ n: fc.nat(9), a: fc.boolean(), b: fc.boolean(), c: fc.boolean() });
  fc.assert(
    fc.property(
      group(fc.oneof(comparison, group(comparison))),
      fc.array(patient, { minLength: 5 }),
      (test, patients) => {
        const nodes = {
          q: { ask: "Q?", test, ifYes: { step: "Y", next: "yes" }, ifNo: { step: "N", next: "no" } },
          yes: { outcome: "Treat" },
          no: { outcome: "Wait" },
        };
        const tree = parsedTree({ title: "T", variables, root: "q", nodes }, {});
        const root = chained(tree);
        for (const facts of patients)
          expect(routeOf({ facts, outcome: walk(tree, facts).leaf.outcome }, root, tree)).toBeDefined();
        for (const { turns } of routesFrom(root))
          expect(new Set(turns.map(({ link }) => link.description)).size).toBe(turns.length);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

const of = (path_index, fields) => ({
  id: path_index,
  case_path_id: 1,
  path_index,
  filename: "demo",
  language: "en",
  ...fields,
});
const markdown = (step, outcome) =>
  `<think>Hm.</think>### Clinical Decision Process:\n1. ${step}\n### Clinical Decision Outcome:\n${outcome}`;
const parsed = (step, outcome) => ({ clinical_decision_process: [step], clinical_decision_outcome: outcome });
const talk = (...said) => [
  { role: "patient", content: "Hello." },
  ...said.map((content, index) => ({ role: index % 2 ? "patient" : "doctor", content })),
];

test.each([
  [
    "single",
    [
      of(1, { status: "ok", llm_output: markdown(STATEMENTS[0][0], "Admit.") }),
      of(3, { status: "ok", llm_output: "Unsure." }),
    ],
  ],
  [
    "single",
    [
      of(1, { parsed_success: true, llm_output: parsed(STATEMENTS[0][0], "Admit.") }),
      of(3, { parsed_success: false, llm_output: "Unsure." }),
    ],
  ],
  [
    "multi",
    [
      of(1, { conversation: talk(QUESTION, "Yes", "Final Conclusion: Admit."), ended: true }),
      of(3, { conversation: talk("Any rash?", "No"), ended: false }),
    ],
  ],
  [
    "multi",
    [
      of(1, { parsed_success: true, llm_output: [QUESTION], clinical_decision_outcome: "Admit." }),
      of(3, { parsed_success: false, llm_output: [], clinical_decision_outcome: null }),
    ],
  ],
])("the toolkit's %s-turn predictions are scored, one right and one failed (%#)", async (setting, rows) => {
  const { results } = await project({ ...FILES, "p.jsonl": rows }).json(
    "eval mega --predictions p.jsonl --judge lexical",
  );
  expect(results).toMatchObject([{ model: "p.jsonl", setting, cases: 2, errors: 0 }]);
  expect(valuesOf(results[0])).toMatchObject({ accuracy: 0.5, successRate: 0.5, pcsLnds: 0.5, pccDtw: 0.5 });
});

test("under the paper's protocol, the published last statement is a step and the outcome", async () => {
  const rows = STATEMENTS.map(([step, outcome], index) =>
    of(1 + 2 * index, { llm_output: markdown(step, outcome) }),
  );
  const { results } = await project({ ...FILES, "p.jsonl": rows }).json(
    "eval mega --predictions p.jsonl --judge lexical --protocol mega-cdp",
  );
  expect(valuesOf(results[0])).toMatchObject({ accuracy: 1, pcsLnds: 0.5 });
});

test("a missing or failed prediction is an error, and a stranger's row is refused", async () => {
  const { run } = project({
    ...FILES,
    "p.jsonl": [of(1, { status: "error", error: "Timed out" })],
    "other.jsonl": [of(7, { llm_output: "Rest" }), of(1, { eval_method: "qwen", results: [5] })],
  });
  const { status, stdout } = await run("eval mega --predictions p.jsonl --judge lexical --json");
  expect([status, JSON.parse(stdout).results]).toMatchObject([
    3,
    [{ cases: 2, errors: 2, firstError: expect.stringContaining("Timed out") }],
  ]);
  expect(await run("eval mega --predictions other.jsonl --judge lexical")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /other.jsonl:1: The benchmark has no case demo\/1-7.*\nother.jsonl:2: .*judge's scores/,
    ),
  });
});
