import type { z } from "zod";
import { describeProblem, InputError } from "../support/errors.ts";
import { endOfJson, parseJson } from "../support/json.ts";
import { parseFields } from "../support/schema.ts";
import { UnusableReply } from "./ask-checked.ts";

/** What is meant as an object or a list of them, well formed or not. Prose such as "{dose}" or "[1]" is not. */
const OPENING = /\{\s*(?:["'}]|\w+\s*:)|\[\s*\{/g;

const MOST_PROBLEMS_TOLD = 10;

/** The last JSON object in a reply, among any prose and code fences. Earlier ones are drafts, and never stand
 *  in for a last one that is broken. Nothing is repaired. Throws `UnusableReply`. */
export function jsonIn<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema> {
  const { value, problems } = parseFields(schema, lastObjectIn(reply));
  if (value !== undefined) return value;
  throw new UnusableReply(problems.slice(0, MOST_PROBLEMS_TOLD).map(describeProblem).join(" "));
}

function lastObjectIn(reply: string): unknown {
  try {
    let [start, end] = [0, 0];
    for (const { index } of reply.matchAll(OPENING)) {
      if (index < end) continue;
      [start, end] = [index, endOfJson(reply, index) ?? -1];
      if (end === -1) throw new UnusableReply("The JSON has a bracket or a string that is never closed.");
    }
    if (end === 0) throw new UnusableReply("The reply holds no JSON object.");
    return parseJson(reply.slice(start, end), "It", "Mend it.");
  } catch (error) {
    throw error instanceof InputError ? new UnusableReply(error.message) : error;
  }
}
