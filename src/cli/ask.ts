import type { Command } from "commander";
import { type Answer, type AskOptions, ask, askSettingsSchema } from "../evaluate/ask.ts";
import { writeReply } from "../flow/prompt.ts";
import { languageOf } from "../support/language.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";
import { usageLines } from "./usage-lines.ts";

export function define(command: Command): void {
  command
    .argument("<text>", "the patient's story")
    .requiredOption("--model <model>", "any model that `eval` takes");
  addExample(
    addFlags(command, askSettingsSchema),
    '--model runs/first "Sore throat for 2 days. Temperature 38.6 °C. No cough."',
  ).action(async (vignette: string, { json, ...options }: OutputFlags & Omit<AskOptions, "vignette">) => {
    const answer = await ask({ vignette, ...options, onProgress: progressPrinter() });
    print(answer, json, linesOf);
    if (answer.reply === undefined && !answer.usage.isDryRun) process.exitCode = EXIT.incomplete;
  });
}

function linesOf({ flow, answer, reply, isFinished, usage }: Answer): string[] {
  if (reply === undefined) return usageLines(usage);
  const cutOff = isFinished ? [] : ["The reply was cut off; --max-tokens raises its limit."];
  if (answer === undefined) return ["No answer was found in the reply:", reply, ...cutOff];
  return [writeReply(languageOf(reply), { steps: flow, answer }), ...cutOff];
}
