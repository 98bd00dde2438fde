import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { makeCases } from "../../src/build/make-cases.ts";
import { convert } from "../../src/convert/convert.ts";
import { commonestAnswer } from "../../src/evaluate/summary.ts";
import { readTree } from "../../src/tree/read.ts";
import { fhirFaults } from "../formats/validator.ts";
import { project, ROOT } from "../support/project.ts";

const DATA = join(ROOT, "../shared/data");

test.each([
  ["cancerguide", "CancerGUIDE", 316, "Observation only"],
  ["labelled/medqa-usmle-test-500.jsonl", "multiple choice", 500, expect.stringMatching(/^[A-E]$/)],
  ["labelled/pubmedqa-test-100.jsonl", "PubMedQA", 100, "yes"],
])("every row of %s loads", async (path, format, count, commonest) => {
  const { cases, origin } = await readBenchmark(join(DATA, path));
  expect([origin, cases.length, commonestAnswer(cases).answer]).toEqual([
    { format, leftOut: [] },
    count,
    commonest,
  ]);
});

async function importedPlans() {
  const work = project();
  const { notes } = await convert({ input: join(DATA, "fhir"), to: "tree", out: work.path("trees") });
  const names = readdirSync(work.path("trees")).filter((name) => name.endsWith(".yaml"));
  return { ...work, notes, names };
}

test("the five plans give 25 sound trees, which export as valid FHIR and come back the same", async () => {
  const { names, path, read } = await importedPlans();
  const trees = names.map((name) => readTree(path(`trees/${name}`)));
  expect([trees.length, trees.filter(({ tree }) => tree.nodes.get(tree.root).test).length]).toEqual([25, 22]);
  await convert({ input: path("trees"), to: "fhir", out: path("all.json") });
  expect(fhirFaults(JSON.parse(read("all.json")))).toEqual([]);
  await convert({ input: path("all.json"), to: "tree", out: path("again") });
  expect(names.map((name) => readTree(path(`again/${name}`)).hash)).toEqual(trees.map(({ hash }) => hash));
});

test("cases of the anaemia and pre-eclampsia rules sit on their thresholds, and follow the plans' words", async () => {
  const { names, path, rows } = await importedPlans();
  const trees = names.filter((name) => /ANCDT(17|25)/.test(name)).map((name) => path(`trees/${name}`));
  makeCases({ trees, out: path("bench"), perPath: 20 });
  const cases = rows("bench/cases.jsonl");
  const valuesOf = (variable) => cases.map(({ facts }) => facts[variable]);
  expect(valuesOf("blood_haemoglobin_test_result")).toEqual(expect.arrayContaining([104, 105, 109, 110]));
  expect(valuesOf("gestational_age")).toEqual(expect.arrayContaining([12, 13, 27, 28]));
  expect(valuesOf("systolic_blood_pressure")).toEqual(expect.arrayContaining([139, 140, 159, 160]));
  expect(valuesOf("diastolic_blood_pressure")).toEqual(expect.arrayContaining([89, 90, 109, 110]));

  const anaemia = cases.filter(({ id }) => id.startsWith("ANCDT25-1-"));
  const isAnaemic = ({
    blood_haemoglobin_test_result: hb,
    gestational_age: weeks,
    pallor_present: isPale,
  }) => (hb === undefined ? isPale : hb < (weeks >= 13 && weeks <= 27 ? 105 : 110));
  expect(anaemia).toHaveLength(40);
  expect(anaemia.map(({ outcome }) => outcome.includes("120 mg"))).toEqual(
    anaemia.map(({ facts }) => isAnaemic(facts)),
  );
});
