import { z } from "zod";
import { text } from "../../support/schema.ts";
import { listColumn, parseColumns, type RowFormat } from "./format.ts";
import { bestAnswerQuestion, optionAt, splitOptions } from "./options.ts";

const STATED_LETTER = /[Aa]nswer(?: is)?[\s:*([]+([A-Z])(?![\w-]| [a-z])/g;

const turn = z.union(
  [
    z
      .object({ from: z.string(), value: z.string() })
      .transform(({ from, value }) => ({ role: from, content: value })),
    z.object({ role: z.string(), content: z.string() }),
  ],
  "{from, value} or {role, content}",
);
/** `raw_output` holds ten questions with their answers, so it is never read. */
const schema = z.object({
  conversations: listColumn("conversations", z.array(turn)),
  label_letter: text.optional(),
  parse_failed: z.union([z.boolean(), z.stringbool()], "true or false").default(false),
});

/** A question with its options in one message, and the answer in the next. No row has a pathway. */
export const guidelineQa: RowFormat = {
  name: "GuidelineQA",
  headers: [["conversations"], ["messages"]],
  caseOf({ messages, ...columns }) {
    const { conversations, label_letter, parse_failed } = parseColumns(schema, {
      conversations: messages,
      ...columns,
    });
    if (parse_failed) return { excluded: "`parse_failed` is set" };
    const [asked, answered, ...more] = conversations.filter(({ role }) => role !== "system");
    if (!asked || !["human", "user"].includes(asked.role) || more.length > 0)
      return { excluded: "the conversation is not one question and its answer" };
    const { question, options } = splitOptions(asked.content);
    if (options.length < 2) return { excluded: "the question has no lettered options" };
    const letter = label_letter ?? [...(answered?.content ?? "").matchAll(STATED_LETTER)].at(-1)?.[1];
    const outcome = letter && optionAt(letter, options);
    if (!outcome) return { excluded: "the answer is not the letter of an option" };
    return { vignette: question, question: bestAnswerQuestion(question), options, outcome };
  },
};
