import { CommanderError } from "commander";
import { fullDiskError, InputError, messageOf, StoppedError } from "../support/errors.ts";
import { printable } from "./printable.ts";

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, incomplete: 3, interrupted: 130 } as const;

/** Says why a command failed, and gives its exit status. Only our own bugs get a stack trace. */
export function reportFailure(thrown: unknown, asJson: boolean): number {
  // If cleaning up failed too, the first failure is the one that matters.
  const first = thrown instanceof Error && "suppressed" in thrown ? thrown.suppressed : thrown;
  const error = fullDiskError(first) ?? first;
  const isInput = error instanceof InputError || error instanceof CommanderError;
  const isSystem = error instanceof Error && "syscall" in error;
  const isExpected = isInput || isSystem || error instanceof StoppedError;
  const message = isExpected ? messageOf(error) : String(error instanceof Error ? error.stack : error);
  if (!(error instanceof CommanderError)) process.stderr.write(`${printable(message)}\n`);
  if (asJson) {
    const problems = error instanceof InputError ? error.problems : undefined;
    process.stdout.write(`${JSON.stringify({ error: messageOf(error), problems })}\n`);
  }
  const isBadPath =
    isSystem &&
    "code" in error &&
    ["EACCES", "ENOTDIR", "EISDIR", "EEXIST", "EROFS"].includes(String(error.code));
  return isInput || isBadPath ? EXIT.badInput : EXIT.incomplete;
}
