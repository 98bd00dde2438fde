import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { exampleProject } from "../evaluate/support.ts";
import { project } from "../support/project.ts";

const ONE = { vignette: "A cough.", outcome: "Rest" };
const TREE = `title: Cough
root: end
nodes:
  end:
    ask: 'Is it "bad"]) <b>or</b> #1?'
    cite: [Ask.]
    ifYes: {step: Over 3 | 4, next: go}
    ifNo: {step: "%%{init}%%", next: silent}
  go: {outcome: Refer}
  silent: {notCovered: true}
`;

test("a tree becomes a Mermaid chart, in which its text stays text", async () => {
  const { json, read } = project({ "t.yaml": TREE });
  expect((await json("convert t.yaml --to mermaid --out t.mmd")).notes).toEqual([
    "A flowchart cannot hold: `cite` (1).",
  ]);
  expect(read("t.mmd")).toBe(`flowchart TD
  accTitle: Cough
  n1{{"Is it #34;bad#34;#93;) #60;b#62;or#60;/b#62; #35;1?"}}
  n1 -->|"yes: Over 3 #124; 4"| n2
  n1 -->|"no: #37;#37;#123;init#125;#37;#37;"| n3
  n2(["Refer"])
  n3["The guideline does not cover this case."]
`);
});

test("GUIDER's rows keep the question, and what they lack is named", async () => {
  const { json, path, cases } = await exampleProject("sore-throat.yaml", "--per-path 2");
  const { notes } = await json("convert bench --to guider --out g.jsonl");
  expect(notes).toEqual([
    expect.stringMatching(/cannot hold: `guideline` \(16\), .*`facts` \(16\)/),
    expect.stringContaining("--split train"),
  ]);
  const essence = ({ id, vignette, options, pathway, outcome, split }) => ({
    id,
    vignette,
    options,
    pathway,
    outcome,
    split,
  });
  expect((await readBenchmark(path("g.jsonl"))).cases.map(essence)).toEqual(cases.map(essence));
  expect((await json("convert bench --to guider --out train.jsonl --split train")).cases).toBe(
    cases.filter(({ split }) => split === "train").length,
  );
});

test("faulty rows stop it, unless they are to be skipped, and are named either way", async () => {
  const { run, json, path } = project({ "c.jsonl": [ONE, { vignette: "A rash." }] });
  expect(await run("convert c.jsonl --to csv --out c.csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("c.jsonl:2:"),
  });
  expect(existsSync(path("c.csv"))).toBe(false);
  expect(await json("convert c.jsonl --to csv --out c.csv --skip-bad-rows")).toMatchObject({
    cases: 1,
    notes: ["c.jsonl:2: Left out: `outcome` is missing."],
  });
});

test("a file with other content is replaced only by force", async () => {
  const { run, read } = project({ "c.jsonl": [ONE], "c.csv": "Mine." });
  expect([(await run("convert c.jsonl --to csv --out c.csv")).status, read("c.csv")]).toEqual([2, "Mine."]);
  expect([(await run("convert c.jsonl --to csv --out c.csv --force")).status, read("c.csv")]).toEqual([
    0,
    expect.stringContaining("A cough."),
  ]);
  expect((await run("convert c.jsonl --to csv --out c.csv")).status).toBe(0);
});

test.each([
  ["c.jsonl --to pdf --out x", '"cases" or "jsonl"'],
  ["c.jsonl --to csv --out x.txt", "End --out with .csv"],
  ["c.jsonl --to fhir --out x", "holds no tree"],
  ["c.jsonl --to guider --out x.jsonl", "need options"],
  ["c.jsonl --to mega-cdp --out x", "it has no pathway"],
  ["t.yaml --to csv --out x.csv", "guidepath cases"],
  ["patient.json --to tree --out x", "holds no tree"],
  ["lost.yaml --to tree --out x", "no such file"],
])("`convert %s` is refused", async (command, message) => {
  const { call } = project({
    "c.jsonl": [ONE],
    "t.yaml": TREE,
    "patient.json": '{"resourceType": "Patient"}',
  });
  expect(await call(`convert ${command}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
