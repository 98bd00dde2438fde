import { expect, test } from "vitest";
import { InputError } from "../../src/index.ts";
import { exampleOf, fits } from "../../src/train/examples.ts";
import { trainSettingsSchema } from "../../src/train/settings.ts";
import { tokenize } from "../../src/train/training-set.ts";
import { BOS, END_OF_TURN, EOS, letters, letterTokenizer } from "./support/tokenizer.ts";

const tokenizer = letterTokenizer();
const asked = (content) => [{ role: "user", content }];

test("a prompt has one BOS, though the template and the tokenizer would each add one", () => {
  expect(tokenizer.sentence("Hi", 10)).toEqual([BOS, ...letters("Hi")]);
  expect(tokenizer.prompt(asked("Hi"))).toEqual([BOS, ...letters("u:Hi"), END_OF_TURN, ...letters("a:")]);
});

test("a target has no BOS, and ends with the token that the template ends a turn with", () => {
  expect(tokenizer.reply("No")).toEqual([...letters("No"), END_OF_TURN]);
});

test("a model with no chat template gets plain text, and learns to end with EOS", () => {
  const plain = letterTokenizer({ chatTemplate: null });
  expect(plain.prompt(asked("Hi"))).toEqual([BOS, ...letters("Hi\n\n")]);
  expect(plain.reply("No")).toEqual([...letters("No"), EOS]);
});

test("a reply is finished by either stop token, and cut off without one", () => {
  for (const stop of [EOS, END_OF_TURN]) {
    expect(tokenizer.decode([...letters("No"), stop])).toEqual({ text: "No", isFinished: true });
    expect(tokenizer.decode([stop])).toEqual({ text: "", isFinished: true });
  }
  expect(tokenizer.decode([...letters("No"), 5000])).toEqual({ text: "No", isFinished: false });
});

test("a special token that is spelt out in a vignette or a target stays text", () => {
  const text = "a<end></s><<s>s>";
  expect(tokenizer.prompt(asked(text)).slice(3, -3)).toEqual(letters(text));
  expect(tokenizer.reply(text)).toEqual([...letters(text), END_OF_TURN]);
});

test("thinking is turned off in a template that has it", () => {
  const chatTemplate = "{% if enable_thinking is defined and not enable_thinking %}off{% endif %}";
  expect(letterTokenizer({ chatTemplate }).prompt(asked("Hi"))).toEqual(letters("off"));
});

test("a template that would write today's date gets a fixed one, so that prompts outlast midnight", () => {
  const chatTemplate = "{{ date_string if date_string is defined else strftime_now('%d %b %Y') }}";
  expect(letterTokenizer({ chatTemplate }).prompt(asked("Hi"))).toEqual(letters("26 Jul 2024"));
});

test("a model that cannot chat or cannot stop is refused", () => {
  const refusing = letterTokenizer({ chatTemplate: "{{ raise_exception('No users') }}" });
  expect(() => refusing.prompt(asked("Hi"))).toThrow(InputError);
  expect(() => letterTokenizer({ stopTokens: [null] }).reply("No")).toThrow(/eos_token_id/);
});

const CASE = {
  id: "c",
  vignette: "Fever.",
  options: ["Treat", "Wait"],
  pathway: ["Fever is present"],
  outcome: "Wait",
  language: "en",
};
const settingsOf = (options = {}) => trainSettingsSchema.parse(options);
const textOf = (tokens) => tokenizer.decode(tokens).text;

test("the policy sees the options and no pathway; the controller sees no options and learns no answer", () => {
  const { prompt, controller } = exampleOf(CASE, undefined, tokenizer, settingsOf());
  expect(textOf(prompt)).toContain("B. Wait");
  expect(textOf(prompt)).not.toContain("Fever is present");
  expect(textOf(controller.prompt)).not.toMatch(/Treat|Wait|Fever is present/);
  expect(textOf(controller.targets[0])).toBe("Decision flow:\n1. Fever is present\nAnswer:");
});

test("the controller learns nothing that the policy would not write, except under the paper's protocol", () => {
  const agrees = (options) => {
    const { lesson, controller } = exampleOf(
      CASE,
      undefined,
      tokenizer,
      settingsOf({ warmStart: "flow", ...options }),
    );
    return controller.targets[0].every((token, place) => token === lesson.reply[place]);
  };
  expect([agrees(), agrees({ protocol: "guider" })]).toEqual([true, false]);
});

