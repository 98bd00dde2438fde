import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lexicalJudge } from "../../src/judge/lexical.ts";
import { lexicalScore } from "./support/lexical-score.ts";

interface Triple {
  language: string;
  step: string;
  same: string;
  different: string;
}

function shareAccepted(file: string, language: string, side: "same" | "different"): number {
  const triples = readFileSync(new URL(file, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line): Triple => JSON.parse(line))
    .filter((triple) => triple.language === language);
  const accepted = triples.filter((triple) => lexicalScore(triple.step, triple[side]) >= lexicalJudge.gamma);
  return accepted.length / triples.length;
}

// Only shares are asserted, so that a failure shows no held-out row.
test.each([
  ["../golden/contrasts.jsonl", "en", 0.38],
  ["../golden/contrasts.jsonl", "zh", 0.2],
  ["pairs.jsonl", "en", 0.45],
  ["pairs.jsonl", "zh", 0.4],
])("on %s in %s, lexical accepts %d of paraphrases and few near copies", (file, language, floor) => {
  expect(shareAccepted(file, language, "same")).toBeGreaterThanOrEqual(floor);
  expect(shareAccepted(file, language, "different")).toBeLessThanOrEqual(0.05);
});
