import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { askChecked, UnusableReply } from "../../src/model/ask-checked.ts";
import { jsonIn } from "../../src/model/json-in.ts";
import { CallError } from "../../src/model/model.ts";
import { scripted } from "./support/scripted.ts";

const SCORE = z.object({ score: z.number() });
const REQUEST = { messages: [{ role: "user", content: "Rate it." }], maxTokens: 50 };
const CHECK = { wanted: "score", language: "en", parse: ({ text }) => jsonIn(text, SCORE).score };

test.each([
  '{"score": 1}',
  'Here it is:\n```json\n{\n  "score": 1\n}\n```\nAsk if unclear.',
  'First try: {"score": 5}. No, the dose is wrong. {"score": 1, "reason": "wrote {dose} unfilled"}',
  '{"reason": "a \\" and a } and ```", "score": 1, "draft": {"score": 5}}',
  '{"path": "C:\\\\", "score": 1} The template {dose} in [1] was left open: {',
])("the final object is found in %j", (reply) => {
  expect(jsonIn(reply, SCORE)).toEqual({ score: 1 });
});

test.each([
  ["The score is 1.", "no JSON"],
  ['{"score": 5} No: {"score": 1', "never closed"],
  ['{"score": 5} No: {score: 1}', "not valid"],
  ["{\"score\": 5} No: {'score': 1}", "not valid"],
  ['{"items": [{"score": 5}], "score": 1,}', "not valid"],
  ['{"items": [{"score": 5}, {"score": 2', "never closed"],
  ['[{"score": 1}, {"score": 5}]', "a set of named fields"],
  ['{"score": "high"}', '`score` cannot be "high"'],
])("nothing is salvaged from %j", (reply, problem) => {
  expect(() => jsonIn(reply, SCORE)).toThrow(UnusableReply);
  expect(() => jsonIn(reply, SCORE)).toThrow(problem);
});

test("any object is found after any other, and no part of one is taken for a whole", () => {
  const objects = fc.record({ value: fc.jsonValue(), note: fc.stringMatching(/^[{}[\]"\\`:a ]*$/) });
  fc.assert(
    fc.property(objects, objects, fc.nat(), (draft, final, cut) => {
      const [first, last] = [JSON.stringify(draft), JSON.stringify(final, null, 1)];
      expect(jsonIn(`${first}\nBetter:\n\`\`\`json\n${last}\n\`\`\``, z.unknown())).toEqual(JSON.parse(last));
      expect(() => jsonIn(last.slice(0, cut % last.length), z.unknown())).toThrow(UnusableReply);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a bad reply goes back with its problem, under the same settings", async () => {
  const ask = scripted('{"score": "high"}', '{"score": 4}');
  expect(await askChecked(ask, REQUEST, CHECK)).toBe(4);
  expect(ask.requests[1]).toEqual({
    maxTokens: 50,
    messages: [
      ...REQUEST.messages,
      { role: "assistant", content: '{"score": "high"}' },
      { role: "user", content: expect.stringContaining("Make it a number.") },
    ],
  });
});

test("a cut-off reply is neither parsed nor sent back", async () => {
  const text = '{"nodes":[{"id":"n1","text":"Check potassium"},{"id":"n2","text":"Give 2';
  const [ask, parse] = [scripted({ text, isFinished: false }), vi.fn()];
  await expect(askChecked(ask, REQUEST, { ...CHECK, parse, attempts: 2 })).rejects.toEqual(
    new CallError("There was no usable score in 2 tries. The reply was cut off at the token limit."),
  );
  expect(parse).not.toHaveBeenCalled();
  expect(JSON.stringify(ask.requests)).not.toContain("potassium");
});

test("a failed call, or a bug in the parser, is not asked again", async () => {
  const failure = new CallError("HTTP 500");
  const failing = scripted(() => Promise.reject(failure));
  await expect(askChecked(failing, REQUEST, CHECK)).rejects.toBe(failure);
  const ask = scripted("1");
  await expect(askChecked(ask, REQUEST, { ...CHECK, parse: (reply) => reply.no.such })).rejects.toThrow(
    TypeError,
  );
  expect([failing.requests.length, ask.requests.length]).toEqual([1, 1]);
});
