import fc from "fast-check";
import { expect } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { readBenchmark } from "../../src/benchmark/read.ts";
import { checkNumbers } from "../../src/build/check-numbers.ts";
import {
  breachesOfConclusion,
  breachesOfQuestion,
  conclusionIn,
} from "../../src/evaluate/dialogue/doctor-turn.ts";
import { readPatientReply } from "../../src/evaluate/dialogue/patient-turn.ts";
import { rulePatient } from "../../src/evaluate/dialogue/rule-patient.ts";
import { parseReply } from "../../src/flow/parse-reply.ts";
import { readDocument } from "../../src/guideline/document.ts";
import { quoteFinder } from "../../src/guideline/quotes.ts";
import { lexicalJudge } from "../../src/judge/lexical.ts";
import { readVerdict } from "../../src/judge/model/verdict.ts";
import { jsonIn } from "../../src/model/json-in.ts";
import { scoreFlow } from "../../src/score/score-reply.ts";
import { hashOf } from "../../src/support/hash.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { inspectTreeSource } from "../../src/tree/read.ts";
import { GUIDELINE, TREE } from "../tree/sample.ts";

const OPTIONS = ["Start ramipril", "Wait", "观察"];
const CASE = {
  id: "1",
  vignette: "A man of 58 has 172/96 mmHg.",
  options: OPTIONS,
  pathway: ["Pressure is ≥ 160", "Not pregnant"],
  outcome: "Wait",
  facts: { sbp: 172, pregnant: false },
  language: "en",
  meta: { ward: [4] },
};
const CELLS = Object.values(CASE).map((value) =>
  typeof value === "string" ? value : `"${JSON.stringify(value).replaceAll('"', '""')}"`,
);
const TREE_OPTIONS = { guidelineAt: () => GUIDELINE, moreChecks: checkNumbers };
const { tree } = inspectTreeSource("bp.yaml", TREE, TREE_OPTIONS).treeFile;

const COMMON = [
  ..."\n\r\t \u00a0\u3000\0\ufffd\ud800.,:;-*_`'\"“”\\/|#?!()[]{}<>=019aA热。⁹≥",
  "a ",
  "1 ",
  "a\n",
  " \n",
];
const IN_REPLIES = [
  "Answer:",
  "answer is ",
  "Answer: A\n",
  "Decision flow:",
  "答案",
  "1. a\n",
  "1.",
  "->",
  "**",
  "```",
];
const IN_DIALOGUES = [
  "yes ",
  "or ",
  "is ",
  "and ",
  "not ",
  "which ",
  "是",
  "还是",
  "有什么",
  "160 mmHg",
  "\n- ",
];
const IN_JSON = [
  '{"a":',
  '"a":1,',
  "[{",
  "null",
  "1e999",
  '"__proto__"',
  '"constructor":1,',
  "\\u0000",
  "NaN",
];
const IN_YAML = [
  "&a ",
  "*a",
  "&a [*a]",
  "<<: *a",
  "? ",
  "- ",
  "a: ",
  "\n  ",
  "!!binary ",
  "!!set ",
  "---\n",
  "%YAML 1.1\n---\n",
  ".nan",
  ".inf",
  "~",
  "__proto__",
  "toString",
  "{all: [",
  "1e-9",
  "1,5",
];
const IN_PROSE = [
  "1.1 ",
  "一、",
  "× 10\n9",
  "a-\n",
  "...",
  "\f",
  "<!--",
  "<!-- page 1 -->\n",
  "\u001b[",
  "> ",
  "- ",
  "not ",
];
const IN_HTML = [
  "<p>",
  "<div>",
  "</div>",
  "<b>",
  "<sup>",
  "<br>",
  "<ol start=",
  "<li>",
  "<ul><li>",
  "<table>",
  "<tr><td>a",
  "<td colspan=99 rowspan=99>",
  "<pre>",
  "<code>",
  "<blockquote>",
  "<script>",
  "<a ",
  "&#",
  "&nbsp;",
  ".a{",
];

