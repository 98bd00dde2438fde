import { join } from "node:path";
import { expect, test } from "vitest";
import { readDocument } from "../../src/guideline/document.ts";
import { ROOT } from "../support/project.ts";

const FOLDER = join(ROOT, "../shared/data/guidelines");

test.each([
  ["en-uspstf-breast-cancer-2024-bulletin.pdf", "en", 2],
  ["zh-nhc-hypertension-diet-2023.pdf", "zh", 56],
  ["en-cdc-hiv-testing-2006-excerpt.docx", "en", undefined],
  ["zh-nhc-covid19-v7-diagnosis.html", "zh", undefined],
])("%s reads", async (name, language, pages) => {
  const document = await readDocument(join(FOLDER, name));
  expect([document.language, document.pages]).toEqual([language, pages]);
});
