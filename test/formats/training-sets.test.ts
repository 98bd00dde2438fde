import { expect, test } from "vitest";
import { readMix } from "../../src/benchmark/mix.ts";
import { project } from "../support/project.ts";
import { benchmarkOf, csv, faultsOf, MEDGUIDE, parquet } from "./support.ts";

const question = "A child wheezes. What next?";
const options = ["Rest", "Inhaler", "Surgery"];
const CHOICE = { vignette: question, options, outcome: "Inhaler" };
const lettered = { C: "Surgery", A: "Rest", B: "Inhaler" };

test.each([
  ["MedQA", "c.jsonl", [{ question, options: lettered, answer: "Inhaler", answer_idx: "B" }]],
  ["a letter", "c.jsonl", [{ question, options, answer: "b" }]],
  ["an index from 0", "c.jsonl", [{ question, choices: options, answer: 1 }]],
  [
    "the answer's text",
    "c.json",
    JSON.stringify([{ Question: question, Options: options, Answer: "Inhaler" }]),
  ],
  [
    "options with letters",
    "c.jsonl",
    [{ question, options: ["A. Rest", "B. Inhaler", "C. Surgery"], answer: "B" }],
  ],
  [
    "keys and values",
    "c.jsonl",
    [
      {
        question,
        options: Object.entries(lettered).map(([key, value]) => ({ key, value })),
        answer_idx: "B",
      },
    ],
  ],
  [
    "a column for each option",
    "c.csv",
    csv([
      ["Question", "Option A", "Option B", "Option C", "Option D", "Answer"],
      [question, ...options, "", "B"],
    ]),
  ],
  [
    "options in one cell",
    "c.csv",
    csv([
      ["question", "options", "answer"],
      [question, options.join("\n"), "1"],
    ]),
  ],
  [
    "GuidelineQA",
    "c.jsonl",
    [
      {
        conversations: [
          { from: "human", value: `${question}\nA) Rest\nB) Inhaler\nC) Surgery` },
          { from: "assistant", value: "Airways are tight. Answer: B" },
        ],
        label_letter: "B",
        parse_failed: false,
        raw_output: "SECRET",
      },
    ],
  ],
  [
    "GuidelineQA's chat messages",
    "c.jsonl",
    [
      {
        messages: [
          { role: "system", content: "Be careful." },
          { role: "user", content: `${question}\n\nA. Rest\nB. Inhaler\nC. Surgery\n` },
          { role: "assistant", content: "The answer is A only in mild cases.\n**Answer:** (B)" },
        ],
      },
    ],
  ],
])("multiple choice with %s is read", async (_, name, content) => {
  const { cases } = await benchmarkOf(name, content);
  expect(cases).toEqual([{ id: "case-1", ...CHOICE, question: "What is the best answer?", language: "en" }]);
});

test("GUIDER's path loses its last node, which is the answer", async () => {
  const { cases, origin } = await benchmarkOf("g.jsonl", [
    { question, options, answer: 1, decision_path: ["Wheeze", "Mild", "Inhaler"] },
    { question, options: ["B", "A"], answer: "A", decision_path: [] },
  ]);
  expect(origin.format).toBe("GUIDER");
  expect(cases.map(({ pathway, outcome }) => [pathway, outcome])).toEqual([
    [["Wheeze", "Mild"], "Inhaler"],
    [undefined, "B"],
  ]);
});

test("an answer that is unclear is refused at its line, and never guessed", async () => {
  expect(
    await faultsOf("c.jsonl", [
      { question, options, answer: "B" },
      { question, options, answer: 3 },
      { question, options, answer: "Rest", answer_idx: "B" },
      { question, options: ["B", "A", "AB"], answer: "A" },
      { question, options: { A: "Rest", C: "Surgery" }, answer: "C" },
      { question, options },
      { options, answer: "B" },
    ]),
  ).toEqual([
    "2: The answer 3 names no one option.",
    '3: The answer "B" with "Rest" names no one option.',
    "4: The answer \"A\" is one option's text and another's key.",
    expect.stringMatching(/^5: `options` cannot be/),
    "6: The answer is missing.",
    "7: `question` is missing.",
  ]);
});

test("rows that GuidelineQA marks as unfit are named", async () => {
  const row = (value, more) => ({ conversations: [{ from: "human", value }], label_letter: "A", ...more });
  const asked = "Next?\nA) Rest\nat home\nB) Inhaler\nChoose one.";
  const { run, json } = project({
    "qa.jsonl": [
      row(asked),
      row(asked, { label_letter: "Unknown" }),
      row(asked, { parse_failed: true }),
      row("Explain asthma."),
      row(asked, { label_letter: "E" }),
    ],
  });
  expect((await run("check qa.jsonl")).stdout.split("\n").slice(-5)).toEqual([
    "qa.jsonl: 2 rows are left out: the answer is not the letter of an option. Lines 2, 5.",
    "qa.jsonl:3: Left out: `parse_failed` is set.",
    "qa.jsonl:4: Left out: the question has no lettered options.",
    "No problems in 0 trees, 0 pathways, 1 case.",
    "",
  ]);
  expect((await json("check qa.jsonl")).leftOut.map(({ line }) => line)).toEqual([2, 3, 4, 5]);
  expect((await benchmarkOf("qa.jsonl", [row(asked)])).cases).toMatchObject([
    { vignette: "Next?\nChoose one.", options: ["Rest at home", "Inhaler"] },
  ]);
});

test("a mix keeps each set's ids and guidelines apart, and no set's test patients", async () => {
  const { path } = project({
    "medguide.parquet": parquet(MEDGUIDE),
    "guider.jsonl": MEDGUIDE.map(({ profile, options, path }) => ({
      question: profile,
      options,
      answer: 1,
      decision_path: path,
    })),
    "own/cases.jsonl": [{ ...CHOICE, guideline: "asthma.md" }],
    "own/asthma.md": "Give an inhaler.",
  });
  const warnings = [];
  const { cases, guidelines, placeOf } = await readMix(
    ["medguide.parquet", "guider.jsonl", "own"].map(path),
    "full",
    ({ message }) => warnings.push(message),
  );
  expect(cases.map(({ id }) => id.replace(/-\d$/, ""))).toEqual([
    "1:medguide",
    "1:medguide",
    "2:case",
    "2:case",
    "3:case",
  ]);
  expect(new Set(cases.map(({ vignette }) => vignette)).size).toBe(3);
  expect(warnings).toEqual([
    expect.stringMatching(/guider\.jsonl:\d: Left out: .* another benchmark's test split/),
  ]);
  expect([...guidelines]).toEqual([[cases[4], "Give an inhaler."]]);
  expect(placeOf(cases[4])).toEqual({ file: path("own/cases.jsonl"), line: 1 });
});

test("`train` reads every set that it is given before it loads a model", async () => {
  const { run } = project({
    "model/config.json": "{}",
    "a.jsonl": [{ question, options, answer: 1 }],
    "b.jsonl": [{ question, options, answer: 9 }],
  });
  expect(await run("train a.jsonl b.jsonl --model model")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("b.jsonl:1: The answer 9"),
  });
});
