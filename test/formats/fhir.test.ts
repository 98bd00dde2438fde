import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convert } from "../../src/convert/convert.ts";
import { importFhir } from "../../src/convert/fhir/import.ts";
import { parseLogic } from "../../src/convert/fhir/logic.ts";
import { walk } from "../../src/tree/pathways.ts";
import { readTree } from "../../src/tree/read.ts";
import { EXAMPLES, project } from "../support/project.ts";
import { fhirFaults } from "./validator.ts";

const when = (description, expression = "Named elsewhere", language = "text/cql-identifier") => [
  { kind: "applicability", expression: { description, language, expression } },
];
const plan = (...action) =>
  JSON.stringify({
    resourceType: "PlanDefinition",
    id: "demo",
    title: "Demo",
    status: "draft",
    library: ["Library/demo"],
    action,
  });

function imported(...actions) {
  const notes = [];
  const trees = importFhir(project({ "p.json": plan(...actions) }).path("p.json"), (note) =>
    notes.push(note.replace(/^.*?json: /, "")),
  );
  return { trees: trees.map(({ tree }) => tree), notes };
}
const outcomeOf = (tree, facts) => walk(tree, facts).leaf.outcome;

test("each conditional action is a tree, under the conditions around it", async () => {
  const { json, path, read } = project({
    "p.json": plan(
      { title: "Greet the patient" },
      {
        title: "Adults",
        trigger: [{ type: "named-event", name: "visit" }],
        condition: when(undefined, "\"Age\" >= 18 'years'", "text/cql"),
        action: [
          {
            title: "Treat",
            condition: when('("Z score" ≥ 4) AND (2 days ≤ "Duration" < 14 days)'),
            documentation: [{ type: "citation", label: "Demo guide, part 2" }],
            action: [{ title: '"Dose" = 5 mg' }],
          },
          { title: "Refer", condition: when('"Z score" > 2.5') },
        ],
      },
    ),
  });
  const { trees, notes } = await json("convert p.json --to tree --out trees");
  expect([trees, ...notes.slice(0, 2)]).toEqual([
    2,
    'p.json: Not carried over: "Greet the patient", which has no condition and so is no decision.',
    "p.json: Not carried over: library, action.trigger.",
  ]);
  const [treat, refer] = [1, 2].map((rule) => readTree(path(`trees/demo-${rule}.yaml`)).tree);
  const patient = { age: 18, z_score: 4, duration: 2 };
  expect(
    [patient, { ...patient, age: 17 }, { ...patient, duration: 14 }].map((facts) => [
      outcomeOf(treat, facts),
      outcomeOf(refer, facts),
    ]),
  ).toEqual([
    ["Treat; Dose = 5 mg", "Refer"],
    ["Rule 1 does not apply", "Rule 2 does not apply"],
    ["Rule 1 does not apply", "Refer"],
  ]);
  expect(read("trees/demo-1.yaml")).toContain("Demo guide, part 2");
  expect((await json("cases trees --out bench")).thresholdCases).toBeGreaterThan(10);
});

test.each([
  undefined,
  "The patient is frail",
  'NOT ("Frail" = TRUE)',
  '"Age" > 65 is false',
  '"Count" > 1,000',
  '"Age" > "Limit"',
  '("Age" > 65',
  '"Weight" > 5 kg AND "Weight" < 20 lb',
  '"Age" > 65 OR "Frail"',
])("the condition %j becomes a question with no test, and is listed", (description) => {
  const { trees, notes } = imported({ title: "Refer", condition: when(description, "Is Frail") });
  expect(trees[0].nodes.get(trees[0].root)).toMatchObject({
    ask: expect.stringContaining(description ?? "Is Frail"),
    test: undefined,
  });
  expect(notes).toContainEqual(expect.stringContaining("A model must write its cases"));
});

test("a name that has two values at once is a checklist, and slips are mended aloud", () => {
  const { trees, notes } = imported({
    title: "Advise",
    condition: when('("Signs" = "Ache") AND (Signs" ≠ "Fever" OR "Rash") AND (9 – "Age" < 12)'),
  });
  const patient = { signs_ache: true, signs_fever: false, signs_rash: false, age: 9 };
  expect([patient, { ...patient, signs_rash: true }].map((facts) => outcomeOf(trees[0], facts))).toEqual([
    "Advise",
    "Rule 1 does not apply",
  ]);
  expect(notes.filter((note) => note.includes("Mended"))).toHaveLength(2);
  expect(parseLogic(`${"(".repeat(5000)}"A" = 1${")".repeat(5000)}`)).toBeUndefined();
});

