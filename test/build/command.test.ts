import { existsSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { chatServer, completion, promptOf } from "../support/server.ts";
import { ADMISSION, ASPIRIN, CHEST, example, labelled, scripted, stageOf, workshop } from "./support.ts";

const filler = (topic, count) =>
  Array.from(
    { length: count },
    (_, index) => `Study ${index} of ${topic} followed people for a long time.`,
  ).join(" ");
/** A guideline of about 17 tokens for each of `count`, with a decision at each end. */
const long = (count) =>
  CHEST.replace(
    "## Aspirin",
    `${Array.from({ length: 16 }, (_, part) => `## Part ${part}\n\n${filler(`part ${part}`, count / 16)}`).join("\n\n")}\n\n## Aspirin`,
  );

test("`build` gives a benchmark that `check` passes and `eval` scores, and a second run asks nothing", async () => {
  const { run, json, read, path } = workshop();
  const author = scripted([ADMISSION, ASPIRIN]);
  const { model, requests } = await chatServer(author.answer);
  const command = `build chest.md --model ${model} --out bench`;
  const { status, stdout } = await run(command);
  expect(status).toBe(0);
  expect(stdout).toMatch(/guidelines\/chest.md +1 of 1 +2 +6 +4 of 5/);
  expect(stdout).toContain("bench holds 2 trees and 6 cases, with 3 pairs");
  expect(author.calls()).toEqual({ extract: 1, inspect: 2, write: 2, verify: 6 });
  expect(read("bench/build/review.txt")).toContain("no tree cites\n- Every patient should get a leaflet.");
  expect(statSync(path("bench/cases.jsonl")).mode & 0o077).toBe(0);

  const before = read("bench/cases.jsonl");
  expect(await json(command)).toMatchObject({ isComplete: true, made: { sections: 0, trees: 0, cases: 0 } });
  expect([requests.length, read("bench/cases.jsonl")]).toEqual([11, before]);

  expect((await json("check bench")).statistics).toMatchObject({
    guidelines: 1,
    cases: 6,
    pairs: 3,
    languages: { en: 6 },
    citations: { nodes: 8, nodesCited: 8, recommendations: 5, recommendationsCited: 4 },
  });
  const stubborn = await chatServer(() => "1. A step\nAnswer: A");
  const { results } = await json(
    `eval bench --model ${stubborn.model} --judge lexical --split all --guideline cited`,
  );
  // Twins share their options, so one letter is never right for both.
  expect(results[0]).toMatchObject({ cases: 6, errors: 0, metrics: { pairAccuracy: { value: 0 } } });
});

test("a batch workflow takes four rounds, and ends with the benchmark of a live build", async () => {
  const { run, rows, write, read } = workshop();
  const author = scripted([ADMISSION, ASPIRIN]);
  const command = "build chest.md --model openai:m --out bench --batch-out requests.jsonl";
  const rounds = [];
  for (
    let result = await run(command);
    result.status !== 0;
    result = await run(`${command} --batch-in answers.jsonl`)
  ) {
    expect(result.status).toBe(3);
    const requests = rows("requests.jsonl");
    rounds.push(requests.map((request) => stageOf(promptOf(request))));
    write(
      "answers.jsonl",
      requests.map((request) => ({
        custom_id: request.custom_id,
        response: completion(author.answer(promptOf(request))),
      })),
    );
  }
  expect(rounds).toEqual([["extract"], ["inspect", "inspect"], ["write", "write"], Array(6).fill("verify")]);
  const live = workshop();
  await live.build(author);
  expect(read("bench/cases.jsonl")).toBe(live.read("bench/cases.jsonl"));
});

test("a reply that is cut off is never saved as a tree", async () => {
  const { run, path } = workshop();
  const cut = '{"nodes":[{"id":"n1","text":"Check potassium"},{"id":"n2","text":"Give 2';
  // The second is whole JSON, and only its finish reason tells.
  for (const text of [cut, JSON.stringify({ trees: [ADMISSION] })]) {
    const { model } = await chatServer(() => completion(text, { finish: "length" }));
    const { status, stdout } = await run(`build chest.md --model ${model} --out bench`);
    expect(status).toBe(3);
    expect(stdout).toMatch(
      /The section that starts "# Chest pain.* was not read.*cut off at the token limit/,
    );
    expect(existsSync(path("bench/trees"))).toBe(false);
  }
});

test("a section whose reply is cut off is halved until its trees fit", async () => {
  const { json } = workshop({ "chest.md": long(64) });
  const author = scripted([ADMISSION, ASPIRIN]);
  const { model } = await chatServer((prompt) => {
    const reply = author.answer(prompt);
    const isTooMuch = stageOf(prompt) === "extract" && JSON.parse(reply).trees.length > 1;
    return isTooMuch ? completion(reply.slice(0, -40), { finish: "length" }) : reply;
  });
  const built = await json(`build chest.md --model ${model} --out bench`);
  expect(built).toMatchObject({ trees: 2, cases: 6, guidelines: [{ sections: 2, sectionsRead: 2 }] });
});

test("a server that drops part of a long prompt is found out, and no section is lost", async () => {
  const guideline = long(1024);
  const { json } = workshop({ "chest.md": guideline });
  const author = scripted([ADMISSION, ASPIRIN]);
  const heard = [];
  const { model, requests } = await chatServer((prompt) => {
    const tokens = Math.round(prompt.length / 4);
    if (tokens > 4096)
      return completion('{"trees":[]}', { usage: { prompt_tokens: 2048, completion_tokens: 5 } });
    heard.push(...labelled(prompt, "Text"));
    return completion(author.answer(prompt), { usage: { prompt_tokens: tokens, completion_tokens: 5 } });
  });
  const command = `build chest.md --model ${model} --out bench --section-tokens 20000`;
  expect(await json(command)).toMatchObject({ isComplete: true, trees: 2 });
  expect(promptOf(requests[0]).length / 4).toBeGreaterThan(12_000);
  const wordsOf = (text) => text.trim().split(/\s+/).sort();
  expect(wordsOf(heard.join(" "))).toEqual(wordsOf(guideline));

  const asked = requests.length;
  await json(command);
  expect(requests).toHaveLength(asked);
});

test("a server whose context holds no section at all leaves the build incomplete, and says why", async () => {
  const { run } = workshop();
  const refusing = await chatServer(() => ({
    status: 400,
    body: { error: { message: "Past the context length." } },
  }));
  const { status, stdout } = await run(`build chest.md --model ${refusing.model} --out bench`);
  expect(status).toBe(3);
  expect(stdout).toMatch(/0 of 1[\s\S]*was not read.*Past the context length/);
});

test("a budget stops the build, which keeps what it has and later asks nothing twice", async () => {
  const { run, json } = workshop();
  const author = scripted([ADMISSION, ASPIRIN]);
  const usage = { prompt_tokens: 1000, completion_tokens: 100 };
  const { model, requests } = await chatServer((prompt) => completion(author.answer(prompt), { usage }));
  const command = `build chest.md --model ${model} --out bench --concurrency 1`;
  const stopped = await run(`${command} --max-tokens-total 6000`);
  expect(stopped).toMatchObject({ status: 3, stderr: expect.stringContaining("The budget is reached") });
  expect(await json(command)).toMatchObject({ trees: 2, cases: 6, made: { sections: 0 } });
  expect(requests).toHaveLength(11);
});

test.each([CHEST, example("pneumonia-zh").guideline])(
  "a dry run counts every stage, and neither sends nor writes (%#)",
  async (text) => {
    const { json, folder } = workshop({ "chest.md": text });
    const { model, requests } = await chatServer(() => "");
    const { usage, trees, cases } = await json(`build chest.md --model ${model} --out bench --dry-run`);
    expect(usage.models[0].calls).toBe(1 + 2 * trees + cases);
    expect([cases > 0, requests, readdirSync(folder)]).toEqual([true, [], ["chest.md"]]);
  },
);

test("in a folder, one bad file is reported and the rest go on, split by guideline", async () => {
  const [admission, aspirin] = CHEST.split("## Aspirin");
  const { run, cases } = workshop({
    "all/a/care.md": admission,
    "all/b/care.md": aspirin,
    "all/b/copy.md": aspirin,
    "all/broken.pdf": "not a PDF",
    "all/old.doc": "",
  });
  const { model } = await chatServer(scripted([ADMISSION, ASPIRIN]).answer);
  const { status, stdout } = await run(`build all --model ${model} --out bench`);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /broken.pdf: The file is damaged[\s\S]*copy.md: This is a copy[\s\S]*old.doc: This file was passed over/,
  );
  const sides = new Set(cases().map(({ guideline, split }) => `${guideline} ${split}`));
  expect([...sides].map((side) => side.split(" ")[0]).sort()).toEqual([
    "guidelines/care.md",
    "guidelines/care_2.md",
  ]);
  expect(new Set(cases().map(({ split }) => split)).size).toBe(2);
});

test.each([
  ["missing.pdf --out bench", /missing.pdf: There is no such file/],
  ["empty.md --out bench", /empty.md: The file is empty/],
  ["chest.md --out chest.md", /This is a file/],
  ["chest.md --out other", /holds a benchmark, and no build\/record.json/],
  ["chest.md --out newer", /format 2.*Upgrade/],
  ["chest.md --out bench --section-tokens 5", /--section-tokens cannot be 5/],
])("`build %s` is refused before any call", async (words, message) => {
  const { call, path } = workshop({
    "chest.md": CHEST,
    "empty.md": "",
    "other/cases.jsonl": [{ vignette: "A story", outcome: "A plan" }],
    "newer/build/record.json": '{"format": 2}',
  });
  const { model, requests } = await chatServer(() => "");
  expect(await call(`build ${words} --model ${model}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect([requests, existsSync(path("bench"))]).toEqual([[], false]);
});