const casesIn = (name) => async (text, write) => {
  const { cases } = await readBenchmark(write(name, text));
  expect(hashOf(cases)).toHaveLength(16);
  expect(cases.filter(({ vignette, outcome }) => /[\0\ufffd]/.test(vignette + outcome))).toEqual([]);
};
const guidelineIn = (name) => async (text, write) => {
  const { markdown } = await readDocument(write(name, text));
  expect(markdown.includes("\0")).toBe(false);
  quoteFinder(markdown)("Give 5 mg.");
};
function readTree(text) {
  const { treeFile, problems } = inspectTreeSource("bp.yaml", text, TREE_OPTIONS);
  expect(treeFile === undefined).toBe(problems.length > 0);
  expect(problems.filter(({ problem, fix }) => !problem || !fix || /call stack/.test(problem))).toEqual([]);
}

/** Each has sound `samples` to spoil, the `pieces` that mean something to it, and the one error that it may throw. */
export const PARSERS = [
  {
    name: "a reply",
    samples: [
      "<think>A?</think>**Decision flow:**\n1. Pressure is ≥ 160\n2. Not pregnant\n\nAnswer: (B) Wait",
      "临床决策过程：血压高 → 未怀孕\n最终结论：\\boxed{C}",
    ],
    pieces: [...IN_REPLIES, "<think>", "</think>", "\\boxed{"],
    async read(text) {
      parseReply(text);
      const {
        steps,
        choice = 0,
        pathway,
      } = await scoreFlow(CASE, parseReply(text, OPTIONS), lexicalJudge, { kind: "steps" });
      expect(steps.length).toBeLessThanOrEqual(LIMITS.stepsInAReply);
      expect(OPTIONS[choice]).toBeDefined();
      expect(Math.abs(pathway.pccDtw - 0.5)).toBeLessThanOrEqual(0.5);
    },
  },
  {
    name: "a dialogue's turn",
    samples: [
      "Is the systolic pressure 160 mmHg or higher, and are you pregnant?",
      "Patient: Yes, 172.\nFinal Conclusion: Wait",
      "请问收缩压是否高于160？",
    ],
    pieces: [...IN_REPLIES, ...IN_DIALOGUES],
    async read(text) {
      conclusionIn(text, OPTIONS);
      breachesOfConclusion(text);
      breachesOfQuestion(text, [{ speaker: "doctor", text }], true);
      readPatientReply(text, { ...CASE, question: "Any pain?", yesNo: false });
      expect((await rulePatient(CASE, tree, { yesNo: false })(text, [])).text).not.toBe("");
    },
  },
  {
    name: "a judge's ratings",
    samples: ["Draft:\nR1: 1 1\n\nFinal:\n```\n**R1**: 5, 1\n| R2 | 1 | 4 |\n```"],
    pieces: ["R1:", "R1: 1 1\n", "R", "5 "],
    refusal: "UnusableReply",
    read(text) {
      const rows = readVerdict(text, { rows: 2, columns: 2 });
      expect(rows.map(({ ratings }) => ratings.join("")).join(" ")).toMatch(/^[1-5]{2} [1-5]{2}$/);
    },
  },
  {
    name: "a judge's JSON",
    samples: ['First {"score": 5}, then\n```json\n{"score": 1, "reason": ["wrote {dose}"]}\n```'],
    pieces: IN_JSON,
    refusal: "UnusableReply",
    read: (text) => expect(jsonIn(text, z.object({ score: z.int() })).score % 1).toBeCloseTo(0),
  },
  { name: "a tree in YAML", samples: [TREE], pieces: IN_YAML, read: readTree },
  {
    name: "a tree in JSON",
    samples: [JSON.stringify(parse(TREE), null, 1)],
    pieces: IN_JSON,
    read: readTree,
  },
  ...[
    ["JSON Lines", "c.jsonl", `${JSON.stringify(CASE)}\n${JSON.stringify({ ...CASE, id: 2 })}`, IN_JSON],
    ["a JSON array", "c.json", JSON.stringify([CASE, { ...CASE, id: 2 }], null, 1), IN_JSON],
    [
      "CSV",
      "c.csv",
      `${Object.keys(CASE)}\n${CELLS}\n2,A cough.,,a -> b,Rest,,,`,
      ['""', "->", "vignette,", "1. "],
    ],
  ].map(([format, file, sample, pieces]) => ({
    name: `cases in ${format}`,
    samples: [sample],
    pieces,
    refusal: "InputError",
    read: casesIn(file),
  })),
  ...[
    [
      "text",
      "g.txt",
      `1.1 Treatment\n${"Give 5 mg when the count is over 50 × 10\n9/L and the pressure has been high on\n".repeat(3)}two visits.`,
      IN_PROSE,
    ],
    ["Markdown", "g.md", `<!-- page 1 -->\n${GUIDELINE}| a | b |\nGive 5 mg.`, IN_PROSE],
    [
      "HTML",
      "g.html",
      '<style>.a{vertical-align:super}</style><h1>Dose</h1><p>Give 5 mg<span class="a">2</span>.<ol><li>One<li><img alt="≥"></ol><table><tr><th colspan="2">Age<tr><td>5<td><u>&gt;</u></table>',
      IN_HTML,
    ],
  ].map(([format, file, sample, pieces]) => ({
    name: `a guideline in ${format}`,
    samples: [sample],
    pieces,
    refusal: "InputError",
    read: guidelineIn(file),
  })),
].map((parser) => ({ ...parser, pieces: [...COMMON, ...parser.pieces] }));