test("an imported test decides as the written logic does", () => {
  const leaf = fc.oneof(
    fc
      .tuple(
        fc.constantFrom(["<", "<"], ["≤", "<="], ["≥", ">="], ["=", "==="], ["≠", "!=="]),
        fc.integer({ min: 1, max: 4 }),
      )
      .map(([[sign, op], value]) => [`"N" ${sign} ${value} mg/dL`, `n ${op} ${value}`]),
    fc.boolean().map((value) => [`"B" = ${String(value).toUpperCase()}`, `b === ${value}`]),
  );
  const joined = (part, [word, sign]) =>
    fc
      .array(part, { minLength: 1, maxLength: 3 })
      .map((parts) => [0, 1].map((side) => parts.map((one) => one[side]).join(side ? sign : word)));
  const choice = fc.constantFrom("x", "y", "z").map((value) => [`"C" = "${value}"`, `c === "${value}"`]);
  const bracketed = joined(leaf, [" OR ", "||"]).map((sides) => sides.map((side) => `(${side})`));
  const row = fc
    .tuple(
      fc.oneof(fc.constant(['"B" = TRUE', "b"]), joined(fc.oneof(leaf, bracketed), ["\n AND ", "&&"])),
      choice,
    )
    .map(([a, b]) => [`${a[0]} and ${b[0]}`, `${a[1]} && ${b[1]}`]);
  const patient = fc.record({ n: fc.nat(5), b: fc.boolean(), c: fc.constantFrom("x", "y", "z") });
  fc.assert(
    fc.property(
      joined(row, [" OR ", "||"]),
      fc.array(patient, { minLength: 10 }),
      ([written, code], patients) => {
        const [tree] = imported({ title: "Act", condition: when(written) }).trees;
        const holds = new Function("{ n, b, c }", `return ${code}`);
        for (const facts of patients) expect(outcomeOf(tree, facts) === "Act").toBe(holds(facts));
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test.each(readdirSync(EXAMPLES).filter((name) => name.endsWith(".yaml")))(
  "%s exports as valid FHIR, and imports back the same",
  async (name) => {
    const { path, read } = project();
    await convert({ input: `${EXAMPLES}/${name}`, to: "fhir", out: path("plan.json") });
    const { files } = await convert({ input: path("plan.json"), to: "tree", out: path("trees") });
    const [before, after] = [`${EXAMPLES}/${name}`, files.at(-1)].map((file) => readTree(file));
    expect([after.tree, after.guideline.text, after.hash]).toEqual([
      before.tree,
      before.guideline.text,
      before.hash,
    ]);

    const resource = JSON.parse(read("plan.json"));
    expect(fhirFaults(resource)).toEqual([]);
    expect(resource.action[0].documentation).toMatchObject(
      before.tree.nodes
        .get(before.tree.root)
        .cite.map(({ quote }) => ({ type: "citation", citation: quote })),
    );
    resource.action[0].action[0].condition[0].kind = "maybe";
    expect(fhirFaults(resource)).not.toEqual([]);
  },
);

test("several trees make a Bundle, which imports whole", async () => {
  const { json, read } = project();
  const { trees } = await json("convert --to fhir --out all.json", { more: [EXAMPLES] });
  expect(fhirFaults(JSON.parse(read("all.json")))).toEqual([]);
  await json("convert all.json --to tree --out trees");
  expect(await json("check trees")).toMatchObject({ ok: true, trees });
});

test("edits to an exported plan are imported, and a changed condition never keeps its old test", async () => {
  const { path, read, write } = project();
  await convert({ input: `${EXAMPLES}/sore-throat.yaml`, to: "fhir", out: path("plan.json") });
  write(
    "plan.json",
    read("plan.json")
      .replace("Throat culture", "Send a culture")
      .replaceAll('days\\" >= 14', 'days\\" >= 21'),
  );
  const { notes } = await convert({ input: path("plan.json"), to: "tree", out: path("trees") });
  const { nodes } = readTree(path("trees/sore-throat.yaml")).tree;
  expect([nodes.get("culture").outcome, nodes.get("duration").test, notes]).toEqual([
    "Send a culture",
    undefined,
    [expect.stringContaining(">= 21")],
  ]);
});

test("a plan given in place of a tree is pointed to convert", async () => {
  const { run } = project({ "plan.json": JSON.stringify({ resourceType: "PlanDefinition" }) });
  expect((await run("cases plan.json --out bench")).stderr).toMatch(
    /plan\.json:1: This is a FHIR resource.*convert/,
  );
});
