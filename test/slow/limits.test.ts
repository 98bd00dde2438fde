import { strToU8, unzipSync, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { LIMITS, MEGABYTE } from "../../src/support/limits.ts";
import { numberedCases } from "../evaluate/support.ts";
import { docx, paragraph, run } from "../read/support/docx.ts";
import { pdf } from "../read/support/pdf.ts";
import { project } from "../support/project.ts";
import { jsonServer } from "../support/server.ts";
import { question, treeOf } from "../tree/sample.ts";

const MEMORY_CAP_MEGABYTES = 1024;
const SENTENCE = "Give 5 mg when the pressure is above 160 mmHg on two visits. ";
const PROBE = `process.on("exit", () => require("node:fs").writeFileSync("usage.json", JSON.stringify(process.resourceUsage())));`;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const fill = (unit, megabytes) => unit.repeat((megabytes * MEGABYTE - 2000) / Buffer.byteLength(unit));
const caseOf = (vignette) => JSON.stringify({ vignette, outcome: "Rest" });

/** Runs a command, and notes its peak memory and CPU time, which `--reporter verbose` shows. */
async function measured(work, command, annotate) {
  work.write("probe.cjs", PROBE);
  const ended = await work.run(command, { env: { NODE_OPTIONS: "--require ./probe.cjs" } });
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(work.read("usage.json"));
  const megabytes = Math.round(maxRSS / 1024);
  await annotate(`${megabytes} MB, ${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU`);
  return { ...ended, megabytes, said: (ended.stderr + ended.stdout).slice(0, 2000) };
}

async function workbook(rows) {
  const parts = unzipSync(await writeExcelFile([["a"]]).toBuffer());
  const cell = (place, text) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const xml = [[1, "vignette", "outcome"], ...rows].map(
    ([row, first, second, column = "B"]) =>
      `<row r="${row}">${cell(`A${row}`, first)}${cell(column + row, second)}</row>`,
  );
  parts["xl/worksheets/sheet1.xml"] = strToU8(
    `<worksheet><sheetData>${xml.join("")}</sheetData></worksheet>`,
  );
  return zipSync(parts, { level: 1 });
}

function parquet(rows, vignette) {
  const columnData = Object.entries({ vignette, outcome: "Rest" }).map(([name, text]) => ({
    name,
    type: "STRING",
    data: Array(rows).fill(text),
  }));
  return Buffer.from(parquetWriteBuffer({ columnData }));
}

/** A run of single questions, and then of forks that join again, each of which doubles the pathways. */
function forks(single, doubling) {
  const names = times(single + doubling, (at) => `v${at}`);
  const nodes = names.map((name, at) => [
    name,
    question(name, { variable: name }, at < single ? `end${at}` : `v${at + 1}`, `v${at + 1}`),
  ]);
  return JSON.stringify(
    treeOf(Object.fromEntries(names.map((name) => [name, {}])), Object.fromEntries(nodes)),
  );
}

function doublingWhens(count) {
  const twice = (variable) => ({ when: { any: [{ variable }, { variable }] } });
  const variables = Object.fromEntries(times(count, (at) => [`v${at}`, at ? twice(`v${at - 1}`) : {}]));
  return JSON.stringify(
    treeOf(variables, { last: question("last", { variable: `v${count - 1}` }, "a", "b") }),
  );
}

const commandFor = (name) =>
  `${/\.(?:html|docx|pdf|txt|md)$/.test(name) ? "read --out out.md" : "check"} ${name}`;

test.for([
  ["tags.html", () => "<p>a".repeat(LIMITS.tags + 1), "the limit is 1000000"],
  ["deep.html", () => "<div>".repeat(LIMITS.tags), "the limit is 500"],
  ["tags.docx", () => docx("<w:p/>".repeat(LIMITS.tags)), "the limit is 1000000"],
  ["swollen.docx", () => docx(" ".repeat(31 * MEGABYTE)), "the limit is 30 MB"],
  ["pages.pdf", () => pdf(Array(LIMITS.pages + 1).fill("")), "the limit is 3000"],
  ["rows.jsonl", () => `${caseOf(SENTENCE.repeat(6))}\n`.repeat(LIMITS.rows + 1), "the limit is 500000"],
  ["line.jsonl", () => caseOf("a".repeat(101 * MEGABYTE)), "the limit is 100 MB"],
  ["deep.jsonl", () => `{"meta":${fill("[", 100)}`, "the limit is 500"],
  ["rows.json", () => `[${fill("{},", 100)}{}]`, "the limit is 500000"],
  ["rows.csv", () => `vignette,outcome\n${fill(`${"热".repeat(60)},Rest\r\n`, 100)}`, "the limit is 500000"],
  ["rows.parquet", () => parquet(LIMITS.rows + 1, "a"), "the limit is 500000"],
  ["swollen.parquet", () => parquet(1100, "a".repeat(100_000)), "the limit is 100 MB"],
  ["swollen.xlsx", () => workbook([[2, "a".repeat(101 * MEGABYTE), "Rest"]]), "the limit is 100 MB"],
  ["stray.xlsx", () => workbook([[1_048_576, "a", "Rest", "XFD"]]), "the limit is 20000000"],
  ["deep.yaml", () => fill("[", 2), "the limit is 500"],
  ["aliases.yaml", () => `title: [&a a${fill(", *a", 2)}]`, "the limit is 1000"],
  ["whens.json", () => doublingWhens(100), "the limit is 1000"],
  ["broken.yaml", () => fill("]", 2), "Check the indentation, brackets"],
  ["pathways.json", () => forks(0, 150), "the limit is 10000"],
])("%s is refused within the cap on memory", async ([name, make, limit], { annotate }) => {
  const { status, said, megabytes } = await measured(
    project({ [name]: await make() }),
    commandFor(name),
    annotate,
  );
  expect(said).toContain(limit);
  expect([1, 2]).toContain(status);
  expect(megabytes).toBeLessThan(MEMORY_CAP_MEGABYTES);
});

test.for([
  ["long.txt", () => fill(`${SENTENCE}\n\n`, LIMITS.textMegabytes)],
  ["long.md", () => fill("每日一次，饭后服用，连用三天。\n\n", LIMITS.textMegabytes)],
  // Time in the square of these runs would be hours.
  ["line.txt", () => "热".repeat(2_000_000)],
  ["spaces.html", () => `<p>Give${"\u00a0".repeat(2_000_000)}5 mg.`],
  ["tags.html", () => `<p>${SENTENCE.slice(0, 50)}</p>`.repeat(LIMITS.tags / 2)],
  ["tags.docx", () => docx(paragraph(run(SENTENCE)).repeat(LIMITS.tags / 8 - 1))],
  ["long.jsonl", () => `${caseOf(SENTENCE.repeat(16))}\n`.repeat(LIMITS.rows)],
  ["long.json", () => `[${fill(`${caseOf(SENTENCE.repeat(16))},`, LIMITS.tableMegabytes)}]`],
  ["long.csv", () => `vignette,outcome\n${fill(`${SENTENCE.repeat(16)},Rest\n`, LIMITS.tableMegabytes)}`],
  ["long.xlsx", () => workbook(times(92_000, (at) => [at + 2, SENTENCE.repeat(16), "Rest"]))],
  ["pathways.json", () => forks(LIMITS.stepsInAPathway - 13, 13)],
])("just below its limits, %s is read", { timeout: 600_000 }, async ([name, make], { annotate }) => {
  const { status, said } = await measured(project({ [name]: await make() }), commandFor(name), annotate);
  expect(status, said).toBe(0);
});

test("a server that never ends its responses loses those cases, within the cap on memory", async ({
  annotate,
}) => {
  const { origin } = await jsonServer((_, response) => {
    const pour = () => response.write(Buffer.alloc(MEGABYTE, " "));
    response.on("drain", pour);
    pour();
  });
  const command = `eval c.jsonl --model ${origin}/v1#m --judge lexical --json`;
  const { status, stdout, megabytes } = await measured(
    project({ "c.jsonl": numberedCases(16) }),
    command,
    annotate,
  );
  expect([status, JSON.parse(stdout).results[0].errors]).toEqual([3, 16]);
  expect(megabytes).toBeLessThan(MEMORY_CAP_MEGABYTES);
});
