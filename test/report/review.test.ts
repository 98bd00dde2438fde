import { get } from "node:http";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { audit, check, makeCases } from "../../src/index.ts";
import { locateQuotes } from "../../src/report/review/locate-quotes.ts";
import { benchmarkOf, evaluated, reviewing, TREE } from "./support.ts";

const PATH = "trees/sore-throat.yaml";
const ACCEPTED = { verdict: "accepted" };

async function setUp() {
  const work = benchmarkOf("sore-throat");
  const server = await reviewing(work);
  async function changeNode(id, fields, review = ACCEPTED, tree = PATH) {
    const { version, definitions } = await server.api(`tree?path=${tree}`);
    return server.api("node", {
      tree,
      id,
      version,
      review,
      definition: fields && { ...definitions[id], ...fields },
    });
  }
  async function changeCase(index, fields, review = ACCEPTED) {
    const { id, version } = (await server.api("overview")).cases[index];
    return server.api("case", { id, version, review, fields });
  }
  return { work, ...server, changeNode, changeCase };
}

test("an edit keeps comments, and makes stale only the cases along it, until they are made again", async () => {
  const { work, changeNode } = await setUp();
  const commented = work
    .read(TREE)
    .replace("Throat culture }", "Throat culture } # The lab asks for two swabs.");
  work.write(TREE, commented);
  expect(await changeNode("culture", { outcome: "Culture: two swabs #2" })).toBe(null);
  const edited = work.read(TREE);
  expect(parse(edited).nodes.culture.outcome).toBe("Culture: two swabs #2");
  expect(edited.match(/# [A-Z].*/g)).toEqual(commented.match(/# [A-Z].*/g));

  expect(await evaluated(work)).toMatchObject({
    unfit: { stale: 2, rejected: 0 },
    results: [{ cases: 14 }, { cases: 14 }],
  });
  makeCases({ trees: [work.path(TREE)], out: work.path("bench"), perPath: 2, testShare: 1 });
  expect((await check(work.path("bench"))).problems).toEqual([]);
  expect(work.read(TREE)).toBe(edited);
});

test("after a verdict the page gets the touched cases alone, as a fresh server would give them", async () => {
  const { work, api, changeCase, changeNode } = await setUp();
  await changeCase(0, { vignette: "患者咽痛两天，无发热。" });
  await changeNode("culture", undefined, { verdict: "rejected" });
  const { cases } = await (await reviewing(work)).api("overview");
  expect(cases[0].review).toEqual(ACCEPTED);
  expect(await api(`cases?id=${cases[0].id}`)).toEqual([cases[0]]);
  expect(await api(`cases?tree=${PATH}`)).toEqual(cases);
  expect(await api("cases?tree=trees/other.yaml")).toEqual([]);

  work.write("bench/cases.jsonl", work.read("bench/cases.jsonl").replace("咽痛两天", "咽痛三天"));
  expect((await api("overview")).cases[0].vignette).toBe("患者咽痛三天，无发热。");
});

test("a changed test makes stale the cases whose facts now go another way", async () => {
  const { work, api } = await setUp();
  work.write(TREE, work.read(TREE).replace("value: positive }", "value: negative }"));
  const stale = (await api("overview")).cases.filter(({ standing }) => standing === "stale");
  expect(stale.map(({ id }) => id)).toEqual(
    work.cases().flatMap(({ id, nodes }) => (nodes.includes("swab") ? id : [])),
  );
});

test.each([
  ["fever", { cite: ["Give ice cream."] }, /is not in \S*sore-throat/],
  ["fever", { test: { variable: "temperature", op: ">=", value: 39 } }, /38/],
  ["fever", { ifNo: { step: "No fever", next: "airway" } }, /cycle|leads back/i],
  ["fever", { ask: " " }, /ask/],
])("an edit of %s to %j is refused, and nothing is saved", async (id, fields, message) => {
  const { work, changeNode } = await setUp();
  const before = work.read(TREE);
  expect((await changeNode(id, fields)).problems.join()).toMatch(message);
  expect(work.read(TREE)).toBe(before);
});

test("a held-back tree in JSON, with numbers for ids, is mended one problem at a time", async () => {
  const { work, api, changeNode } = await setUp();
  const branch = (step, next) => ({ step, next });
  const nodes = {
    1: { ask: "Stridor?", cite: "Made up.", ifYes: branch("Stridor", 2), ifNo: branch("None", 3) },
    2: { outcome: "Go", cite: "Made up too." },
    3: { outcome: "Stay" },
  };
  work.write(
    "bench/review/held.json",
    JSON.stringify({ title: "Held", guideline: "../guidelines/sore-throat.md", root: 1, nodes }),
  );
  expect(await changeNode("2", { cite: undefined }, ACCEPTED, "review/held.json")).toBe(null);
  expect((await api("tree?path=review/held.json")).problems).toHaveLength(1);
  expect(JSON.parse(work.read("bench/review/held.json"))).toMatchObject({
    nodes: { 2: { outcome: "Go" } },
    reviews: { 2: "accepted" },
  });
});

test("eval leaves out a rejected case and those of a rejected node, and says so", async () => {
  const { work, changeNode, changeCase } = await setUp();
  const before = work.read("bench/cases.jsonl").split("\n");
  await Promise.all([changeCase(0, undefined, { verdict: "rejected", note: "Unlikely" }), changeCase(2)]);
  await changeNode("allergic", undefined, { verdict: "rejected" });
  const lines = work.read("bench/cases.jsonl").split("\n");
  expect(lines.flatMap((line, index) => (line === before[index] ? [] : JSON.parse(line).review))).toEqual([
    { verdict: "rejected", note: "Unlikely" },
    ACCEPTED,
  ]);
  const { stdout } = await work.run(
    "eval bench --model openai:any --judge lexical --batch-out requests.jsonl",
  );
  expect(stdout).toContain("left out of the benchmark: 5 rejected in review");
  expect(work.rows("requests.jsonl")).toHaveLength(11);

  await changeNode("allergic", undefined, null);
  expect(work.read(TREE)).not.toContain("reviews");
});

test("a cycle made in a text editor is refused, and never walked", async () => {
  const work = benchmarkOf("sore-throat");
  work.write(TREE, work.read(TREE).replace("next: selfCare", "next: airway"));
  await expect(evaluated(work)).rejects.toThrow(/sore-throat\.yaml:\d+: .*(cycle|leads back)/i);
});

test("train cases never stand in for test cases that were all rejected", async () => {
  const work = benchmarkOf("sore-throat");
  work.write(
    "bench/cases.jsonl",
    work.cases().map((one, index) => ({ ...one, ...(index ? { split: "train" } : { review: "Rejected" }) })),
  );
  await expect(evaluated(work)).rejects.toThrow(/No case is in the test split/);
});

test("a case's edit is checked, and never saved over a change from elsewhere", async () => {
  const { work, api, changeCase } = await setUp();
  const [{ id, version, options, outcome }] = (await api("overview")).cases;
  expect((await changeCase(0, { outcome: "Other" })).problems.join()).toMatch(/not one of the `options`/);
  expect((await changeCase(0, { outcome: options.find((one) => one !== outcome) })).problems.join()).toMatch(
    /its tree/,
  );
  expect(await changeCase(0, { vignette: "Stridor at rest." })).toBe(null);
  expect(
    (await api("case", { id, version, review: null, fields: { vignette: "Lost" } })).problems.join(),
  ).toMatch(/changed on disk/);
  expect(work.cases()[0].vignette).toBe("Stridor at rest.");
});

test("nothing is read or written without the link's secret, under another name, or outside the benchmark's trees", async () => {
  const { work, origin, headers, api } = await setUp();
  const status = async (route, init) => (await fetch(`${origin}/api/${route}`, init)).status;
  expect(await status("overview", {})).toBe(401);
  expect(
    await status("case", { method: "POST", body: "{}", headers: { authorization: "Bearer guess" } }),
  ).toBe(401);
  const renamed = await new Promise((done) =>
    get(`${origin}/api/overview`, { headers: { ...headers, host: "rebound.example" } }, done),
  );
  expect(renamed.resume().statusCode).toBe(403);
  expect(await (await fetch(origin)).text()).not.toContain(headers.authorization.slice(7));
  work.write("secret.yaml", work.read(TREE));
  expect((await api("tree?path=../secret.yaml")).problems.join()).toMatch(/no tree/);
});

test("labels hide models and scores, and audit reads them", async () => {
  const work = benchmarkOf("sore-throat");
  await evaluated(work);
  const { api } = await reviewing(work, { run: [work.path("run")] });
  const { tasks } = await api("labels");
  expect(JSON.stringify(tasks)).not.toMatch(/hasty|careful|score/);
  const preferences = tasks.filter(({ kind }) => kind === "preference");
  expect(preferences).toHaveLength(5);
  for (const { id, kind, a, b } of tasks) {
    await api("label", { id, answer: kind === "pair" ? true : "tie" });
    await api("label", { id, answer: kind === "pair" ? false : a.length > b.length ? "a" : "b" });
  }
  expect(Object.keys((await api("labels")).answers)).toHaveLength(tasks.length);
  const audited = await audit({ inputs: [work.path("bench/labels.jsonl")], judges: ["lexical"] });
  expect(audited.judges[0]).toMatchObject({ scored: tasks.length });
  expect(audited.judges[0].preferences[0]).toMatchObject({ preferences: 5, agreement: { value: 1 } });
});

test.each([
  ["Never give aspirin.\n\nFor pain, **give as-\npirin** early.", "give aspirin", "give as-\npirin"],
  ["If eGFR < 30, stop. If eGFR > 30, go on.", "eGFR > 30", "eGFR > 30"],
  ["注意：收缩压 ≥１６０ mmHg 时，应治疗。", "收缩压≥160 mmHg时，应治疗。", "收缩压 ≥１６０ mmHg 时，应治疗"],
  [
    "Treat [early](x.html).\n\n<!-- page 2 -->\n\nThen wait.",
    "early. Then wait",
    "early](x.html).\n\n<!-- page 2 -->\n\nThen wait",
  ],
])("a quote is marked where it truly stands in %j", (text, quote, marked) => {
  const marks = locateQuotes(text, [{ id: "n", cite: [{ quote }] }]);
  expect(marks.map(({ start, end }) => text.slice(start, end))).toEqual([marked]);
});
