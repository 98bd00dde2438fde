import fc from "fast-check";
import { expect, test } from "vitest";
import { isRecommendation } from "../../src/build/text/coverage.ts";
import { Section } from "../../src/build/text/sections.ts";
import { statementsOf } from "../../src/build/text/statements.ts";
import { check } from "../../src/index.ts";
import { project } from "../support/project.ts";

const sectionsOf = (markdown, most) =>
  new Section(statementsOf(markdown)).divided(({ tokens }) => tokens <= most);

test("statements are sentences, items, rows and headings, with wrapped lines joined", () => {
  const markdown = `<!-- page 3 -->\n\n## Dose\n\n1. Give 2.5 mg, e.g. Drug A,\nto adults.¹² Then stop.\n- Review\n\n<!-- page 4 -->\n\n| a.  B | c |\n\n应输血。（见表1）不必住院！`;
  expect(statementsOf(markdown).map(({ text, page }) => `${page} ${text}`)).toEqual([
    "3 ## Dose",
    "3 1. Give 2.5 mg, e.g. Drug A, to adults.¹²",
    "3 Then stop.",
    "3 - Review",
    "4 | a. B | c |",
    "4 应输血。",
    "4 （见表1）不必住院！",
  ]);
});

test("sections hold every character once and in order, and fit unless they are one statement", () => {
  const piece = fc.constantFrom(
    "Give it.",
    " ",
    "\n",
    "\n\n",
    "\n# Title\n",
    "\n| a | b |\n",
    "word ",
    "应输血。",
    "x".repeat(1600),
    "- ",
    ":",
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 80, size: "max" }),
      fc.integer({ min: 5, max: 200 }),
      (pieces, most) => {
        const sections = sectionsOf(pieces.join(""), most);
        const squeezed = (texts) => texts.join("").replace(/\s/g, "");
        expect(squeezed(sections.map(({ text }) => text))).toBe(squeezed(pieces));
        for (const { tokens, statements } of sections)
          expect(tokens <= most || statements.length === 1).toBe(true);
      },
    ),
    { seed: 1 },
  );
});

test("sections start at headings and know those above them, and an edit leaves most as they were", () => {
  const chapter = (number) =>
    `# Chapter ${number}\n\n${[1, 2, 3, 4].map((part) => `## Part ${number}.${part}\n\n${`Fact ${number} holds here. `.repeat(20 + part)}`).join("\n\n")}`;
  const text = Array.from({ length: 20 }, (_, number) => chapter(number)).join("\n\n");
  const sections = sectionsOf(text, 400);
  for (const { text, headings } of sections) {
    const [, number] = /^## Part (\d+)/.exec(text) ?? [];
    expect(text).toMatch(/^#/);
    expect(headings.map((heading) => heading.text)).toEqual(number ? [`# Chapter ${number}`] : []);
  }
  const known = new Set(sections.map(({ hash }) => hash));
  const edition = sectionsOf(text.replace("## Part 0.2", `${"A new fact. ".repeat(30)}\n\n## Part 0.2`), 400);
  expect(edition.filter(({ hash }) => !known.has(hash)).length).toBeLessThanOrEqual(2);
});

test.each([
  ["Clinicians should offer naloxone.", true],
  ["If it persists, refer to a specialist.", true],
  ["The evidence suggests that harm is rare.", false],
  ["Use of opioids rose.", false],
  ["Should adults be screened?", false],
  ["血红蛋白低于50 g/L时应输血。", true],
  ["不良反应少见。", false],
])("whether %s recommends something is %s", (text, expected) => {
  expect(isRecommendation({ text })).toBe(expected);
});

test("`check` gives the lengths of pathways by split", async () => {
  const caseOf = (steps, index) => ({
    vignette: index === 0 ? "患者发热" : `Patient ${index}`,
    outcome: "A plan",
    pathway: Array(steps).fill("A step"),
    split: index < 4 ? "train" : "test",
  });
  const { path, run } = project({ "cases.jsonl": [1, 2, 3, 6, 8].map(caseOf) });
  expect((await check(path("cases.jsonl"))).statistics).toMatchObject({
    languages: { en: 4, zh: 1 },
    lengths: { mean: 4, median: 3, max: 8 },
    splits: {
      train: { cases: 4, lengths: { mean: 3, sd: Math.sqrt(3.5), p25: 1, p75: 3 } },
      test: { cases: 1 },
    },
  });
  expect((await run("check cases.jsonl")).stdout).toMatch(
    /^train +0 +4 +0 +3.00 +1.87 +1 +1 +1 +2 +3 +6 +6$/m,
  );
});
