import { symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { guidelineTexts } from "../../src/benchmark/guidelines.ts";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { check } from "../../src/build/check.ts";
import { makeCases } from "../../src/build/make-cases.ts";
import { jsonLines, project } from "../support/project.ts";
import { edited, SAMPLE } from "../tree/sample.ts";

const CASES = [
  {
    id: "007",
    vignette: 'Says "ouch", twice;\nthen rests.',
    pathway: ["Pain, severe", "No fever"],
    outcome: "Rest",
    options: ["Rest", "Run"],
    facts: { pain: 8, fever: null },
    split: "test",
  },
  { id: "8", vignette: "患者发热三天。", outcome: "休息" },
];
const READ = [
  { ...CASES[0], language: "en" },
  { ...CASES[1], language: "zh" },
];
const FIELDS = Object.keys(CASES[0]);
const ONE = { vignette: "A cough.", outcome: "Rest" };

const asJson = (value) => (typeof value === "object" ? JSON.stringify(value) : value);
const asLines = (value) => (Array.isArray(value) ? value.join("\n") : asJson(value));

function table(cases, delimiter, cellOf = asJson) {
  const quoted = (value = "") => `"${cellOf(value).replaceAll('"', '""')}"`;
  const rows = [FIELDS, ...cases.map((one) => FIELDS.map((field) => quoted(one[field])))];
  return rows.map((cells) => `${cells.join(delimiter)}\n`).join("");
}

const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
const parquet = (options) => Buffer.from(parquetWriteBuffer(options));
const textColumns = FIELDS.map((name) => ({
  name,
  type: "STRING",
  data: CASES.map((one) => asJson(one[name]) ?? null),
}));

async function casesIn(name, content) {
  return (await readBenchmark(project({ [name]: content }).path(name))).cases;
}

test.each([
  ["JSON Lines", "c.jsonl", jsonLines(CASES)],
  ["JSON Lines from Windows", "c.jsonl", windows(`\n${jsonLines(CASES)}\n`)],
  ["a JSON array from Windows", "c.json", windows(JSON.stringify(CASES, null, 2))],
  ["CSV with lists as JSON", "c.csv", table(CASES, ",")],
  ["CSV with an item on each line", "c.csv", table(CASES, ",", asLines)],
  ["CSV from Windows, with semicolons", "C.CSV", windows(table(CASES, ";", asLines))],
  ["CSV with a title and empty rows", "c.csv", `Ward 4, spring\n\n${table(CASES, ";")};;;\n`],
  ["two CSV files end to end", "c.csv", CASES.map((one) => table([one], ",")).join("")],
  [
    "CSV with capitals",
    "c.csv",
    table(CASES, ",").replace("vignette", " Vignette ").replace('"test"', "Test"),
  ],
  ["TSV", "c.tsv", table(CASES, "\t")],
  ["Parquet with lists as JSON", "c.parquet", parquet({ columnData: textColumns })],
  [
    "gzipped Parquet",
    "c.parquet",
    parquet({ columnData: textColumns, codec: "GZIP", compressors: { GZIP: gzipSync } }),
  ],
])("%s gives the same cases", async (_, name, content) => {
  expect(await casesIn(name, content)).toEqual(READ);
});

test("an empty cell keeps its column in TSV, and a quote inside a cell is text", async () => {
  expect(await casesIn("c.tsv", "id\tvignette\tquestion\toutcome\n\tHeight 5'9\"\t\tRest\n")).toEqual([
    { id: "case-1", vignette: "Height 5'9\"", outcome: "Rest", language: "en" },
  ]);
});

test("Parquet's own lists and 64-bit integers are read", async () => {
  const text = (name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "REQUIRED" });
  const schema = [
    { name: "root", num_children: 4 },
    { name: "id", type: "INT64", repetition_type: "REQUIRED" },
    text("vignette"),
    text("outcome"),
    { name: "pathway", converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    text("element"),
  ];
  const row = { id: 9007199254740993n, ...ONE, pathway: ["Cough", "No fever"] };
  const columnData = Object.entries(row).map(([name, value]) => ({ name, data: [value] }));
  expect(await casesIn("c.parquet", parquet({ schema, columnData }))).toEqual([
    { ...row, id: "9007199254740993", language: "en" },
  ]);
});

test("any text survives a table", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a ,;\t\n"[{é热') }).map((middle) => `<${middle}>`);
  const { write } = project();
  await fc.assert(
    fc.asyncProperty(text, text, fc.constantFrom(",", ";", "\t"), async (vignette, step, delimiter) => {
      const one = { id: "1", vignette, pathway: [step], outcome: step };
      expect((await readBenchmark(write("c.csv", table([one], delimiter)))).cases).toMatchObject([one]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each(["\n", "\r\n", "\r"])(
  "a large file with %j line ends is read whole, wherever its pieces part",
  async (end) => {
    // The first line ends on the last byte of the first piece, and later pieces part inside a character.
    const padding = "x".repeat(2 ** 16 - 1 - JSON.stringify({ ...ONE, vignette: "" }).length);
    const cases = [padding, "热".repeat(2 ** 16), "A cough."].map((vignette) => ({ ...ONE, vignette }));
    const { path } = project({ "c.jsonl": jsonLines(cases).replaceAll("\n", end) });
    const benchmark = await readBenchmark(path("c.jsonl"));
    expect(benchmark.cases).toMatchObject(cases);
    expect(benchmark.cases.map((one) => benchmark.placeOf(one).line)).toEqual([1, 2, 3]);
  },
);

test("other fields are kept under `meta`", async () => {
  const [one] = await casesIn("c.jsonl", [{ ...ONE, ward: 4, notes: "seen", meta: { source: "audit" } }]);
  expect(one.meta).toEqual({ ward: 4, notes: "seen", source: "audit" });
});

const HEADER = "vignette,outcome,pathway\n";

test.each([
  ["c.jsonl", `${jsonLines([ONE])}{"vignette": \n`, 2, /not valid JSON/],
  ["c.jsonl", [ONE, { vignette: "A rash." }], 2, /`outcome` is missing/],
  ["c.jsonl", [{ ...ONE, options: ["Run", "Walk"] }], 1, /not one of the `options`/],
  ["c.jsonl", [{ ...ONE, options: ["Rest", "Rest"] }], 1, /option twice/],
  ["c.jsonl", [{ ...ONE, pathway: "Cough" }], 1, /Make it a list/],
  ["c.jsonl", [{ ...ONE, split: "dev" }], 1, /"train" or "test"/],
  ["c.jsonl", [{ ...ONE, pathways: ["Cough"] }], 1, /Did you mean "pathway"/],
  ["c.jsonl", [{ ...ONE, Outcome: "Run" }], 1, /`outcome` is given twice/],
  ["c.jsonl", [1, "1"].map((id) => ({ ...ONE, id })), 2, /id "1" is on line 1 too/],
  [
    "c.jsonl",
    ["train", "test"].map((split) => ({ ...ONE, split })),
    2,
    /same patient as the train case "case-1"/,
  ],
  ["c.jsonl", [{ ...ONE, guideline: "lost.md" }], 1, /no file "lost.md"/],
  ["c.jsonl", "\n", undefined, /no cases/],
  ["c.json", JSON.stringify([ONE, { outcome: "Rest" }], null, 2), 6, /`vignette` is missing/],
  ["c.json", JSON.stringify({ cases: [ONE] }, null, 2), 1, /one JSON array/],
  ["c.csv", "story,outcome\nA cough.,Rest\n", 1, /No column is headed `vignette`/],
  ["c.csv", "vignette,outcome,outcome\nA cough.,Rest,Run\n", 1, /Two columns are headed "outcome"/],
  ["c.csv", `${HEADER}"A\ncough.",Rest,\n\nA cough, dry,Rest,\n`, 5, /4 cells, and the header has 3/],
  ["c.csv", `${HEADER}A rash.,Rest,\n"A cough.,Rest,\nA fall.,Rest,\n`, 3, /Close each quoted cell/],
  ["c.csv", `${HEADER}A cough.,Rest,"['Cough', 'No fever']"\n`, 2, /`pathway` is not valid JSON/],
  ["c.csv", `${HEADER}A cough.,Rest,Cough; No fever\n`, 2, /one step or several/],
  ["c.parquet", "not Parquet", undefined, /cannot be read as Parquet/],
])("%s: %j is faulted at line %s", async (name, content, line, message) => {
  const { problems } = await check(project({ [name]: content }).path(name));
  expect(problems.map((one) => [one.line, `${one.problem} ${one.fix}`])).toEqual([
    [line, expect.stringMatching(message)],
  ]);
});

test("a faulty case file fails `check` with status 1, and `eval` with 2 before any model is opened", async () => {
  const { run } = project({ "c.csv": windows(`${HEADER}A cough.,,\n`) });
  const message = expect.stringContaining("c.csv:2: `outcome` is missing.");
  expect(await run("check c.csv")).toMatchObject({ status: 1, stdout: message });
  expect(await run("eval c.csv --model hf:no/such-model")).toMatchObject({ status: 2, stderr: message });
});

test("a case cannot name a file outside its folder, by path or by link", async () => {
  const { path, write, run } = project({ "private.md": "Private.", "bench/own.md": "Own." });
  symlinkSync(path("private.md"), path("bench/link.md"));
  const named = ["../private.md", path("private.md"), "link.md", "own.md"];
  write("bench/cases.jsonl", [
    ...named.map((guideline) => ({ ...ONE, guideline })),
    { ...ONE, tree: "../private.md" },
  ]);
  const { status, stdout } = await run("check bench");
  expect([status, stdout.match(/(?<=:)\d(?=: .* is outside)|\d problems/g)]).toEqual([
    1,
    ["1", "2", "3", "5", "4 problems"],
  ]);
});

test("nor can its tree", async () => {
  const { path } = project({
    ...SAMPLE,
    "bench/bp.yaml": edited({ "bp.md": "../bp.md" }),
    "bench/cases.jsonl": [{ ...ONE, tree: "bp.yaml" }],
  });
  expect((await check(path("bench"))).problems).toMatchObject([
    { line: 3, problem: expect.stringContaining("outside") },
  ]);
  const benchmark = await readBenchmark(path("bench"));
  expect(() => guidelineTexts(benchmark, benchmark.cases, "cited")).toThrow("outside");
});

test("`check` holds a benchmark's cases to their tree", async () => {
  const { path, read, write, rows } = project(SAMPLE);
  makeCases({ trees: [path("bp.yaml")], out: path("out") });
  const problems = async () =>
    (await check(path("out"))).problems.map(({ line, problem }) => `${line} ${problem}`);

  write("out/trees/bp.yaml", `# A comment changes nothing.\n${read("out/trees/bp.yaml")}`);
  write(
    "out/cases.jsonl",
    rows("out/cases.jsonl").map((one, index) => (index === 2 ? { ...one, facts: { sbp: 99.5 } } : one)),
  );
  expect(await problems()).toEqual([expect.stringMatching(/^3 .*another pathway, to node "recheck"/)]);
  write("out/trees/bp.yaml", read("out/trees/bp.yaml").replace("four weeks", "a month"));
  expect(await problems()).toEqual([expect.stringMatching(/^3 trees\/bp\.yaml has changed.*\(6 cases/)]);
});