/** Fails on any error but the parser's own refusal. */
export async function survive({ read, refusal }, text, write) {
  try {
    await read(text, write);
  } catch (error) {
    if (error.name !== refusal) throw error;
  }
}

/** Random text, strings of the parser's pieces, and its samples with parts cut out, replaced or copied. */
function textsFor({ samples, pieces }) {
  const piece = fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 4 }, fc.string({ unit: "binary" }));
  const splice = fc
    .tuple(fc.nat(), fc.constantFrom(0, 0, 1, 3, 40), piece)
    .map(([at, length, added]) => (text) => {
      const place = at % (text.length + 1);
      return text.slice(0, place) + added + text.slice(place + length);
    });
  // These keep the syntax whole more often, and so reach the checks behind it.
  const swap = (pattern) =>
    fc.tuple(fc.nat(), fc.oneof(fc.nat(), fc.nat(), piece)).map(([at, other]) => (text) => {
      const parts = text.match(pattern) ?? [];
      let index = 0;
      const added = typeof other === "string" ? other : parts[other % parts.length];
      return text.replace(pattern, (part) => (index++ === at % parts.length ? added : part));
    });
  const edit = fc.oneof(splice, swap(/[\p{L}\d.]+/gu), swap(/.+/g), swap(/\{[^{}]*\}|\[[^[\]]*\]|"[^"]*"/g));
  const spoilt = fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 }))
    .map(([sample, edits]) => edits.reduce((text, change) => change(text), sample));
  const random = fc.array(piece, { maxLength: 60, size: "max" }).map((parts) => parts.join(""));
  return fc.oneof({ arbitrary: spoilt, weight: 4 }, random);
}

export function fuzz(parser, write, options) {
  return fc.assert(
    fc.asyncProperty(textsFor(parser), (text) => survive(parser, text, write)),
    options,
  );
}

/** One piece over and over, alone and at several places in a sample, as a model that is stuck writes it. */
export function* repetitions({ samples: [sample], pieces }, length) {
  for (const piece of pieces) {
    const run = piece.repeat(length / piece.length);
    yield `${run}x`;
    for (const share of [0.3, 0.6, 0.85]) {
      const place = Math.round(share * sample.length);
      yield sample.slice(0, place) + run + sample.slice(place);
    }
  }
}
