import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { audit } from "../../src/index.ts";
import { verdictOn } from "../judge/support/scripted.ts";
import { project } from "../support/project.ts";
import { chatServer, promptOf } from "../support/server.ts";

const PAIRS = [
  { reference: "No fever", predicted: "The patient is afebrile", isMatch: true },
  { reference: "Short of breath", predicted: "Gets winded", isMatch: true },
  { reference: "No fever", predicted: "Has a fever", isMatch: false },
  { reference: "Has a rash", predicted: "Has a cough", isMatch: false },
];
const [FEVER, COUGH, RASH] = ["Has a fever", "No cough", "A rash on both arms"];
const preference = (a, b, preferred) => ({ reference: [FEVER, COUGH], a, b, preferred });
const rateAsLabelled = (prompt) =>
  verdictOn(prompt, (_, text) => (PAIRS.find(({ predicted }) => predicted === text).isMatch ? 4 : 2));

test("pairs give a judge's agreement, and leave no run behind", async () => {
  const work = project({ "labels.jsonl": PAIRS });
  const { judges } = await work.json("audit labels.jsonl --judge lexical");
  expect(judges[0].pairs).toMatchObject([
    { group: "all", matching: { pairs: 4, agreement: { value: 0.75 }, precision: 1, recall: 0.5 } },
  ]);
  const { stdout } = await work.run("audit labels.jsonl --judge lexical");
  expect(stdout).toMatch(/lexical +all +4 +[\d.]+ +0\.750 \[.*\] +0\.500 +1\.000 +0\.500 +0\.667/);
  expect(stdout).toContain("With 2 matches and 2 non-matches");
  expect(existsSync(work.path("runs"))).toBe(false);
});

test("a spreadsheet's labels are read as typed", async () => {
  const rows = PAIRS.map(
    ({ reference, predicted, isMatch }) => `${reference};${predicted};${isMatch ? "Yes" : "0"};EN;`,
  );
  const work = project({
    "labels.jsonl": PAIRS,
    "labels.csv": ["\ufeffWard 4", "Reference;Predicted;Is match;Language;Score", ...rows].join("\r\n"),
  });
  expect(await work.json("audit labels.csv --judge lexical")).toEqual(
    await work.json("audit labels.jsonl --judge lexical"),
  );
});

test("the last row of an id counts, and each reviewer's file counts apart", async () => {
  const work = project({
    "first.jsonl": [false, true].map((isMatch) => ({ ...PAIRS[0], id: "p1", isMatch })),
    "second.jsonl": [{ ...PAIRS[0], id: "p1", isMatch: false }],
  });
  const { judges } = await work.json("audit first.jsonl second.jsonl ./first.jsonl --judge lexical");
  expect(judges[0].pairs[0].matching).toMatchObject({ pairs: 2, matches: 1 });
});

test("graded pairs give correlations, for each subject and language", async () => {
  const graded = (reference, subject) =>
    [1, 3, 2].map((score, index) => ({ subject, reference, predicted: `${index / 2}`, score }));
  const work = project({ "labels.jsonl": [...graded("Fever"), ...graded("是否发热？", "questions")] });
  const byNumber = async (_, [text], { kind, language }) => [
    [kind === "questions" && language === "zh" ? 1 - text : +text],
  ];
  const { judges } = await audit({ inputs: [work.path("labels.jsonl")], judges: [byNumber] });
  expect(judges[0].pairs.map(({ group, graded }) => [group, graded.spearman])).toEqual([
    ["all", 0],
    ["questions, zh", -0.5],
    ["steps, en", 0.5],
  ]);
});

