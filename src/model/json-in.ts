import type { z } from "zod";
import { describeProblem, messageOf } from "../support/errors.ts";
import { parseFields } from "../support/schema.ts";
import { UnusableReply } from "./ask-checked.ts";

/** What is meant as an object or a list of them, well formed or not. Prose such as "{dose}" or "[1]" is not. */
const OPENING = /\{\s*(?:["'}]|\w+\s*:)|\[\s*\{/g;

const MOST_PROBLEMS_TOLD = 10;

/** The last JSON object in a reply, among any prose and code fences. Earlier ones are drafts, and never stand
 *  in for a last one that is broken. Nothing is repaired. Throws `UnusableReply`. */
export function jsonIn<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema> {
  const { value, problems } = parseFields(schema, parseJson(lastObjectIn(reply)));
  if (value !== undefined) return value;
  throw new UnusableReply(problems.slice(0, MOST_PROBLEMS_TOLD).map(describeProblem).join(" "));
}

function lastObjectIn(reply: string): string {
  let [start, end] = [0, 0];
  for (const { index } of reply.matchAll(OPENING)) {
    if (index >= end) [start, end] = [index, endOfValue(reply, index)];
  }
  if (end === 0) throw new UnusableReply("The reply holds no JSON object.");
  return reply.slice(start, end);
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let isInString = false;
  for (let place = start; place < text.length; place++) {
    const character = text[place];
    if (character === '"') isInString = !isInString;
    else if (isInString) place += Number(character === "\\");
    else if (character === "{" || character === "[") depth++;
    else if ((character === "}" || character === "]") && --depth === 0) return place + 1;
  }
  throw new UnusableReply("The JSON has a bracket or a string that is never closed.");
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new UnusableReply(`The JSON is not valid (${messageOf(error)}).`);
  }
}
