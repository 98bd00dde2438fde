import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import * as guidepath from "../../src/index.ts";
import { RIGHT } from "../evaluate/support.ts";
import { filesUnder, pathsUnder } from "../support/faults.ts";
import { project, ROOT } from "../support/project.ts";

const NEWER = /This has format 2, and this guidepath reads format 1\. Upgrade guidepath\.$/;
const TREE = "built/trees/chest-aspirin.yaml";
const GRID =
  "format: 1\nevaluation: {judge: lexical}\nbenchmarks: [{benchmark: built}]\ngrid: [{model: hf:a/b}]";

/** Each command, on the stored samples unless it is told otherwise. */
function commandsIn({ path }) {
  const model = () => RIGHT;
  const paths = (names) => Object.fromEntries(Object.entries(names).map(([key, name]) => [key, path(name)]));
  return {
    async check(input) {
      const { problems } = await guidepath.check(path(input));
      throw new Error(problems.map(({ problem, fix }) => `${problem} ${fix}`).join("\n"));
    },
    cases: (tree, out = "new") => guidepath.makeCases({ trees: [path(tree)], out: path(out) }),
    build: (out) => guidepath.build({ files: [path("built/guidelines/chest.md")], model, out: path(out) }),
    eval: (benchmark, out = "new", folder?) =>
      guidepath.evaluate({
        ...paths({ benchmark, out }),
        models: [folder ? path(folder) : model],
        judge: "lexical",
      }),
    train: (benchmark, out = "new", from?) =>
      guidepath.train({ ...paths({ benchmark, out }), ...(from ? paths({ from }) : { model: "hf:a/b" }) }),
    convert: (input, to, out) => guidepath.convert({ ...paths({ input, out }), to, force: true }),
    experiment: (out) => guidepath.experiment(paths({ file: "grid.yaml", out })),
    report: (run) => guidepath.report({ runs: [path(run)] }),
    review: (benchmark, run?) => guidepath.review({ benchmark: path(benchmark), run: run && [path(run)] }),
    audit: (run) => guidepath.audit({ inputs: [path(run)] }),
  };
}

const readersOf = (input) => ["check", "eval", "train", "review"].map((name) => `${name} ${input}`);
const CASE_READERS = [...readersOf("built"), "convert built csv new/a.csv", "experiment new"];

test.each([
  [
    "built/benchmark.json",
    [
      ...CASE_READERS,
      ...readersOf("built/cases.jsonl"),
      "build built",
      `cases ${TREE} built`,
      "convert evaluated/asked.jsonl cases built",
    ],
  ],
  ["built/build/run.json", [...CASE_READERS, "build built"]],
  ["built/build/record.json", ["build built"]],
  [TREE, [...CASE_READERS, "build built", `check ${TREE}`, `cases ${TREE}`, `convert ${TREE} fhir new`]],
  [
    "evaluated/run.json",
    [
      "eval built evaluated",
      "report evaluated",
      "review built evaluated",
      "audit evaluated",
      "convert evaluated csv new/a.csv",
    ],
  ],
  [
    "trained/run.json",
    ["train built trained", "train built new trained", "eval built new trained", "report trained"],
  ],
  [
    "trained/adapter/guidepath.json",
    ["train built new trained", "eval built new trained", "eval built new trained/adapter"],
  ],
  ["interrupted/checkpoints/sft-5/checkpoint.json", ["train built interrupted"]],
  ["grid.yaml", ["experiment new"]],
])("a newer %s is refused, and nothing is changed", async (file, lines) => {
  const work = project({ "grid.yaml": GRID });
  cpSync(`${ROOT}/test/stored`, work.folder, { recursive: true });
  work.write(file, work.read(file).replace(/(format"?: ?)1/, "$12"));
  const state = () => [pathsUnder(work.folder), filesUnder(work.folder)];
  const [before, commands] = [state(), commandsIn(work)];
  for (const line of lines) {
    const [name, ...words] = line.split(" ");
    await expect((async () => commands[name](...words))(), line).rejects.toThrow(NEWER);
    expect(state(), line).toEqual(before);
  }
});
