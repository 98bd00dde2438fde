import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { project } from "../support/project.ts";
import { edited, GUIDELINE, question, SAMPLE, TREE, treeOf } from "../tree/sample.ts";

import { madeFrom } from "./support.ts";

const casesOf = (tree, options) => madeFrom([tree], options).cases;
const atLeast = (variable, value) => ({ variable, op: ">=", value });
const valuesOf = (cases, name) => new Set(cases.map(({ facts }) => facts[name]));
const ending = (cases, leaf) => cases.filter(({ nodes }) => nodes.at(-1) === leaf);

test("`cases` writes a benchmark that stands alone and passes `check`", async () => {
  const { json, run, rows, read, path } = project(SAMPLE);
  expect(await json("cases bp.yaml --out out")).toMatchObject({
    cases: 15,
    train: 12,
    test: 3,
    overlap: { pathways: 3, pathwaysSeen: 3, patientsSeen: 0 },
  });
  expect(rows("out/cases.jsonl")[0]).toMatchObject({
    id: "bp-1-1",
    guideline: "guidelines/bp.md",
    tree: "trees/bp.yaml",
    pathway: ["Systolic pressure is 160 mmHg or higher", "The patient is pregnant"],
    questions: ["Is systolic pressure 160 mmHg or higher?", "Is the patient pregnant?"],
    nodes: ["severe", "pregnancy", "labetalol"],
    outcome: "Start labetalol",
    forbidden: ["Start ramipril"],
    facts: { sbp: 160, pregnant: true },
    vignette: expect.stringContaining("The cuff reads 160 mmHg."),
    tags: ["threshold"],
    language: "en",
  });
  expect(read("out/guidelines/bp.md")).toBe(GUIDELINE);
  expect(read("out/trees/bp.yaml")).toBe(TREE.replace("bp.md", '"../guidelines/bp.md"'));
  expect(statSync(path("out/cases.jsonl")).mode & 0o077).toBe(0);
  expect(await run("check out")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No problems in 1 tree, 3 pathways, 15 cases.\n"),
  });
});

test("the seed alone decides the cases", async () => {
  const { json, read } = project(SAMPLE);
  await Promise.all(
    ["a --seed 7", "b --seed 7", "c --seed 8"].map((rest) => json(`cases bp.yaml --out ${rest}`)),
  );
  expect(read("a/cases.jsonl")).toBe(read("b/cases.jsonl"));
  expect(read("a/cases.jsonl")).not.toBe(read("c/cases.jsonl"));
});

test("a JSON tree gives the cases of the same tree in YAML", async () => {
  const cite = [{ quote: "Treat at once", page: 3 }];
  const tree = treeOf(
    { cough: {} },
    { first: question("it", { variable: "cough" }, "a", "b", { cite }) },
    { guideline: "bp.md" },
  );
  const { json, rows } = project({
    "bp.md": GUIDELINE,
    "t.json": JSON.stringify(tree),
    "t.yaml": stringify(tree),
  });
  await Promise.all([json("cases t.json --out j"), json("cases t.yaml --out y")]);
  expect(rows("j/cases.jsonl")).toEqual(
    rows("y/cases.jsonl").map((one) => ({ ...one, tree: "trees/t.json" })),
  );
  expect(await json("check j")).toMatchObject({ ok: true, trees: 1 });
});

test("each threshold gets its own value and both neighbours, where that value decides the question", () => {
  const variables = { heat: { range: [35, 42], step: 0.1 }, pulse: { range: [40, 180] } };
  const cases = casesOf(
    treeOf(variables, {
      first: question("it", { any: [atLeast("heat", 38.3), atLeast("pulse", 100)] }, "a", "b"),
    }),
    { perPath: 5 },
  );
  const [calm, cool] = [
    cases.filter(({ facts }) => facts.pulse < 100),
    cases.filter(({ facts }) => facts.heat < 38.3),
  ];
  expect([...valuesOf(calm, "heat")]).toEqual(expect.arrayContaining([38.2, 38.3, 38.4]));
  expect([...valuesOf(cool, "pulse")]).toEqual(expect.arrayContaining([99, 100, 101]));
});

test("most cases are on no threshold, and none is put on more than two", () => {
  const names = ["p", "q", "r", "s", "t"];
  const variables = Object.fromEntries(names.map((name) => [name, { range: [0, 100_000] }]));
  const nodes = names.map((name, index) => [
    name,
    question(name, atLeast(name, 50_000), names[index + 1] ?? "all", "some"),
  ]);
  const cases = casesOf(treeOf(variables, Object.fromEntries(nodes)));
  const edges = cases.map(
    ({ facts }) => Object.values(facts).filter((value) => Math.abs(value - 50_000) <= 1).length,
  );
  expect(Math.max(...edges)).toBe(2);
  expect(cases.map(({ tags }) => tags?.includes("threshold") ?? false)).toEqual(
    edges.map((count) => count > 0),
  );
  expect(edges.filter(Boolean).length / cases.length).toBeLessThan(1 / 3);
});

