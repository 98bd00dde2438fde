import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDocument } from "../../src/guideline/document.ts";
import { pagesOf } from "../../src/guideline/pages.ts";
import { getOrSet } from "../../src/support/collections.ts";
import { ROOT, readJsonLines } from "../support/project.ts";

const FOLDER = join(ROOT, "../shared/data/guidelines");
const OBESITY = "en-nhlbi-obesity-1998.pdf";
const OPIOID = "en-cdc-opioid-2022.pdf";
const HYPERTENSION = "en-who-hypertension-2021.pdf";
const BACK_PAIN = "en-who-low-back-pain-2023-summary.pdf";
const DIET = "zh-nhc-hypertension-diet-2023.pdf";
const MENTAL = "zh-nhc-mental-disorders-2020.txt";
/** Its twin without a text layer has the same pictures, and would double the time. */
const SCAN = "zh-moh-brain-haemorrhage-2010-scan-bad-ocr.pdf";

const documents = new Map();
const read = (name) => getOrSet(documents, name, () => readDocument(join(FOLDER, name)));
const pageOf = async (name, number) => pagesOf((await read(name)).markdown)[number - 1].markdown;

/** Leaves out what a page's image does not show: bullets, the width of a mark, and spaces beside a sign. */
function asSeen(text) {
  return text
    .replace(/^ *- /gm, "")
    .replace(/[\uff01-\uff5e]/g, (mark) => mark.normalize("NFKC"))
    .replace(/\s+/g, " ")
    .replace(/ ?([^ -~]|[<>]) ?/g, "$1");
}

test.each([
  ["en-cdc-hiv-testing-2006-excerpt.docx", "<0.1%"],
  ["en-cdc-opioid-2022-recommendations.txt", "1–4 weeks"],
  ["en-cdc-std-2010-cervical-screening.html", "aged 9–26"],
  ["en-cdc-std-2010-pregnancy.md", "≤25 years"],
  ["zh-nhc-covid19-v7-diagnosis.html", "## 四、临床特点"],
  ["zh-nhc-haemolytic-anaemia-2022.md", "\\geqslant 17.1"],
  ["zh-nhc-mycoplasma-pneumonia-children-2025.md", "```mermaid"],
  [MENTAL, "60×10⁶ IU"],
])("%s reads with no warning", async (name, fact) => {
  const { markdown, language, warnings } = await read(name);
  expect({ language, warnings }).toEqual({ language: name.slice(0, 2), warnings: [] });
  expect(markdown).toContain(fact);
});

test.each([
  ["en-uspstf-breast-cancer-2024-bulletin.pdf", 2, [], []],
  [OPIOID, 100, [], [98, 99]],
  [OBESITY, 262, [], [2, 12, 126]],
  [HYPERTENSION, 61, [61], [2, 12]],
  [BACK_PAIN, 12, [1], []],
  [DIET, 56, [6], []],
  [SCAN, 9, [1, 2, 3, 4, 5, 6, 7, 8, 9], []],
])(
  "%s has %i pages, and names those with OCR or no text",
  { timeout: 600_000 },
  async (name, pages, ocrPages, emptyPages) => {
    const document = await read(name);
    expect(document).toMatchObject({ language: name.slice(0, 2), pages, ocrPages, emptyPages });
    expect(document.warnings.join()).not.toMatch(/damaged|garbled/);
  },
);

test("each of 40 threshold sentences is whole, and on its page", async () => {
  const sentences = readJsonLines(join(import.meta.dirname, "thresholds.jsonl"));
  const missed = [];
  for (const sentence of sentences) {
    const text = asSeen(await pageOf(sentence.file, sentence.page));
    const hashAt = (start) =>
      createHash("sha256")
        .update(text.slice(start, start + sentence.length))
        .digest("hex");
    if (![...text].some((_, start) => hashAt(start).startsWith(sentence.sha256))) missed.push(sentence);
  }
  expect({ drawn: sentences.length, missed }).toEqual({ drawn: 40, missed: [] });
});

test("a two-column box over two pages matches its independent transcription", async () => {
  const bare = (text) => text.replace(/\s/g, "");
  const transcription = readFileSync(join(FOLDER, "en-cdc-opioid-2022-recommendations.txt"), "utf8");
  const items = transcription.match(/^\d+\. .*?evidence type: \d\)/gms).map(bare);
  const box = bare((await pageOf(OPIOID, 13)) + (await pageOf(OPIOID, 14)));
  expect(items).toHaveLength(12);
  expect(items.filter((item) => !box.includes(item))).toEqual([]);
});

test.each([
  [OBESITY, 16, "| Obesity | I | 30.0 – 34.9 |"],
  [OBESITY, 52, "| >29 |  |  | ≤6 | ≤13 |"],
  [OBESITY, 162, "| All ages | 27.4 | 26.5 |"],
  [OPIOID, 33, "| Methadone | 4.7 |"],
  [BACK_PAIN, 7, "| B.5 Traction | Traction"],
  [DIET, 56, "| 单纯收缩期高血压 | ≥140 和 | ＜90 |"],
  [SCAN, 4, "3.1.1+3.1.2+3.1.3"],
])("%s, page %i, has %s", async (name, page, fact) => {
  expect(await pageOf(name, page)).toContain(fact);
});

test.each([
  ["running footer", OPIOID, /MMWR \/ November/],
  ["watermark", OBESITY, /Historical Ref/],
  ["arrow the wrong way up", OBESITY, /↑ ?High Blood/],
  ["running footer", HYPERTENSION, /GUIDELINE FOR THE PHARMACOLOGICAL/],
  ["page number in a sentence", MENTAL, /\p{Script=Han}\d{2,3}$/mu],
])("there is no %s in %s", async (_, name, pattern) => {
  expect(pattern.exec((await read(name)).markdown)?.[0]).toBeUndefined();
});