test("preferences give each metric's agreement, with a half where it cannot decide", async () => {
  const work = project({
    "labels.jsonl": [
      preference([FEVER, COUGH], [COUGH, FEVER], "a"),
      preference([FEVER, COUGH], [], "b"),
      preference([FEVER, COUGH, RASH], [FEVER, COUGH], "b"),
      preference([FEVER], [COUGH], "tie"),
    ],
    "labels.csv": `reference,a,b,preferred\n"${FEVER}\n${COUGH}",,${FEVER} -> ${COUGH},B\n`,
  });
  const { judges, ties } = await work.json("audit labels.jsonl labels.csv --judge lexical");
  expect(ties).toBe(1);
  expect(judges[0].preferences).toMatchObject([
    { metric: "pccDtw", preferences: 4, agreement: { value: 3 / 4 }, undecided: 0 },
    { metric: "pccOt", agreement: { value: 3 / 4 } },
    { metric: "pcsLnds", agreement: { value: 2.5 / 4 }, undecided: 1 },
  ]);
});

test("a model judge sees no label, and one that fails is counted, not scored, and asked again", async () => {
  let isBroken = true;
  const server = await chatServer((prompt) =>
    isBroken && prompt.includes("winded") ? "Hmm." : rateAsLabelled(prompt),
  );
  const work = project({ "labels.jsonl": PAIRS.map((pair) => ({ ...pair, case: "private-17" })) });
  const command = `audit labels.jsonl --judge ${server.model} --judge lexical`;
  const first = await work.run(`${command} --json`);
  expect(first.status).toBe(3);
  expect(JSON.parse(first.stdout).judges).toMatchObject([
    { labels: 4, scored: 3, errors: 1, pairs: [{ matching: { pairs: 3 } }] },
    { judge: "lexical", scored: 4 },
  ]);
  expect(server.requests.map(promptOf).join()).not.toMatch(/isMatch|private-17/);

  isBroken = false;
  const second = await work.json(command);
  expect(second.usage.models[0].calls).toBe(1);
  expect(second.judges[0].pairs[0].matching).toMatchObject({
    f1: 1,
    best: { gamma: 0.51, stable: [0.26, 0.75] },
  });
  // What answers at a URL may have changed since the audit finished.
  expect((await work.json(command)).usage.models[0].calls).toBe(4);
});

test("an outcome keeps a model judge's own threshold, and does not move the best gamma", async () => {
  const server = await chatServer(rateAsLabelled);
  const work = project({ "labels.jsonl": PAIRS.map((pair) => ({ ...pair, subject: "outcomes" })) });
  const { matching } = (await work.json(`audit labels.jsonl --gamma 0.9 --judge ${server.model}`)).judges[0]
    .pairs[0];
  expect([matching.recall, matching.best]).toEqual([1, undefined]);
});

test("a dry run counts calls and gives no figures, and a budget stops the audit", async () => {
  const server = await chatServer(rateAsLabelled);
  const work = project({ "labels.jsonl": PAIRS });
  const command = `audit labels.jsonl --judge-runs 5 --judge ${server.model}`;
  expect(await work.json(`${command} --dry-run`)).toMatchObject({
    judges: [],
    usage: { models: [{ calls: 20 }] },
  });
  const { status, stdout } = await work.run(`${command} --max-tokens-total 10`);
  expect([status, server.requests.length]).toEqual([3, 0]);
  expect(stdout).toContain("scored 0 of 4 labels");
});

test.each([
  ["a.jsonl", [PAIRS[0], { reference: "a", predicted: "b" }], /a\.jsonl:2: .*no label/],
  ["a.jsonl", [{ ...PAIRS[0], kind: "triple" }], /a\.jsonl:1: .*"pair" or "preference"/],
  ["a.jsonl", [preference([FEVER], [COUGH], "c")], /`preferred` cannot be "c"/],
  ["a.jsonl", "\n", /holds no labels/],
  ["a.csv", "reference,predicted,isMatch\na,b,perhaps\n", /a\.csv:2: `isMatch` cannot be "perhaps"/],
  ["a.csv", "reference;predicted;score\na;b;3,500\n", /a\.csv:2: .*no comma/],
  ["a.csv", "first,second\na,b\n", /`reference`, `predicted`/],
  ["a.txt", "a", /neither a file of labels nor a run/],
])("bad labels in %s are refused before a judge is opened (%#)", async (file, content, message) => {
  const { status, stderr } = await project({ [file]: content }).call(`audit ${file} --judge openai:none`);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
