import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS, MEGABYTE } from "../../src/support/limits.ts";
import { project } from "../support/project.ts";
import { docx, paragraph, run } from "./support/docx.ts";
import { line, lines, pdf } from "./support/pdf.ts";

const PAGE = line(72, 700, "Give 5 mg.");
const KEY = `<${"ab".repeat(32)}>`;
const LOCK = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${KEY} /U ${KEY} >>`;
const misread = (text, encoding) => new TextDecoder(encoding).decode(Buffer.from(text));

test("read prints Markdown, or writes it to a file", async () => {
  const { run, json, read } = project({ "a.pdf": pdf([PAGE]) });
  const markdown = "<!-- page 1 -->\n\nGive 5 mg.";
  expect(await run("read a.pdf")).toMatchObject({ status: 0, stdout: `${markdown}\n` });
  expect(await json("read a.pdf --out new/a.md")).toEqual({
    markdown,
    language: "en",
    pages: 1,
    ocrPages: [],
    emptyPages: [],
    warnings: [],
    out: "new/a.md",
  });
  expect(read("new/a.md")).toBe(`${markdown}\n`);
});

test("--out never overwrites the guideline", async () => {
  const { run, read } = project({ "a.html": "<p>Text</p>" });
  expect((await run("read a.html --out ./a.html")).status).toBe(2);
  expect(read("a.html")).toBe("<p>Text</p>");
});

test.each([
  ["empty.pdf", () => "", "The file is empty"],
  ["blank.pdf", () => pdf(["", ""]), "No text was found"],
  ["blank.html", () => "<script>load()</script>", "No text was found"],
  ["locked.pdf", () => pdf([PAGE], { trailer: LOCK }), "needs a password"],
  ["locked.docx", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), "encrypted"],
  ["login-page.pdf", () => "<html>Sign in</html>", "damaged, or is not a PDF"],
  ["cut.pdf", () => pdf([PAGE, PAGE]).subarray(0, -400), "damaged"],
  [
    "cut-in-an-update.pdf",
    () => Buffer.concat([pdf([PAGE]), Buffer.from("9 0 obj 1 endobj 10 0")]),
    "damaged",
  ],
  ["cut.docx", () => docx(paragraph(run("Text"))).subarray(0, -40), "damaged, or is not a Word"],
  ["old.doc", () => "Text", "must end in one of .pdf, .docx"],
  ["long.pdf", () => pdf(Array(LIMITS.pages + 1).fill("")), "3001 pages, and the limit is 3000"],
  ["dense.pdf", () => pdf([lines(0, 790, Array(300).fill("ab".repeat(200)), 12)]), "the limit is 100000"],
  ["swollen.docx", () => docx(" ".repeat(LIMITS.textMegabytes * MEGABYTE)), "the limit is 30 MB"],
  ["wide.html", () => `<table>${"<tr><td colspan=200>a<td>b".repeat(6000)}`, "too many cells"],
  ["gbk.txt", () => Buffer.from("c3bfc8d5d2bbb4ce", "hex"), "not UTF-8"],
  ["gbk.html", () => Buffer.from("c3bfc8d5d2bbb4ce", "hex"), "not in the encoding that it declares"],
  ["utf-16.txt", () => Buffer.from("Treat at ≥ 160.", "utf16le"), "garbled"],
  ["resaved.md", () => misread("Give 5 µg at ≥ 160.", "windows-1252"), "garbled"],
  ["resaved.txt", () => misread("每日一次，饭后服用，连用三天。", "gbk"), "garbled"],
  ["replaced.txt", () => "Give 5 \ufffdg.", "garbled"],
  ["mislabelled.html", () => '<meta charset="windows-1252">Treat at ≥ 160.', "garbled"],
])("%s is refused, with the cause", async (name, make, cause) => {
  const { status, stdout, stderr } = await project({ [name]: make() }).call(`read ${name}`);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(`${name}: `);
  expect(stderr).toContain(cause);
});

test("a file past the size limit is refused unread", async () => {
  const { write, run } = project();
  truncateSync(write("huge.pdf", ""), (LIMITS.binaryMegabytes + 1) * MEGABYTE);
  expect(await run("read huge.pdf")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("201 MB, and the limit is 200 MB"),
  });
});

test("a garbled guideline that a case names stops eval before any model is called", async () => {
  const { run } = project({
    "a.md": misread("Treat at ≥ 160.", "windows-1252"),
    "cases.jsonl": [{ guideline: "a.md", vignette: "A pressure of 170.", outcome: "Treat" }],
  });
  expect(await run("eval cases.jsonl --model openai:any --judge lexical")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("garbled"),
  });
});
