import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readLabels } from "../../src/audit/read-labels.ts";
import { guidelineTexts } from "../../src/benchmark/guidelines.ts";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { makeCases } from "../../src/build/make-cases.ts";
import { ask } from "../../src/evaluate/ask.ts";
import { parseReply } from "../../src/flow/parse-reply.ts";
import { readDocument } from "../../src/guideline/document.ts";
import { readGuideline } from "../../src/guideline/read.ts";
import { BatchAnswers } from "../../src/model/batch/answers.ts";
import { Prices } from "../../src/model/prices.ts";
import { numberIn } from "../../src/support/typed.ts";
import { trainSettingsSchema } from "../../src/train/settings.ts";
import { readSettingsFile } from "../../src/train/settings-file.ts";
import { walk } from "../../src/tree/pathways.ts";
import { readTree } from "../../src/tree/read.ts";
import { benchmarkOf, csv } from "../formats/support.ts";
import { jsonLines, project } from "../support/project.ts";
import { edited, SAMPLE, TREE } from "../tree/sample.ts";

const CASE = {
  vignette: "At the café, 38.5 °C.",
  options: ["Don't treat", "Treat"],
  outcome: "Don't treat",
  split: "test",
};
const HEADER = Object.keys(CASE);
const CELLS = Object.values({ ...CASE, options: CASE.options.join("\n") });
const misread = (text, encoding) => new TextDecoder(encoding).decode(Buffer.from(text));
const treeOf = (source) => readTree(project({ ...SAMPLE, "bp.yaml": source }).path("bp.yaml"));

describe("the clean file's result", () => {
  test.each([
    ["no-break spaces", "c.jsonl", [{ ...CASE, vignette: CASE.vignette.replaceAll(" ", "\u00a0") }]],
    [
      "unseen characters",
      "c.jsonl",
      [{ ...CASE, vignette: `\u001b[32m\u200b${CASE.vignette.normalize("NFD")}\u3000` }],
    ],
    ["an outcome that was typed again", "c.jsonl", [{ ...CASE, outcome: "don’t treat." }]],
    ["a keyword in full width", "c.jsonl", [{ ...CASE, split: "Ｔｅｓｔ." }]],
    ["an array with a last comma", "c.JSON", `[${JSON.stringify(CASE)},\n]`],
    [
      "headers with colons, in full width",
      "c.csv",
      csv([HEADER.map((name) => `${name.replace("i", "Ｉ")}：`), CELLS]),
    ],
    ["a sep= line and bars", "c.csv", `sep=|\n${csv([HEADER, CELLS]).slice(1).replaceAll('","', '"|"')}`],
    ["empty columns", "c.csv", csv([HEADER, CELLS].map((cells) => ["", ...cells, "", ""]))],
    ["a code fence", "c.csv", `\`\`\`csv\n${csv([HEADER, CELLS]).slice(1)}\`\`\`\n`],
    ["JSON with curled quotes in a cell", "c.csv", csv([HEADER, CELLS.with(1, "[“Don't treat”, “Treat”]")])],
  ])("cases with %s", async (_, name, content) => {
    expect((await benchmarkOf(name, content)).cases).toEqual([{ ...CASE, id: "case-1", language: "en" }]);
  });

  test("an outside format's answer that was typed again", async () => {
    const rows = [{ question: "A cough?", options: CASE.options, answer: "don’t treat" }];
    expect((await benchmarkOf("c.jsonl", rows)).cases[0].outcome).toBe(CASE.outcome);
  });

  test("a path that was written on Windows", async () => {
    const { path } = project({ "docs/a.md": "Text", "c.jsonl": [{ ...CASE, guideline: "docs\\a.md" }] });
    expect((await readBenchmark(path("c.jsonl"))).cases[0].guideline).toBe("docs/a.md");
  });

  const CAPITALS = TREE.replace(
    /\b(?!sbp|pregnan|severe|labetalol|ramipril|recheck|yes|no\b)\w+(?=:)/g,
    (key) => key.toUpperCase(),
  );
  test.each([
    ["fields in capitals", CAPITALS],
    ["fields with underscores", TREE.replaceAll("ifYes", "if_yes").replaceAll("ifNo", "If no")],
    ["no-break spaces", TREE.replaceAll(" ", "\u00a0")],
    ["curled quotes", TREE.replace(/"(>=)"/, "“$1”").replace(/\[(Never.*)\]/, "[“$1”]")],
    ["a sign for an operator", edited({ '">="': "≥" })],
    ["numbers as text", edited({ "value: 160": 'value: "160"', "[80, 240]": '["80", ２４０]' })],
    ["decimal commas", edited({ "value: 160": "value: 160,0", "step: 1\n": "step: 1,0\n" })],
    ["a last document marker", `---\n${TREE}---\n`],
  ])("a tree with %s", (_, source) => {
    const [saved, clean] = [source, TREE].map(treeOf);
    expect([saved.tree, saved.hash]).toEqual([clean.tree, clean.hash]);
  });

  test("such a tree makes the same cases", () => {
    const [saved, clean] = [CAPITALS, TREE].map((source) => {
      const { path, rows } = project({ ...SAMPLE, "bp.yaml": source });
      makeCases({ trees: [path("bp.yaml")], out: path("out") });
      expect(readTree(path("out/trees/bp.yaml")).guideline.file).toBe(path("out/guidelines/bp.md"));
      return rows("out/cases.jsonl");
    });
    expect(saved).toEqual(clean);
  });

  test("facts that an export wrote as text take their own pathway, and `n/a` takes none", () => {
    const { tree } = treeOf(TREE);
    expect(walk(tree, { sbp: "172", pregnant: "true" }).leaf.id).toBe("labetalol");
    expect(walk(tree, { sbp: "n/a" })).toBeUndefined();
  });

  test("settings", () => {
    const file = project().write(
      "s.yaml",
      "Strategy: GUIDER\nlearning_rate: 0,00005\nmerge: yes\nmax-nodes: '6'\n",
    );
    expect(readSettingsFile(file, trainSettingsSchema).content).toEqual({
      strategy: "guider",
      learningRate: 5e-5,
      merge: true,
      maxNodes: 6,
    });
  });

  test("labels", async () => {
    const file = project().write("l.csv", "Reference;Predicted;Is match;Score;Subject\na;b;YES;3,5;Steps.\n");
    expect(await readLabels(file)).toMatchObject([{ isMatch: true, score: 3.5, subject: "steps" }]);
  });

  test("Markdown, whether it is read or named by a case", async () => {
    const file = project().write("a.md", "\ufeff<!-- page 1 --> \r\n\r\nGive\u00a05\u202fmg.\t\r\n");
    const markdown = "<!-- page 1 -->\n\nGive 5 mg.";
    expect(await readDocument(file)).toMatchObject({ markdown, pages: 1 });
    expect(readGuideline(file)).toBe(markdown);
  });

  test("a reply names an option whichever way its apostrophe is set, but not with another exponent", () => {
    expect(parseReply("Answer: Don’t treat", CASE.options).choice).toBe(0);
    expect(parseReply("Answer: Count 109", ["Count 10⁹", "Wait"]).choice).toBeUndefined();
  });

  test.each([
    ["38,5", 38.5],
    ["0,125", 0.125],
    ["1.000,5", 1000.5],
    ["1\u00a0000,5", 1000.5],
    ["1,000.5", 1000.5],
    ["－４．５", -4.5],
    ["1,000", undefined],
    ["10⁹", undefined],
    ["0x10", undefined],
    ["", undefined],
    ["1,2,3", undefined],
  ])("the number %j is %s", (typed, number) => expect(numberIn(typed)).toBe(number));
});

