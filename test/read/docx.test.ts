import { expect, test } from "vitest";
import { docx, paragraph, run } from "./support/docx.ts";
import { readLines } from "./support/read.ts";

const SUPERSCRIPT = '<w:vertAlign w:val="superscript"/>';
const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;

test.each([
  ["50 × 10⁹/L", [run("50 × 10"), run("9", SUPERSCRIPT), run("/L")]],
  ["over 65¹²", [run("over 65"), run("1", SUPERSCRIPT), run("2", `<w:b/>${SUPERSCRIPT}`)]],
  ["over 65¹²", [run("over 65"), run("12", '<w:position w:val="6"/>')]],
  ["age ≥65", [run("age "), '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', run("65")]],
  ["5 μg", [run("5 "), run("m", '<w:rFonts w:ascii="Symbol"/>'), run("g")]],
  ["age ≥65", [run("age "), run("&gt;", '<w:u w:val="single"/>'), run("65")]],
  [
    "≥10^9",
    [`<m:oMath>${math("≥")}<m:sSup><m:e>${math("10")}</m:e><m:sup>${math("9")}</m:sup></m:sSup></m:oMath>`],
  ],
  [
    "Give 5 mg",
    [
      run("Give "),
      "<w:del><w:r><w:delText>50</w:delText></w:r></w:del>",
      `<w:ins>${run("5")}</w:ins>`,
      run(" mg"),
    ],
  ],
])("%s", async (expected, runs) => {
  expect(await readLines("a.docx", docx(paragraph(...runs)))).toEqual([expected]);
});

test("text that a style raises is marked", async () => {
  const styles = `<w:style w:type="character" w:styleId="Cite"><w:name w:val="Cite"/><w:rPr>${SUPERSCRIPT}</w:rPr></w:style>`;
  const body = paragraph(run("over 65"), run("12", '<w:rStyle w:val="Cite"/>'));
  expect(await readLines("a.docx", docx(body, { styles }))).toEqual(["over 65¹²"]);
});

test("a footnote's number stays apart from the number before it", async () => {
  const footnotes = `<w:footnote w:id="1">${paragraph(run("Or 60 if frail."))}</w:footnote>`;
  const body = paragraph(run("over 65"), '<w:r><w:footnoteReference w:id="1"/></w:r>');
  expect(await readLines("a.docx", docx(body, { footnotes }))).toEqual([
    "over 65[1]",
    expect.stringContaining("1. Or 60 if frail."),
  ]);
});

test("headings and tables keep their shape", async () => {
  const row = (...cells) =>
    `<w:tr>${cells.map((text) => `<w:tc>${paragraph(run(text))}</w:tc>`).join("")}</w:tr>`;
  const heading = paragraph('<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>', run("Doses"));
  expect(
    await readLines("a.docx", docx(`${heading}<w:tbl>${row("Age", "Dose")}${row("Child", "5 mg")}</w:tbl>`)),
  ).toEqual(["# Doses", "| Age | Dose |", "| --- | --- |", "| Child | 5 mg |"]);
});

test("headings and steps have the numbers that Word shows", async () => {
  const level = (depth, format, text) =>
    `<w:lvl w:ilvl="${depth}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const numbering = `
    <w:abstractNum w:abstractNumId="0">${level(0, "chineseCounting", "%1、")}</w:abstractNum>
    <w:abstractNum w:abstractNumId="1">${level(0, "decimal", "%1.")}${level(1, "lowerLetter", "%1%2)")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>
    <w:num w:numId="3"><w:abstractNumId w:val="1"/>
      <w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>`;
  const inList = (id, depth) => `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`;
  const styles = `<w:style w:type="paragraph" w:styleId="Heading1"><w:pPr>${inList(1, 0)}</w:pPr></w:style>`;
  const heading = '<w:pStyle w:val="Heading1"/>';
  const body = [
    [heading, "Adults"],
    [inList(2, 0), "Test"],
    ["", "A remark."],
    [inList(2, 0), "Treat"],
    [inList(2, 1), "by mouth"],
    [heading, "Children"],
    [inList(3, 0), "Weigh"],
    [inList(3, 0), "Refer"],
  ].map(([properties, text]) => paragraph(`<w:pPr>${properties}</w:pPr>`, run(text)));
  expect(await readLines("a.docx", docx(body.join(""), { numbering, styles }))).toEqual([
    "# 一、 Adults",
    "1. Test",
    "A remark.",
    "2. Treat",
    "   2a) by mouth",
    "# 二、 Children",
    "1. Weigh",
    "2. Refer",
  ]);
});
