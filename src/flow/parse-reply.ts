import { visibleText } from "../model/visible-text.ts";
import { choiceOf } from "./choice.ts";
import { oneLine } from "./prompt.ts";
import { boundedSteps, stepsIn } from "./steps.ts";

/** The steps that a model wrote, and its answer. */
export interface Flow {
  steps: string[];
  /** The answer in the model's own words. */
  answer?: string;
  /** The index of the option that the answer names. */
  choice?: number;
}

interface Statement {
  start: number;
  answer: string;
  /** "Answer:" is a label. "The answer is" and "Conclusion:" also turn up in passing. */
  isLabel: boolean;
}

const FLOW_NAME = "(?:clinical )?decision (?:flow|process|path(?:way)?)|(?:临床)?决策(?:流程|过程|路径|流)";
const FLOW_HEADING = new RegExp(`(?:${FLOW_NAME}) ?[:：]|^ {0,8}(?:${FLOW_NAME}) ?$`, "gim");

const ANSWER_NAME =
  "(?:(?:final|correct|best) )?answer|(?:clinical )?decision outcome|final conclusion|(?:最终|正确)?答案|(?:临床)?决策结论|最终结论";
const STATEMENT = new RegExp(
  [
    `(?<label>(?<![a-z])(?:${ANSWER_NAME}) ?[:：]|^ {0,8}(?:${ANSWER_NAME}) ?$)`,
    "^ {0,8}(?:conclusion|outcome|recommendation|结论) ?(?:[:：]|$)",
    "(?:the |my )?(?:(?:final|correct|best) )?(?:answer is|correct (?:option|choice) is)\\b:?",
    "(?:最终|正确)?答案(?:应该?)?[是为][:：]?|[故应]选",
    "(?=\\\\boxed\\{)",
  ].join("|"),
  "gim",
);

/** Reads a reply in GUIDER's form or MEGA-CDP's, in English or Chinese. It never guesses at an answer. */
export function parseReply(reply: string, options?: readonly string[]): Flow {
  const text = undecorated(visibleText(reply));
  const statements = statementsIn(text);
  const final = finalStatement(statements, options);
  const answer = final?.answer ?? bareAnswer(text, options);
  return {
    steps: boundedSteps(stepsOf(text, statements, final)),
    answer: answer && oneLine(answer),
    choice: answer && options ? choiceOf(answer, options) : undefined,
  };
}

export interface ReplyText {
  text: string;
  isFinished: boolean;
}

/** A reply that hit its token limit may have stopped in the middle of a dose, so its last line is no evidence. */
export function trustedText({ text, isFinished }: ReplyText): string {
  return isFinished ? text : text.slice(0, text.lastIndexOf("\n") + 1);
}

function undecorated(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^ {0,8}```.*$/gm, "")
    .replace(/^ {0,8}(?:#{1,6}|>(?= ?\D)) ?/gm, "")
    .replace(/^( {0,8})\* /gm, "$1- ")
    .replace(/__|`|\*\*|(?<!\d ?)\*|\*(?! ?\d)/g, "");
}

const LONGEST_ANSWER = 2000;
/** Only a model that is stuck in a loop makes more. */
const MOST_STATEMENTS = 1000;

function statementsIn(text: string): Statement[] {
  return [...text.matchAll(STATEMENT)].slice(-MOST_STATEMENTS).map(({ 0: lead, index, groups }) => {
    const after = text.slice(index + lead.length, index + lead.length + LONGEST_ANSWER);
    // An answer beside its label is that line; one under its heading is the next paragraph.
    const line = after.split("\n", 1).join("").trim();
    const paragraph = after
      .trim()
      .split(/\n\s*\n/, 1)
      .join("");
    const answer = /(?:^|[:：])$/.test(line) ? paragraph.replace(/^[-•] /gm, "") : line;
    return { start: index, answer, isLabel: groups?.label !== undefined };
  });
}

function finalStatement(
  statements: readonly Statement[],
  options?: readonly string[],
): Statement | undefined {
  const stated = statements.filter(({ answer }) => answer !== "");
  if (options === undefined) return stated.findLast(({ isLabel }) => isLabel) ?? stated.at(-1);
  return stated.findLast(({ isLabel, answer }) => isLabel || choiceOf(answer, options) !== undefined);
}

/** A reply that opens with an option on a line of its own, and lists no other. */
function bareAnswer(text: string, options?: readonly string[]): string | undefined {
  if (options === undefined || choiceOf(text.trim(), options) === undefined) return undefined;
  return text.trim().split("\n", 1)[0];
}

/** The last flow that has any steps: a model that starts again has changed its mind. */
function stepsOf(text: string, statements: readonly Statement[], final?: Statement): string[] {
  const ends = statements
    .filter((one) => one === final || (one.isLabel && (one.start === 0 || text[one.start - 1] === "\n")))
    .map(({ start }) => start);
  const sectionFrom = (start: number, limit: number): string =>
    text.slice(start, Math.min(limit, ends.find((end) => end >= start) ?? limit));

  const headings = [...text.matchAll(FLOW_HEADING)];
  let limit = text.length;
  for (const { 0: heading, index } of headings.reverse()) {
    const steps = stepsIn(sectionFrom(index + heading.length, limit), { hasHeading: true });
    if (steps.length > 0) return steps;
    limit = index;
  }
  return stepsIn(sectionFrom(0, limit), { hasHeading: false });
}
