import { z } from "zod";
import { messageOf } from "../support/errors.ts";
import { CallError, type OpenModel } from "./model.ts";
import type { FunctionSpec } from "./spec.ts";

const replySchema = z.object({ text: z.string(), isFinished: z.boolean().default(true) });

export function openFunctionModel({ name, answer }: FunctionSpec): OpenModel {
  return {
    async ask(request) {
      try {
        const reply = await answer(request);
        return replySchema.parse(typeof reply === "string" ? { text: reply } : reply);
      } catch (error) {
        throw new CallError(`${name}: ${messageOf(error)}`);
      }
    },
    identity: { function: name },
    canChange: true,
    concurrency: 8,
    async [Symbol.asyncDispose]() {},
  };
}
