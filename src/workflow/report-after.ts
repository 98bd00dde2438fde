import { type ReportOptions, report } from "../report/report.ts";
import { InputError } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";

/** The report of work that has just ended. If it is refused, as a huge one is, that work still stands. */
export function reportAfter(options: ReportOptions, onProgress: OnProgress): string | undefined {
  try {
    return report(options).file;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onProgress({ kind: "warning", message: `No report was written. ${error.message}` });
    return undefined;
  }
}
