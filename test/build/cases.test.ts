import { expect, test } from "vitest";
import { planCases } from "../../src/build/cases/plan.ts";
import { check } from "../../src/index.ts";
import { parseTree } from "../../src/tree/parse.ts";
import { hasOutcome, nodeIdsOf, pathwaysOf, walk } from "../../src/tree/pathways.ts";
import { ADMISSION, ASPIRIN, example, labelled, problemsOf, scripted, workshop } from "./support.ts";

const differences = (one, other) =>
  Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);

/** Spoils every vignette, or only those that are being written for the first time. */
const spoiling = (spoil, { always = false } = {}) => ({
  write: ({ vignettes }, prompt) => ({
    vignettes: vignettes.map((one, index) =>
      always || !labelled(prompt, "Patient")[index].rejected ? spoil(one) : one,
    ),
  }),
});
const adding = (sentence) => (one) => ({ ...one, vignette: `${one.vignette} ${sentence}` });

test.each(["blood-pressure", "pneumonia-zh", "sore-throat", "type-2-diabetes"])(
  "the plan for %s covers every pathway, and its twins differ in one fact and in their outcome",
  (name) => {
    const { tree } = parseTree(example(name).tree);
    for (const seed of [0, 1, 2]) {
      const briefs = planCases(tree, new Map(), { perPath: 1, pairs: true, seed });
      const patients = briefs.flatMap(({ patients }) => patients);
      for (const { facts, pathway } of patients)
        expect(nodeIdsOf(walk(tree, facts))).toEqual(nodeIdsOf(pathway));
      expect(new Set(patients.map(({ pathway }) => pathway)).size).toBe(
        pathwaysOf(tree).filter(hasOutcome).length,
      );
      const twins = briefs.filter(({ fork }) => fork).map(({ patients }) => patients);
      const questions = [...tree.nodes.values()].filter(({ kind }) => kind === "question");
      expect(twins.length).toBeGreaterThan(questions.length / 2);
      for (const [one, other] of twins) {
        expect(differences(one.facts, other.facts)).toHaveLength(1);
        expect(one.pathway.leaf.outcome).not.toBe(other.pathway.leaf.outcome);
      }
    }
  },
);

test("twins lie on both sides of a threshold, share their options, and stay in one split", async () => {
  const { build, cases, path } = workshop();
  await build(scripted([ADMISSION, ASPIRIN]), { perPath: 3, testShare: 0.5 });
  const all = cases();
  const twins = all.filter(({ pair }) => pair).map((one) => [one, all.find(({ id }) => id === one.pair)]);
  expect(twins).toHaveLength(6);
  for (const [one, other] of twins)
    expect(other).toMatchObject({ pair: one.id, options: one.options, split: one.split });
  expect(twins.map(([one, other]) => [one.facts.troponin, other.facts.troponin])).toContainEqual([49, 50]);
  expect(all).toHaveLength(15);
  expect(await check(path("bench"))).toMatchObject({ ok: true });
});

test("the writer sees no outcome, and the verifier only the questions and one vignette", async () => {
  const author = scripted([ADMISSION]);
  await workshop().build(author);
  for (const prompt of author.promptsOf("write")) expect(prompt).not.toMatch(/Admit|Observe|Send home/);
  for (const prompt of author.promptsOf("verify")) {
    expect(prompt).not.toMatch(/Admit|Observe|Send home|Troponin is|Sweating is/);
    expect(labelled(prompt, "Vignette")).toHaveLength(1);
  }
});

