import type { SentAs } from "./model.ts";

/** What one command asked of one model, in one role. */
export interface ModelUsage {
  role: string;
  model: string;
  /** Replies that the model gave or, in a dry run, would be asked for. */
  calls: number;
  /** Requests that got no usable reply. */
  failures: number;
  retries: number;
  /** Replies that were not asked for, by where they came from. */
  reused: { run: number; cache: number; batch: number };
  /** Requests that were the same as another of this command, and shared its reply. */
  duplicates: number;
  /** Requests that wait for a batch's answer. */
  pending: number;
  /** With the cached ones. */
  inputTokens: number;
  cachedTokens: number;
  /** With hidden reasoning. */
  outputTokens: number;
  /** In the currency of `--price`. */
  cost?: number;
  /** Whether some token counts are ours, and not the model's. */
  isEstimate: boolean;
  sentAs: SentAs;
}

export interface BatchFile {
  file: string;
  model: string;
  requests: number;
}

/** What became of the rows of `--batch-in`. */
export interface BatchIntake {
  rows: number;
  /** Those that answered a request of this command, now or before. */
  used: number;
  /** Of those used, how many the token limit had cut off. */
  cutOff: number;
  /** Those that hold an error, or no reply. Their requests are still open. */
  failed: number;
  firstFailure?: string;
  /** Those whose id is that of no request that this command made. */
  unknown: number;
}

export interface CallReport {
  isDryRun: boolean;
  models: ModelUsage[];
  /** The files that `--batch-out` wrote. */
  batchOut: BatchFile[];
  batchIn?: BatchIntake;
}

export function noUsage(role: string, model: string): ModelUsage {
  return {
    role,
    model,
    calls: 0,
    failures: 0,
    retries: 0,
    reused: { run: 0, cache: 0, batch: 0 },
    duplicates: 0,
    pending: 0,
    inputTokens: 0,
    cachedTokens: 0,
    outputTokens: 0,
    isEstimate: false,
    sentAs: {},
  };
}
