import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { letterOf, writeReply } from "../../src/flow/prompt.ts";
import { parseReply } from "../../src/index.ts";
import { flowOf } from "../../src/score/score-reply.ts";

const OPTIONS = [
  "Wait",
  "Give aspirin",
  "5 mg daily",
  "Refer",
  "Admit",
  "A statin",
  "Operate",
  "Image",
  "Biopsy",
  "Discharge",
];
const letterIn = (reply) => {
  const { choice } = parseReply(reply, OPTIONS);
  return choice === undefined ? undefined : letterOf(choice);
};

describe("the answer", () => {
  test.each([
    ["The answer is D. I ruled out B, since a low vitamin A level would not explain it.", "D"],
    ["**Answer:** (C)\nAsk if unclear.", "C"],
    ["Answer: $C$\nAsk if unclear.", "C"],
    ["Answer: [C] 5 mg daily\nAsk if unclear.", "C"],
    ["Answer: B\nOn reflection the dose matters.\nFinal answer: J", "J"],
    ["The answer depends on the dose.\nAnswer: I", "I"],
    ["Answer: give aspirin.", "B"],
    ["Answer: A statin", "F"],
    ["Answer: B. Give aspirin", "B"],
    ["So it is \\boxed{E}", "E"],
    ["答案：Ｃ", "C"],
    ["综上，答案是D。", "D"],
    ["<think>Answer: A</think>Answer: B", "B"],
    ["D", "D"],
  ])("%j names %s", (reply, letter) => {
    expect(letterIn(reply)).toBe(letter);
  });

  test.each([
    "Answer: Consider the renal dose first",
    "The answer depends on the dose.",
    "Answer: K",
    "Answer: B or C",
    "Answer: B. Refer",
    "Answer: A low dose would do",
    "Answer: E. coli is likely",
    "Answer: Give aspirin and operate",
    "A. Wait\nB. Give aspirin\nC. 5 mg daily",
    "<think>Perhaps the answer is A, although",
    "",
  ])("%j names no option", (reply) => {
    expect(letterIn(reply)).toBeUndefined();
  });

  test("a line that the token limit cut is not an answer", () => {
    const flow = flowOf({ text: "Decision flow:\n1. Fever\nAnswer: Give 2", isFinished: false });
    expect(flow).toEqual({ steps: ["Fever"] });
  });
});

describe("the flow", () => {
  const english = { steps: ["Fever of 38.5", "No cough"], answer: "Swab" };
  const chinese = { steps: ["发热", "无咳嗽"], answer: "做咽拭子" };

  test.each([
    ["Decision flow:\n1. Fever of 38.5\n2. No cough\nAnswer: Swab", english],
    [
      "### Clinical Decision Process:\n1. Fever of 38.5\n2. No cough\n\n### Clinical Decision Outcome:\nSwab",
      english,
    ],
    [
      "Sure!\n```markdown\n**Clinical Decision Process**:\n1) Fever of 38.5\n2) No cough\n**Clinical Decision Outcome**: Swab\n```",
      english,
    ],
    ["Decision flow:\r\n- Fever of 38.5\r\n- No cough\r\n\r\nAnswer: Swab\r\n", english],
    ["Decision flow: Fever of 38.5 -> No cough\nAnswer: Swab", english],
    ["Decision flow: 1. Fever of 38.5 2. No cough Answer: Swab", english],
    ["Step 1: Fever of 38.5\nStep 2: No\n   cough\nFinal Conclusion: Swab", english],
    ["<think>1. Rash\n2. Itch</think>\n1. Fever of 38.5\n2. No cough\nAnswer: Swab", english],
    ["analysis 1. Rash assistantfinal Decision flow:\n1. Fever of 38.5\n2. No cough\nAnswer: Swab", english],
    ["## Thinking\n1. Rash\n## Final Response\n1. Fever of 38.5\n2. No cough\nAnswer: Swab", english],
    ["决策流程：\n1. 发热\n2. 无咳嗽\n答案：做咽拭子", chinese],
    ["### 临床决策过程：\n1、发热\n2、无咳嗽\n### 临床决策结论：\n做咽拭子", chinese],
  ])("%j", (reply, flow) => {
    expect(parseReply(reply)).toEqual(flow);
  });

  test("prose has no steps", () => {
    expect(parseReply("The patient has a fever.\nThere is no cough.\nAnswer: Swab").steps).toEqual([]);
  });

  test("signs and products survive the removal of markup", () => {
    const steps = ["> 60 years", "Platelets < 50 * 10^9"];
    expect(parseReply(writeReply("en", { steps, answer: "Wait" })).steps).toEqual(steps);
  });
});

describe("properties", () => {
  const word = fc.constantFrom(
    "fever",
    "no",
    "eGFR",
    "<",
    "30",
    "2.5",
    "mg",
    "A",
    "is",
    "发热",
    "≥",
    "(mild)",
    "type 2",
  );
  const phrase = fc.array(word, { maxLength: 6 }).map((words) => ["Finding", ...words].join(" "));

  test("what training writes, the parser reads back", () => {
    fc.assert(
      fc.property(
        fc.constantFrom("en", "zh"),
        fc.array(phrase, { maxLength: 12 }),
        phrase,
        (language, steps, answer) => {
          expect(parseReply(writeReply(language, { steps, answer }))).toEqual({ steps, answer });
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  test("any text gives steps that are not blank, and no choice beyond the options", () => {
    const piece = fc.oneof(
      fc.string(),
      fc.constantFrom("\n", "Answer:", "Decision flow:", "1.", "**", "<think>", "答案", " C", "Z"),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
        const { steps, choice = 0 } = parseReply(pieces.join(""), OPTIONS);
        expect(steps.every((step) => step.trim() !== "")).toBe(true);
        expect(OPTIONS[choice]).toBeDefined();
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
