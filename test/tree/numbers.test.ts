import { expect, test } from "vitest";
import { check } from "../../src/build/check.ts";
import { project } from "../support/project.ts";
import { question, treeOf } from "./sample.ts";

const VARIABLES = {
  sbp: { unit: "mmHg", range: [150, 240] },
  dbp: { unit: "mmHg", range: [50, 130] },
  days: { unit: "days", range: [1, 120] },
  age: { unit: "years", range: [1, 99] },
  heat: { unit: "°C", range: [35, 42], step: 0.1 },
  glucose: { unit: "mmol/L", range: [1, 30], step: 0.1 },
  platelets: { unit: "×10⁹/L", range: [5, 400] },
  bone: { range: [-4, 1], step: 0.1 },
  cough: {},
  obese: {},
  rash: {},
};

const limit = (text) => {
  const [variable, op, value] = text.split(" ");
  return op ? { variable, op, value: Number(value) } : { variable };
};
const TWO_OF_THREE = { atLeast: 2, of: ["cough", "obese", "rash"].map(limit) };

async function problemsWith(test, { ask = "Is it so?", cite }) {
  const root = question("it", typeof test === "string" ? limit(test) : test, "a", "b", { ask, cite });
  const { path } = project({ "tree.json": JSON.stringify(treeOf(VARIABLES, { root })) });
  return (await check(path("tree.json"))).problems.map(({ problem }) => problem);
}

test.each([
  ["sbp >= 160", "Is pressure 140 mmHg or higher?", "draws the line at 140"],
  ["sbp >= 160", "Is pressure at least 180?", "draws the line at 180"],
  ["sbp >= 160", "Is pressure 159 mmHg or higher?", "draws the line at 159"],
  ["sbp > 160", "Is pressure 160 mmHg or higher?", "puts 160 itself on the other side"],
  ["sbp >= 160", "收缩压是否≥180 mmHg？", "draws the line at 180"],
  ["days >= 14", "Has it lasted ten days or more?", "draws the line at 10"],
  ["days >= 14", "Has it lasted at least three weeks?", "draws the line at 3"],
  ["days >= 14", "是否已超过十天？", "draws the line at 10"],
  ["heat >= 38.5", "Is it 38.0 °C or more?", "draws the line at 38"],
  [
    { any: ["sbp >= 160", "dbp >= 100"].map(limit) },
    "Is it at least 160/90 mmHg?",
    "dbp >= 100, but the question draws the line at 90",
  ],
  [TWO_OF_THREE, "Are at least three signs present?", "at least 2, but the question draws the line at 3"],
])("%j contradicts %j", async (test, ask, message) => {
  expect(await problemsWith(test, { ask })).toEqual([expect.stringContaining(message)]);
});

test.each([
  ["sbp >= 160", "Is pressure severe?"],
  ["sbp >= 160", "Is pressure above 159 mmHg?"],
  ["sbp >= 160", "Is pressure not below 160 mmHg?"],
  ["sbp >= 160", "Is it from 160 to 179 mmHg?"],
  ["sbp >= 160", "Is it at least 21.3 kPa?"],
  ["sbp >= 160", "Is it stage 2 or higher, on at least 3 visits?"],
  ["sbp > 160", "收缩压是否在160 mmHg以上？"],
  ["days >= 14", "Has it lasted two weeks or more?"],
  ["days >= 14", "Has it lasted at least a fortnight?"],
  ["days >= 14", "是否已有两周以上？"],
  ["days >= 84", "Has it lasted over 3 months?"],
  ["age < 2", "Is the child under 24 months?"],
  ["age >= 65", "Is the patient sixty-five or older?"],
  ["heat >= 38", "Is it 100.4 °F or more?"],
  ["heat >= 38.5", "Is it 38,5 °C or more?"],
  ["glucose >= 7", "Is glucose at least 126 mg/dL on 2 or more mornings?"],
  ["platelets < 100", "Are platelets below 100 × 10⁹/L?"],
  ["platelets < 100", "Are platelets below 100,000/µL?"],
  ["bone <= -2.5", "Is the T-score -2.5 or lower?"],
  [{ any: ["age >= 65", "obese"].map(limit) }, "Is the patient elderly, or is BMI over 30?"],
  [{ all: ["age >= 65", "cough"].map(limit) }, "Is the patient elderly, with a cough for over 2 weeks?"],
  [{ any: ["days >= 14", "age >= 65"].map(limit) }, "Is at least one of the criteria met?"],
  [TWO_OF_THREE, "Is there more than one sign?"],
])("%j agrees with %j", async (test, ask) => {
  expect(await problemsWith(test, { ask })).toEqual([]);
});

test("a guideline may be loose about the threshold itself, and may give other limits too", async () => {
  expect(await problemsWith("age >= 65", { cite: "Vaccinate those over 65." })).toEqual([]);
  expect(
    await problemsWith("age >= 65", { cite: ["Test those over 50.", "Vaccinate from 65 years."] }),
  ).toEqual([]);
  expect(await problemsWith("age >= 65", { cite: "Test those over 50." })).toHaveLength(1);
});
