import fc from "fast-check";
import { expect, test } from "vitest";
import { joinPages, pagesOf } from "../../src/guideline/pages.ts";
import { textToMarkdown } from "../../src/guideline/text.ts";
import { read, readLines } from "./support/read.ts";

const ADVICE = "Treat at ≥ 160 mmHg.\n\nCount 50 × 10⁹/L.";

test.each([
  ["as it is", ADVICE],
  ["with a byte-order mark and CRLF", `\ufeff${ADVICE.replaceAll("\n", "\r\n")}`],
  ["with no-break spaces", ADVICE.replaceAll(" ", "\u00a0")],
  ["with a terminal's colours", `\u001b[32m${ADVICE}\u001b[0m`],
])("text saved %s reads the same", async (_, content) => {
  for (const name of ["a.txt", "a.MD"]) expect((await read(name, content)).markdown).toBe(ADVICE);
});

test("wrapped Chinese is unwrapped, and its numbered headings are ranked", async () => {
  const sentence = `${"血压持续升高的患者应当尽早复诊，".repeat(4)}血小板低于50×10`;
  const wrapped = sentence.match(/.{1,25}/g).join("\n");
  expect(await readLines("a.txt", `一、诊断\n（一）标准\n${wrapped}\n9\n/L 时停药。`)).toEqual([
    "# 一、诊断",
    "## （一）标准",
    `${sentence}⁹/L 时停药。`,
  ]);
});

test("page numbers in text copied from a PDF go, though one page has none", () => {
  const page = "give the usual dose each day and then review it after\n".repeat(10);
  const numbers = [1, 2, 3, 4, 6, 7, 8, 9, 10, 11];
  expect(textToMarkdown(numbers.map((number) => `${page}${number}\n`).join(""))).not.toMatch(/\d/);
});

test("numbers on lines of their own in a list stay", () => {
  const list = [1, 2, 3, 4, 5, 6].map((score) => `Score\n${score}`).join("\n");
  expect(textToMarkdown(list)).toBe(list);
});

test("unwrapping loses and reorders nothing", () => {
  const word = fc.constantFrom("give", "Stop.", "≥", "2.5", "mg", "每日", "一次。", "if", "(a)");
  const lines = fc.array(fc.array(word, { maxLength: 16, size: "max" }), { maxLength: 30, size: "max" });
  const bare = (text) => text.replace(/[\s#]/g, "");
  fc.assert(
    fc.property(lines, (words) => {
      const text = words.map((line) => line.join(" ")).join("\n");
      expect(bare(textToMarkdown(text))).toBe(bare(text));
    }),
    { seed: 1 },
  );
});

test("Markdown that was read from a PDF keeps its pages when it is read again", async () => {
  const pages = [
    { number: 1, kind: "text", markdown: "Treat at \ufffd 160." },
    { number: 2, kind: "empty", markdown: "" },
    { number: 3, kind: "ocr", markdown: "Refer." },
  ];
  const document = await read("a.md", joinPages(pages));
  expect(document).toMatchObject({ pages: 3, emptyPages: [2], ocrPages: [3] });
  expect(pagesOf(document.markdown)).toEqual(pages);
});

test.each(["Treat at ?160 mmHg.", "Treat at ≥ 160 or ≤ 90, or ≥ 38 °C (MÃ¼ller)."])(
  "a sign or two that seem lost get a warning: %s",
  async (text) => {
    expect((await read("a.txt", text)).warnings).toEqual([expect.stringContaining("seem garbled")]);
  },
);

test("accents and quotation marks are not taken for garbling", async () => {
  expect((await read("a.txt", "A naïve “café” test? 2 in São Paulo.")).warnings).toEqual([]);
});