test.each([
  [{ warmStart: "flow", answerForm: "text" }, CASE, "Decision flow:\n1. Fever is present\nAnswer: Wait"],
  [{ warmStart: "answer" }, CASE, "Answer: B"],
  [{ warmStart: "flow" }, { ...CASE, pathway: undefined }, "Answer: B"],
])("under %j SFT asks for a flow only if it shows one", (options, clinicalCase, reply) => {
  const { prompt, lesson } = exampleOf(clinicalCase, undefined, tokenizer, settingsOf(options));
  const showsFlow = reply.includes("Decision flow");
  expect(textOf(lesson.reply)).toBe(reply);
  expect(textOf(lesson.prompt)).toMatch(/B\. Wait.*"Answer:" and one option/s);
  expect([textOf(lesson.prompt).includes("Decision flow"), lesson.prompt === prompt]).toEqual([
    showsFlow,
    showsFlow,
  ]);
});

test.each([
  [{}, 2, [4, 128, 256]],
  [{}, 8, [8, 256, 512]],
  [{ protocol: "guider" }, 8, [4, 128, 256]],
  [{ maxNodes: 2 }, 8, [2, 128, 256]],
])("with %j and a reference of %d steps, N and the token limits are %j", (options, steps, expected) => {
  const pathway = Array.from({ length: steps }, () => "Yes");
  const { controller, maxReplyTokens } = exampleOf(
    { ...CASE, pathway },
    undefined,
    tokenizer,
    settingsOf(options),
  );
  expect([controller.maxNodes, controller.maxTokens, maxReplyTokens]).toEqual(expected);
  expect(textOf(controller.targets[0])).toContain(`${steps}. Yes`);
});

test.each([
  [150, 1, false],
  [110, 40, false],
  [110, 19, false],
  [110, 18, true],
])(
  "in a context of 128, whether a prompt of %d and a target of %d tokens fit is %s",
  (prompt, target, expected) => {
    const [long, reply] = [prompt, target].map((length) => Array(length).fill(65));
    const limits = [letterTokenizer({ contextTokens: 128 }), settingsOf()];
    expect(fits({ prompt: long, lesson: { reply } }, ...limits)).toBe(expected);
    const controller = { prompt: long, targets: [[65], reply] };
    expect(fits({ prompt: [65], lesson: { reply: [65] }, controller }, ...limits)).toBe(expected);
  },
);

const setOf = (...cases) => ({
  cases,
  guidelines: new Map(),
  placeOf: () => ({ file: "cases.jsonl", line: 3 }),
});

test("cases that are too long are left out by name, and never cut", () => {
  const set = setOf({ ...CASE, id: "long prompt", vignette: "x".repeat(2048) }, CASE, {
    ...CASE,
    id: "long flow",
    pathway: ["x".repeat(4000)],
  });
  const { examples, tooLong } = tokenize(set, new Set(), tokenizer, settingsOf());
  expect(examples.map(({ clinicalCase }) => clinicalCase)).toEqual([CASE]);
  expect(tooLong).toEqual(["long prompt", "long flow"]);
});

test("a validation case is never taught, even if it is not scored", () => {
  const set = setOf(CASE, { ...CASE, id: "held", split: "validation" });
  const { examples, validation } = tokenize(set, new Set(), tokenizer, settingsOf());
  expect([examples.map(({ clinicalCase }) => clinicalCase), validation]).toEqual([[CASE], []]);
});

test("with no case left, training stops and names the limit that was passed", () => {
  expect(() => tokenize(setOf(CASE), new Set(), tokenizer, settingsOf({ maxPromptTokens: 128 }))).toThrow(
    /^cases.jsonl:3: No case fits.*limit is 128\. Raise --max-prompt-tokens\.$/,
  );
  expect(() =>
    tokenize(setOf(CASE), new Set(), letterTokenizer({ contextTokens: 128 }), settingsOf()),
  ).toThrow(/takes 128 with its reply\. Use a model with a longer context\.$/);
});