test.each([
  ["a leaked outcome", adding("Plan: admit to the ward, observe for 6 hours or send home."), /It gives away/],
  ["a leaked threshold", adding("The limit is under 50 ng/L."), /It names the threshold 50/],
  [
    "a missing number",
    (one) => ({ ...one, vignette: one.vignette.replace(/\d+/, "") }),
    /It does not give troponin as/,
  ],
  ["another language", adding("患者一般情况尚可，神志清楚，对答切题，查体合作。"), /not in English/],
  ["a missing twin", (one) => ({ ...one, twin: null }), /is missing/],
  [
    "a twin that differs more",
    (one) => ({ ...one, twin: { ...one.twin, with: `${one.twin.with} Looks ill.` } }),
    /within one sentence/,
  ],
  [
    "a missing finding",
    (one) => ({ ...one, vignette: one.vignette.replace("sweating", "pallor") }),
    /a reader finds no answer|exactly once/,
  ],
])("%s has the vignette written again", async (_, spoil, fault) => {
  const author = scripted([ADMISSION], spoiling(spoil));
  const built = await workshop().build(author);
  expect(built).toMatchObject({ cases: 4, dropped: 0, pairs: 2 });
  expect(built.rewritten).toBeGreaterThan(0);
  expect(labelled(author.promptsOf("write")[1], "Patient")[0].rejected.fault).toMatch(fault);
});

test.each([
  [
    "walks to another leaf",
    ({ answers }) => ({ answers: answers.map((one) => ({ ...one, answer: "no" })), giveaway: null }),
    1,
    /finds the answer no/,
  ],
  [
    "has evidence that is not there",
    ({ answers }) => ({ answers: answers.map((one) => ({ ...one, evidence: "Pale" })), giveaway: null }),
    0,
    /finds no answer/,
  ],
  ["finds a giveaway", (reading) => ({ ...reading, giveaway: "The chart" }), 0, /gives the reasoning away/],
])("a case is dropped, counted and listed if twice its reader %s", async (_, verify, kept, fault) => {
  const { build } = workshop();
  const author = scripted([ASPIRIN], { verify });
  for (const _ of ["first", "again"]) {
    const built = await build(author);
    expect(built).toMatchObject({ isComplete: true, cases: kept, pairs: 0, rewritten: 2, dropped: 2 - kept });
    expect(problemsOf(built, "case")[0]).toMatch(fault);
    expect(author.calls().write).toBe(2);
  }
  const better = (request) => scripted([ASPIRIN]).model(request);
  expect(await build({ model: better })).toMatchObject({
    pairs: 1,
    dropped: 0,
    made: { sections: 0, trees: 0 },
  });
});

test("a lost call loses only its own cases, and the next run makes them", async () => {
  const { build } = workshop();
  const failing = scripted([ADMISSION], {
    verify(_, prompt) {
      if (prompt.includes("troponin as [50]")) throw new Error("Refused.");
    },
  });
  expect(await build(failing)).toMatchObject({ isComplete: false, cases: 2, dropped: 0 });
  expect(await build(scripted([ADMISSION]))).toMatchObject({ isComplete: true, cases: 4 });
});

test("a tree with no tests gets cases from its answers alone", async () => {
  const { build, cases } = workshop();
  const untested = {
    ...ASPIRIN,
    variables: null,
    nodes: { ...ASPIRIN.nodes, bleeds: { ...ASPIRIN.nodes.bleeds, test: null } },
  };
  const findings = { yes: "vomits blood", no: "has lost no blood" };
  const author = scripted([untested]);
  const model = ({ messages: [{ content }] }) => {
    const [[patient], [vignette]] = [labelled(content, "Patient"), labelled(content, "Vignette")];
    if (patient) {
      const [replace, other] = [patient, patient.twin].map(({ answers }) => findings[answers[0].answer]);
      return JSON.stringify({
        vignettes: [{ id: 1, vignette: `A man ${replace}.`, twin: { replace, with: other } }],
      });
    }
    if (!vignette) return author.answer(content);
    const answer = vignette.includes(findings.yes) ? "yes" : "no";
    return JSON.stringify({ answers: [{ id: 1, evidence: findings[answer], answer }], giveaway: "none" });
  };
  expect(await build({ model })).toMatchObject({ cases: 2, pairs: 1 });
  expect(cases().find(({ outcome }) => outcome === "Withhold aspirin").vignette).toBe("A man vomits blood.");
});
