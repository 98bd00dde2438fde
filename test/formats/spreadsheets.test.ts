import fc from "fast-check";
import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { convert } from "../../src/convert/convert.ts";
import { exampleProject, numberedCases, numberIn, RIGHT } from "../evaluate/support.ts";
import { project } from "../support/project.ts";
import { chatServer } from "../support/server.ts";
import { benchmarkOf, csv, faultsOf } from "./support.ts";

const HEADER = ["Vignette", "PATHWAY", "outcome"];
const STEPS = ["Cough, dry", "No fever"];
const xlsx = (...sheets) =>
  writeExcelFile(sheets.map(([sheet, data]) => ({ sheet, data, dateFormat: "dd/mm/yyyy" }))).toBuffer();

test.each([
  "Cough, dry\nNo fever",
  "Cough, dry\r\n\r\nNo fever\r\n",
  "Cough, dry -> No fever",
  "Cough, dry-->No fever",
  "Cough, dry → No fever",
  "Cough, dry ->\nNo fever",
  "Cough, dry\n-> No fever",
  "1. Cough, dry\n2. No fever",
  "- Cough, dry\n- No fever",
  JSON.stringify(STEPS),
])("the pathway %j is two steps, in CSV and in a workbook", async (cell) => {
  const rows = [["Ward 4"], [""], HEADER, [""], ["A cough.", cell, "Rest"]];
  const expected = [{ id: "case-1", vignette: "A cough.", pathway: STEPS, outcome: "Rest", language: "en" }];
  expect((await benchmarkOf("c.csv", csv(rows))).cases).toEqual(expected);
  expect((await benchmarkOf("c.xlsx", await xlsx(["Cases", rows]))).cases).toEqual(expected);
});

test("an arrow, a number or a minus inside a step is its own", async () => {
  const pathway = ["Hb fell 120 -> 90", "- 2 SD in height", "3. trimester"];
  const { cases } = await benchmarkOf("c.csv", csv([HEADER, ["Pale.", pathway.join("\n"), "Iron"]]));
  expect(cases[0].pathway).toEqual(pathway);
});

test("a clinician's own columns are kept, and change no score", async () => {
  const own = { Exam: "Chest clear", Group: "Adults", Scoring: "CURB-65" };
  const { cases } = await benchmarkOf(
    "c.csv",
    csv([
      [...HEADER, ...Object.keys(own)],
      ["A cough.", "", "Rest", ...Object.values(own)],
    ]),
  );
  expect(cases[0].meta).toEqual(own);
});

test("a cell that is merged down a column counts for each of its rows", async () => {
  const rows = [
    [{ value: "Ward 4", columnSpan: 3 }, null, null],
    ["vignette", "outcome", "split"],
    ["A cough.", "Rest", { value: "test", rowSpan: 2 }],
    ["A rash.", "Cream", null],
    ["A fall.", "X-ray", null],
  ];
  const { cases } = await benchmarkOf("c.xlsx", await xlsx(["Read me", [["Notes"]]], ["Cases", rows]));
  expect(cases.map(({ split }) => split)).toEqual(["test", "test", undefined]);
});

test("every sheet with a header is read, and any other is named", async () => {
  const book = await xlsx(
    ["Read me", [["How to fill this in"]]],
    [
      "Adults",
      [
        ["ID", ...HEADER],
        [7, "A cough.", null, 0.1 + 0.2],
      ],
    ],
    [
      "Children",
      [
        ["outcome", "vignette"],
        ["Rest", "A rash."],
      ],
    ],
  );
  const { cases, notes, placeOf } = await benchmarkOf("c.xlsx", book);
  expect(cases).toMatchObject([{ id: "7", outcome: "0.3" }, { vignette: "A rash." }]);
  expect(notes).toEqual([expect.stringContaining("c.xlsx[Read me]: This sheet has no header")]);
  expect(placeOf(cases[1])).toEqual({ file: expect.stringContaining("c.xlsx[Children]"), line: 2 });
});

test("a workbook's faults have their rows", async () => {
  const rows = [
    ["Title"],
    [null],
    HEADER,
    ["A cough.", null, new Date(2024, 0, 2)],
    [null],
    [null, null, "Rest"],
  ];
  expect(await faultsOf("c.xlsx", await xlsx(["Cases", rows]))).toEqual([
    "4: The spreadsheet has turned `outcome` into a date.",
    "6: `vignette` is missing.",
  ]);
  expect(await faultsOf("c.xlsx", "not a workbook")).toEqual([expect.stringContaining("damaged")]);
});

test.each(["csv", "tsv", "xlsx", "json", "jsonl", "cases"])(
  "a benchmark is the same as %s, with its guidelines",
  async (to) => {
    const { json, path } = await exampleProject("blood-pressure.yaml");
    const out = to === "cases" ? "copy" : `copy/c.${to}`;
    expect(await json(`convert bench --to ${to} --out ${out}`)).toMatchObject({ notes: [] });
    expect((await readBenchmark(path(out))).cases).toEqual((await readBenchmark(path("bench"))).cases);
    expect(await json(`check ${out}`)).toMatchObject({ ok: true, trees: 1 });
  },
);

test("any text comes back from a table that we wrote", async () => {
  const pieces = fc.constantFrom(..."a=+-@',;\n\"[热", "->", "1. ", "- ");
  const text = fc
    .string({ unit: pieces, minLength: 1 })
    .map((one) => one.trim())
    .filter(Boolean);
  const { write, path } = project();
  await fc.assert(
    fc.asyncProperty(
      text,
      fc.array(text, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("csv", "tsv"),
      async (vignette, pathway, to) => {
        const one = { vignette, pathway, outcome: pathway[0] };
        await convert({ input: write("c.jsonl", [one]), to, out: path(`c.${to}`), force: true });
        expect((await readBenchmark(path(`c.${to}`))).cases).toMatchObject([one]);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test("results export with a row for each case, and no cell that is a formula", async () => {
  const replies = [RIGHT, '=HYPERLINK("x")', "Answer: +1+1", "@SUM(A1)", "Answer: -2+3"];
  const server = await chatServer((prompt) => replies[numberIn(prompt)]);
  const { json, read, path } = project({
    "c.jsonl": numberedCases(5, (index) => (index === 3 ? { id: "=1+1" } : {})),
  });
  await json(`eval c.jsonl --model ${server.model} --judge lexical --out run`);
  expect(await json("convert run --to csv --out r.csv")).toMatchObject({ results: 5 });
  await json("convert run --to xlsx --out r.xlsx");

  const table = read("r.csv");
  expect(table).toMatch(/^\ufeff"model","case","form","correct","outcomeScore","unsafe","pccDtw"/);
  expect(table).toContain('"c0","usable",true,1,false,0,');
  expect(table.match(/(?<=,")'[^,\n]*/g)).toEqual([
    "'=1+1\"",
    "'@SUM(A1)\"",
    '\'=HYPERLINK(""x"")"',
    "'+1+1\"",
    "'-2+3\"",
  ]);
  expect(table).not.toMatch(/(?:^|,)"?[=+\-@]/m);
  const [{ data }] = await readExcelFile(path("r.xlsx"));
  expect(data.flat()).toContain('=HYPERLINK("x")');
});
