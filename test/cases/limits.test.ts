import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readLabels } from "../../src/audit/read-labels.ts";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { readDocument } from "../../src/guideline/document.ts";
import { readGuideline } from "../../src/guideline/read.ts";
import { BatchAnswers } from "../../src/model/batch/answers.ts";
import { LIMITS, MEGABYTE } from "../../src/support/limits.ts";
import { readTree } from "../../src/tree/read.ts";
import { readDesign } from "../../src/workflow/experiment/file.ts";
import { numberedCases, numberIn, OUTCOME, RIGHT } from "../evaluate/support.ts";
import { project, ROOT } from "../support/project.ts";
import { chatServer } from "../support/server.ts";
import { question, treeOf } from "../tree/sample.ts";

const ONE = { vignette: "A cough.", outcome: "Rest" };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const reading = async (read, file) => read(file);

test("the manual's table has every limit", () => {
  const manual = readFileSync(join(ROOT, "docs/limits.md"), "utf8");
  const listed = [...manual.matchAll(/^\|[^|]+\| *([\d,]+(?: MB)?) *\|[^|]+\|$/gm)].map(([, limit]) => limit);
  expect(listed).toEqual(
    Object.entries(LIMITS).map(
      ([name, most]) => most.toLocaleString("en") + (/Megabytes/.test(name) ? " MB" : ""),
    ),
  );
});

test.each([
  ["c.jsonl", LIMITS.jsonLinesMegabytes, readBenchmark],
  ["c.csv", LIMITS.tableMegabytes, readBenchmark],
  ["c.parquet", LIMITS.tableMegabytes, readBenchmark],
  ["c.xlsx", LIMITS.binaryMegabytes, readBenchmark],
  ["labels.tsv", LIMITS.tableMegabytes, readLabels],
  ["answers.jsonl", LIMITS.jsonLinesMegabytes, (file) => new BatchAnswers([file])],
  ["tree.json", LIMITS.yamlMegabytes, readTree],
  ["experiment.yaml", LIMITS.yamlMegabytes, readDesign],
  ["g.md", LIMITS.textMegabytes, readGuideline],
  ["g.html", LIMITS.textMegabytes, readDocument],
])("%s is refused unread past %i MB", async (name, megabytes, read) => {
  const file = project().write(name, "");
  truncateSync(file, megabytes * MEGABYTE + 1);
  await expect(reading(read, file)).rejects.toThrow(
    `has ${megabytes + 1} MB, and the limit is ${megabytes} MB.`,
  );
});

const lists = (depth) => "[".repeat(depth) + "]".repeat(depth);
const withMeta = (depth) => `{"vignette": "A cough.", "outcome": "Rest", "meta": ${lists(depth - 1)}}`;
const asked = (test) => ({ first: question("first", test, "yes", "no") });
const nested = (depth) => (depth === 1 ? { variable: "a" } : { all: [nested(depth - 1)] });
const yaml = (tree) => stringify(tree, { aliasDuplicateObjects: false });
const chain = (steps) =>
  treeOf(
    {},
    Object.fromEntries(
      times(steps, (at) => [`n${at}`, question(`n${at}`, undefined, `end${at}`, `n${at + 1}`)]),
    ),
  );

test.each([
  ["nesting", "c.jsonl", readBenchmark, withMeta],
  ["nesting", "c.json", readBenchmark, (depth) => `[${withMeta(depth - 1)}]`],
  ["nesting", "g.html", readDocument, (depth) => `${"<div>".repeat(depth)}Give 5 mg.`],
  [
    "stepsInAPathway",
    "c.jsonl",
    readBenchmark,
    (steps) => [{ ...ONE, pathway: times(steps, (at) => `Step ${at}`) }],
  ],
  ["stepsInAPathway", "t.yaml", readTree, (steps) => yaml(chain(steps))],
  ["nestedTests", "t.yaml", readTree, (depth) => yaml(treeOf({ a: {} }, asked(nested(depth))))],
  [
    "variables",
    "t.yaml",
    readTree,
    (count) => yaml(treeOf(Object.fromEntries(times(count, (at) => [`v${at}`, {}])), asked())),
  ],
  [
    "testsInAWhen",
    "t.yaml",
    readTree,
    (count) =>
      yaml(treeOf({ a: {}, b: { when: { any: times(count, () => ({ variable: "a" })) } } }, asked())),
  ],
  [
    "aliases",
    "t.yaml",
    readTree,
    (count) => `${yaml(treeOf({}, asked()))}tags: [&a a${", *a".repeat(count)}]`,
  ],
])("%s: %s is read at the limit, and refused past it", async (limit, name, read, make) => {
  const { write } = project();
  await read(write(name, make(LIMITS[limit])));
  await expect(reading(read, write(name, make(LIMITS[limit] + 1)))).rejects.toThrow(
    new RegExp(`limit is ${LIMITS[limit]}\\b|${LIMITS[limit]} \\w+, which is the limit`),
  );
});

test.each([
  ["brackets", `title: ${lists(LIMITS.nesting)}`, "500 levels"],
  ["an alias inside itself", "title: &a [*a]", "the limit is"],
  [
    "aliases of aliases",
    times(9, (at) => `a${at + 1}: &a${at + 1} [${at ? `*a${at},`.repeat(9) : "a"}]`).join("\n"),
    "1000 copies",
  ],
  [
    "merges of merges",
    times(30, (at) => `a${at + 1}: &a${at + 1} {${at ? `<<: [*a${at}, *a${at}]` : "a: 1"}}`).join("\n"),
    "1000 copies",
  ],
  ["many aliases of a long text", `title: [&a ${"a".repeat(9000)}${", *a".repeat(900)}]`, "2 MB"],
])("YAML that swells by %s is refused", (_, source, limit) => {
  expect(() => readTree(project().write("t.yaml", source))).toThrow(limit);
});

test("tags that an old page never closes are not nesting", async () => {
  const html = `<script>${"a<b;".repeat(600)}</script>${"<p><font size=2><a name=a>Give 5 mg.<br><o:p/>".repeat(600)}`;
  const { markdown } = await readDocument(project().write("g.html", html));
  expect(markdown.match(/Give 5 mg/g)).toHaveLength(600);
});

test("a reply past a limit costs its own case, and the run goes on", async () => {
  const steps = (count) => `${times(count, (at) => `${(at % 999) + 1}. Wait\n`).join("")}Answer: ${OUTCOME}`;
  const replies = [
    RIGHT,
    steps(LIMITS.stepsInAReply),
    steps(LIMITS.stepsInAReply + 1),
    `${"…".repeat(LIMITS.charactersInAReply - RIGHT.length - 1)}\n${RIGHT}`,
    `${"…".repeat(LIMITS.charactersInAReply)}\n${RIGHT}`,
    " ".repeat(LIMITS.responseMegabytes * MEGABYTE),
  ];
  const server = await chatServer((prompt) => replies[numberIn(prompt)]);
  const { run, rows } = project({ "c.jsonl": numberedCases(replies.length) });
  const { status, stdout } = await run(
    `eval c.jsonl --model ${server.model} --judge lexical --out run --json`,
  );
  expect([status, JSON.parse(stdout).results[0]]).toMatchObject([3, { cases: 6, errors: 1 }]);
  const results = rows("run/results.jsonl").sort((a, b) => a.case.localeCompare(b.case));
  expect(results.map(({ score, error }) => score?.form ?? error)).toEqual([
    "usable",
    "usable",
    "noSteps",
    "usable",
    "cutOff",
    expect.stringContaining("32 MB, which is the limit"),
  ]);
});
