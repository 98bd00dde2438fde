#!/usr/bin/env node
import { exitInterrupted } from "./interrupt.ts";
import { runProgram } from "./program.ts";

process.on("SIGINT", exitInterrupted);
// A reader such as `head` may leave early.
process.stdout.on("error", () => {});

await runProgram(process.argv.slice(2));