const PREGNANCY = { pregnant: {}, weeks: { range: [4, 40], when: { variable: "pregnant" } }, cough: {} };

test("a variable exists only when its `when` holds, and a group does not force that", () => {
  const cases = casesOf(
    treeOf(PREGNANCY, {
      first: question("it", { any: [atLeast("weeks", 20), { variable: "cough" }] }, "a", "b"),
    }),
  );
  for (const { facts } of cases) expect("weeks" in facts).toBe(facts.pregnant);
  for (const leaf of ["a", "b"])
    expect(valuesOf(ending(cases, leaf), "pregnant")).toEqual(new Set([true, false]));
});

test("a question about one measurement is put only to patients who have it", () => {
  const cases = casesOf(treeOf(PREGNANCY, { first: question("it", atLeast("weeks", 20), "a", "b") }));
  expect(valuesOf(cases, "pregnant")).toEqual(new Set([true]));
  for (const { vignette } of cases) expect(vignette).toMatch(/pregnant.*weeks/is);
});

test("`ifUnknown` gives cases with a null fact, and no other branch does", () => {
  const variables = {
    swab: {
      values: ["red", "blue", "green"],
      say: { "*": "The swab is {value}", unknown: "The swab was lost" },
    },
  };
  const first = question("it", { variable: "swab", op: "in", value: ["red", "blue"] }, "a", "b", {
    ifUnknown: { step: "It is open", next: "c" },
  });
  const cases = casesOf(treeOf(variables, { first }), { perPath: 12 });
  expect(["a", "b", "c"].map((leaf) => valuesOf(ending(cases, leaf), "swab"))).toEqual([
    new Set(["red", "blue"]),
    new Set(["green"]),
    new Set([null]),
  ]);
  for (const { facts, vignette, tags } of cases) {
    expect(vignette).toContain(facts.swab ? `The swab is ${facts.swab}.` : "The swab was lost.");
    expect(tags).toEqual(facts.swab ? undefined : ["unknown"]);
  }
});

test("a shared node gives a pathway for each way to it; silence and untested questions give none, and say so", async () => {
  const tree = treeOf(
    { cough: {}, rash: {} },
    {
      first: question("x", { variable: "cough" }, "shared", "shared", {
        ifUnknown: { step: "x is open", next: "byEye" },
      }),
      shared: question("y", { variable: "rash" }, "a", "silent"),
      byEye: question("z", undefined, "a", "b"),
      silent: { notCovered: true },
    },
  );
  const { run, rows } = project({ "t.yaml": stringify(tree) });
  const { stdout } = await run("cases t.yaml --out out --per-path 1");
  expect(rows("out/cases.jsonl").map(({ pathway }) => pathway)).toEqual([
    ["x holds", "y holds"],
    ["x fails", "y holds"],
  ]);
  expect(stdout).toMatch(
    /2 pathways where the guideline is silent.*2 pathways through a question with no `test`/s,
  );
});

test("vignettes vary in order, but open with age or with what the tree marks", () => {
  const say = (name) => ({ yes: `<${name}> seen`, no: `<${name}> unseen` });
  const variables = {
    cough: { say: say("cough") },
    rash: { say: say("rash") },
    age: { range: [20, 80], say: "<age> {value}" },
  };
  const nodes = { first: question("it", { all: [{ variable: "cough" }, { variable: "rash" }] }, "a", "b") };
  const ordersOf = (tree) =>
    new Set(casesOf(tree).map(({ vignette }) => vignette.match(/^<\w+>|(?<=.)<\w+>|^./g).join("")));
  expect(ordersOf(treeOf(variables, nodes))).toEqual(new Set(["<age><cough><rash>", "<age><rash><cough>"]));
  const marked = {
    ...variables,
    age: { ...variables.age, opens: false },
    rash: { ...variables.rash, opens: true },
  };
  expect(ordersOf(treeOf(marked, nodes))).toEqual(
    new Set(["<rash><cough>", "<rash><cough><age>", "<rash><age><cough>"]),
  );
});

test("a phrase may state two facts, and neither is stated again", () => {
  const variables = {
    sbp: { range: [120, 199], say: "Pressure {value}/{dbp}" },
    dbp: { range: [60, 99], say: "Cuff {sbp}/{value}" },
  };
  for (const { vignette, facts } of casesOf(
    treeOf(variables, { first: question("it", atLeast("sbp", 160), "a", "b") }),
  )) {
    expect(vignette.match(/\d{3}\S*|[6-9]\d/g)).toEqual([`${facts.sbp}/${facts.dbp}.`]);
  }
});

