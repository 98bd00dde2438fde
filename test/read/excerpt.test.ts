import { expect, test } from "vitest";
import { excerptOf } from "../../src/guideline/excerpt.ts";

const GUIDELINE = `# Pneumonia

## Background

It is common.

## Place of care

### Hospital

Admit a patient with any of these:

- Confusion
- Age 65 or over, and:
  - living alone

<!-- page 2 -->

- Low oxygen

Never give aspirin to a child. Review in
two days. Give fluids.

### Intensive care

1. Call the unit for:
- Low oxygen
2. Give oxygen.

## Drugs

| weight | dose |
| --- | --- |
| under 40 kg | 250 mg |
| 40 kg or more | 500 mg |

For chest pain, give aspirin.
`;
const HOSPITAL = ["# Pneumonia", "## Place of care", "### Hospital"];
const ADMIT = [...HOSPITAL, "Admit a patient with any of these:"];

test.each([
  ["a criterion has its headings and lead-in", ["Confusion"], [...ADMIT, "Confusion"]],
  ["a nested one has its parent too", ["living alone"], [...ADMIT, "- Age 65 or over, and:", "living alone"]],
  [
    "a cited lead-in is given once",
    ["Confusion", "Admit a patient with any of these"],
    [...ADMIT, "Confusion"],
  ],
  [
    "sentences after a list are not under its lead-in, and keep their order",
    ["Give fluids.", "Review in two days."],
    [...HOSPITAL, "Review in two days.", "Give fluids."],
  ],
  [
    "a criterion of two lists is in both, across a page break",
    ["Low oxygen"],
    [...ADMIT, "Low oxygen", "### Intensive care", "1. Call the unit for:", "Low oxygen"],
  ],
  [
    "the next number ends a lead-in",
    ["Give oxygen."],
    [...HOSPITAL.slice(0, 2), "### Intensive care", "Give oxygen."],
  ],
  [
    "a row has its header",
    ["40 kg or more | 500 mg"],
    ["# Pneumonia", "## Drugs", "| weight | dose |", "40 kg or more | 500 mg"],
  ],
  ["a quote is not shown where it is negated", ["give aspirin"], ["# Pneumonia", "## Drugs", "give aspirin"]],
  ["one that is not found stands under no heading", ["Confusion", "Rest."], ["Rest.", ...ADMIT, "Confusion"]],
])("%s", (_, quotes, lines) => {
  expect(excerptOf(GUIDELINE, quotes).split("\n")).toEqual(lines);
});