describe("a message that names the cause", () => {
  const ROW = JSON.stringify(CASE);
  test.each([
    ["c.json", `[\n${ROW},\n{"vignette": NaN}]`, /c.json:3: .*null for a missing value/],
    [
      "c.json",
      `\`\`\`json\n${JSON.stringify([CASE], null, 2)}\n\`\`\``,
      /^[^\n]*c.json:1: [^\n]*backticks.$/,
    ],
    ["c.json", `[\n${ROW},\n`, /c.json:3: The array is cut short/],
    ["c.jsonl", "{“vignette”: “A cough.”}", /curly quotes/],
    ["c.jsonl", "{'vignette': 'A cough.'}", /single ones/],
    ["c.jsonl", '{"facts": {"temp": 38,5}}', /with a point/],
    ["c.csv", "vignette,outcome\n\n\nA cough.,#NAME?\n", /c.csv:4: `outcome` holds the spreadsheet's error/],
  ])("%s: %s", async (name, content, message) => {
    await expect(benchmarkOf(name, content)).rejects.toThrow(message);
  });

  test("a price with a decimal comma", () => {
    expect(() => new Prices(["2,5,10"])).toThrow("with a point in each decimal");
  });

  test("a workbook's error is no empty cell", async () => {
    const parts = unzipSync(await writeExcelFile([HEADER, CELLS]).toBuffer());
    const sheet = "xl/worksheets/sheet1.xml";
    parts[sheet] = strToU8(
      strFromU8(parts[sheet]).replace(/<c r="D2".*?<\/c>/, '<c r="D2" t="e"><v>#N/A</v></c>'),
    );
    await expect(benchmarkOf("c.xlsx", zipSync(parts))).rejects.toThrow(
      "`split` holds the spreadsheet's error #N/A",
    );
  });

  test.each([
    [{ "title:": "Title: Other\ntitle:" }, /`Title` is not a known field/],
    [{ '"The cuff reads {value} mmHg"': "“The cuff reads {value} mmHg”" }, /curly quotes/],
  ])("a tree with %j", (changes, message) => expect(() => treeOf(edited(changes))).toThrow(message));

  test.each([
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16", (text) => Buffer.from(text.replace(/\P{ASCII}/gu, ""), "utf16le")],
    ["Windows-1252", (text) => Buffer.from(`${text}é\n`, "latin1")],
    ["GBK", (text) => Buffer.concat([Buffer.from(text), Buffer.from("c3bfc8d5", "hex")])],
    ["not be text", () => Buffer.from("89504e470d0a1a0a0000000d", "hex")],
  ])("every kind of file in %s (%#)", async (cause, encode) => {
    const { write } = project(SAMPLE);
    for (const [name, text, read] of [
      ["c.jsonl", ROW, readBenchmark],
      ["c.json", `[${ROW}]`, readBenchmark],
      ["c.csv", csv([HEADER, CELLS]), readBenchmark],
      ["l.tsv", "reference\tpredicted\n", readLabels],
      ["bp.yaml", TREE, readTree],
      ["s.yaml", "steps: 2", (file) => readSettingsFile(file, trainSettingsSchema)],
      ["b.jsonl", '{"custom_id": "a"}', (file) => new BatchAnswers([file])],
      ["g.txt", "Give 5 mg.", readDocument],
      ["g.md", "Give 5 mg.", readGuideline],
    ]) {
      await expect((async () => read(write(name, encode(text))))()).rejects.toThrow(cause);
    }
  });

  test.each([
    ["%PDF-1.4\n1 0 obj", "PDF"],
    ["{\\rtf1\\ansi Give 5 mg.}", "RTF"],
  ])("%j under a text's name", async (content, format) => {
    await expect(readDocument(project().write("a.txt", content))).rejects.toThrow(`This holds ${format}`);
  });
});

describe("garbled text", () => {
  test.each([
    ...["windows-1252", "macintosh", "gbk"].flatMap((encoding) =>
      ["Pressure ≥ 160", "Fever of 38.5 °C", "患者发热三天，咳嗽。"].map((text) => misread(text, encoding)),
    ),
    "Give 5 \ufffdg",
    "Give 5 mg\0",
    "???????,??",
  ])("%j reaches no model, by any way in", async (text) => {
    const { write, path } = project(SAMPLE);
    const model = () => expect.unreachable();
    const cases = (fields) => readBenchmark(write("c.jsonl", jsonLines([{ ...CASE, ...fields }])));
    const tree = (changes) => readTree(write("bp.yaml", edited(changes)));
    const quoted = JSON.stringify(text);
    for (const enter of [
      () => cases({ vignette: text }),
      () => cases({ pathway: [text] }),
      () => cases({ options: [CASE.outcome, text] }),
      () => cases({ facts: { finding: text } }),
      () => tree({ "Is the patient pregnant?": quoted }),
      () => tree({ "Is expecting a baby": quoted }),
      async () => {
        tree({ "guideline: bp.md\n": "", "Never give ramipril in pregnancy.": quoted });
        const benchmark = await cases({ tree: "bp.yaml" });
        guidelineTexts(benchmark, benchmark.cases, "cited");
      },
      () => readLabels(write("l.jsonl", [{ reference: text, predicted: "a", isMatch: true }])),
      () => readDocument(write("g.txt", text)),
      () => ask({ model, vignette: text }),
      () => ask({ model, vignette: "A cough.", question: text }),
      () => ask({ model, vignette: "A cough.", guideline: path("g.txt") }),
    ]) {
      await expect((async () => enter())()).rejects.toThrow("garbled");
    }
  });

  test("one spoilt sign stops a guideline if it is beside a number, and otherwise gets a warning", async () => {
    const { write } = project();
    const sound = "每日一次，饭后服用，连用三天。\n";
    await expect(readDocument(write("a.md", `${sound}Treat at â‰¥ 160.`))).rejects.toThrow("garbled");
    expect((await readDocument(write("a.md", `${sound}By MÃ¼ller.`))).warnings).toHaveLength(1);
  });

  test("sound text that looks odd is read, and a sign that may be lost gets a warning", async () => {
    const vignettes = ["« Il a mangé\u00a0»… SÃO PAULO", "钬激光碎石 ???", "Pressure ? 160"];
    const { cases, notes } = await benchmarkOf(
      "c.jsonl",
      vignettes.map((vignette) => ({ ...CASE, vignette })),
    );
    expect(cases).toHaveLength(3);
    expect(notes).toEqual([expect.stringMatching(/c.jsonl:3: Some signs seem garbled/)]);
  });
});
