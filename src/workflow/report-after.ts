import { type ReportOptions, report } from "../report/report.ts";
import { InputError, StoppedError } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";

/** A report that no one asked for must not set how much memory a long run needs. */
const MOST_MEGABYTES = 100;

/** The report of work that has just ended. If it is too large, or the disk is full, that work still stands. */
export function reportAfter(options: ReportOptions, onProgress: OnProgress): string | undefined {
  try {
    return report({ ...options, mostMegabytes: MOST_MEGABYTES }).file;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof StoppedError)) throw error;
    onProgress({ kind: "warning", message: `No report was written. ${error.message}` });
    return undefined;
  }
}