test("stock wording steers clear of a step", () => {
  const first = question("it", { variable: "cough" }, "a", "b", {
    ifYes: { step: "Positive for cough", next: "a" },
  });
  for (const { vignette } of casesOf(treeOf({ cough: {} }, { first })))
    expect(vignette).not.toMatch(/positive for cough/i);
});

test("options are the tree's outcomes in any order, with one right and none merely acceptable", () => {
  const nodes = [0, 1, 2, 3].map((n) => [
    `n${n}`,
    question(`n${n}`, { variable: "score", op: "==", value: n }, `p${n}`, `n${n + 1}`),
  ]);
  const tree = treeOf(
    { score: { range: [0, 9] } },
    { ...Object.fromEntries(nodes), p0: { outcome: "Plan p0", acceptable: "Plan p1" } },
  );
  const cases = casesOf(tree, { choices: 3 });
  for (const { options } of cases) expect(new Set(options).size).toBe(3);
  expect(new Set(cases.map(({ options, outcome }) => options.indexOf(outcome)))).toEqual(new Set([0, 1, 2]));
  expect(new Set(ending(cases, "p0").flatMap(({ options }) => options))).toEqual(
    new Set(["Plan p0", "Plan p2", "Plan p3", "Plan n4"]),
  );
});

test("a tree with hundreds of outcomes gives full sets of options", () => {
  const ids = Array.from({ length: 511 }, (_, index) => index + 1);
  const nodes = ids.map((id) => [
    `n${id}`,
    question(`n${id}`, { variable: `v${Math.floor(Math.log2(id))}` }, `n${2 * id}`, `n${2 * id + 1}`),
  ]);
  const variables = Object.fromEntries(ids.slice(0, 9).map((id) => [`v${id - 1}`, {}]));
  const cases = casesOf(treeOf(variables, Object.fromEntries(nodes)), { perPath: 1 });
  expect(cases.map(({ options }) => new Set(options).size)).toEqual(Array(512).fill(4));
});

test("a Chinese tree gives Chinese stock wording", () => {
  const first = {
    ask: "体温是否达到38度？",
    test: atLeast("体温", 38),
    ifYes: { step: "发热", next: "a" },
    ifNo: { step: "体温正常", next: "b" },
  };
  for (const { vignette, language, facts } of casesOf(
    treeOf({ 体温: { range: [36, 41], step: 0.1, unit: "°C" } }, { first }),
  )) {
    expect(language).toBe("zh");
    expect(vignette).toContain(`${facts.体温.toFixed(1)}°C。`);
    expect(vignette).not.toMatch(/[a-z ]/);
  }
});

test("files of one name from two folders are both kept, and a tree named twice counts once", async () => {
  const other = { "b/bp.md": `${GUIDELINE}More.\n`, "b/bp.yaml": edited({ "title: Raised": "title: High" }) };
  const { json, rows } = project({ ...SAMPLE, ...other });
  expect(await json("cases bp.yaml b bp.yaml --out out")).toMatchObject({ cases: 30 });
  expect(rows("out/cases.jsonl").at(-1)).toMatchObject({ id: "bp_2-3-5", guideline: "guidelines/bp_2.md" });
  expect(await json("check out")).toMatchObject({ ok: true, trees: 2 });
});

test.each(["cases.jsonl", "trees/bp.yaml", "guidelines/bp.md"])(
  "an edit to %s is never overwritten",
  async (name) => {
    const { json, call, read, write } = project(SAMPLE);
    await json("cases bp.yaml --out out");
    expect(await json("cases bp.yaml --out out --per-path 2")).toMatchObject({ cases: 6 });
    write(`out/${name}`, `${read(`out/${name}`)}\n# mine\n`);
    const before = [read(`out/${name}`), read("out/cases.jsonl")];
    expect(await call("cases bp.yaml --out out")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${name}: This file holds changes`),
    });
    expect([read(`out/${name}`), read("out/cases.jsonl")]).toEqual(before);
  },
);

test.each([
  ["bp.yaml --out out --per-path 0", /--per-path cannot be 0/],
  ["bp.yaml --out out --per-path 9999999", /more than 500000 cases/],
  ["bp.yaml --out out --split-by ward", /--split-by cannot be "ward"/],
  ["bp.yaml --out out --split-by guideline", /needs two/],
  ["bp.yaml --out bp.md", /This is a file/],
  ["untested.yaml --out out", /no case can be made by rule/],
])("`cases %s` is refused", async (rest, message) => {
  const untested = stringify(treeOf({}, { first: question("it", undefined, "a", "b") }));
  const { call, path } = project({ ...SAMPLE, "untested.yaml": untested });
  expect(await call(`cases ${rest}`)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(path("out"))).toBe(false);
});
