import fc from "fast-check";
import { expect, test } from "vitest";
import { promptHash } from "../../src/model/prompt-hash.ts";
import { chatBody, chatBytes } from "../../src/model/remote/chat-body.ts";

const content = fc.string({
  unit: fc.constantFrom("a", "\\", "\n", "患", "😀", '"content":"', '[["user",1]]'),
  maxLength: 4,
});
const messages = fc.array(fc.record({ role: fc.constantFrom("user", "assistant"), content }), {
  minLength: 1,
  maxLength: 2,
});
const prompt = fc.record({ messages, sharedLength: fc.nat(12) });

test("wherever the shared start ends, the same request goes out", () => {
  fc.assert(
    fc.property(content, prompt, (model, one) => {
      const sent = JSON.parse(chatBytes(model, one, { temperature: 0 }).toString());
      expect(sent).toEqual(chatBody(model, one.messages, { temperature: 0 }));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("prompts have one name exactly when their messages are the same", () => {
  const prompts = fc.sample(prompt, { seed: 1, numRuns: 2000 });
  const names = prompts.map(promptHash);
  expect(names).toEqual(prompts.map(({ messages }) => promptHash({ messages })));
  expect(new Set(names).size).toBe(new Set(prompts.map(({ messages }) => JSON.stringify(messages))).size);
});
