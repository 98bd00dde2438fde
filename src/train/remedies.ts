import { EngineError } from "../engine/engine.ts";
import { KilledError } from "../engine/process.ts";
import { MAKE_ROOM, StoppedError } from "../support/errors.ts";

/** Weights that lead to such numbers are not worth a checkpoint. */
export function isNotFinite(error: unknown): boolean {
  return (
    error instanceof NotFiniteError ||
    (error instanceof EngineError && error.failure.kinds.includes("FloatingPointError"))
  );
}

export class NotFiniteError extends StoppedError {
  constructor(message: string) {
    super(
      `${message} This update was not saved. Start another run, with lower learning rates or --precision float32.`,
    );
  }
}

const SMALLER_MODEL = "Start another run, with --precision 4bit, a lower --lora-rank or a smaller model.";
const SMALLER_PASS =
  "Run the command again with a lower --micro-batch-tokens, or --gradient-checkpointing on.";
const SMALLER_DRAW = "Run the command again with a lower --sampling-tokens.";

/** What bounds the memory of each verb. The rest need only the weights and the optimizer. */
const LESS_MEMORY: Readonly<Record<string, string>> = {
  sample: SMALLER_DRAW,
  prefill: SMALLER_DRAW,
  forward: SMALLER_PASS,
  backward: SMALLER_PASS,
  unwind: SMALLER_PASS,
  merge: "The adapter is saved. Run the command again where the whole model fits in main memory.",
};

/** Throws the error again, with the setting to change if there is one. */
export function withRemedy(error: unknown): never {
  if (error instanceof KilledError)
    throw new StoppedError(
      `${error.message} If so, lower --micro-batch-tokens and --sampling-tokens, or use a smaller model.`,
    );
  if (!(error instanceof EngineError)) throw error;
  if (
    (error.verb === "save" && !error.isOutOfMemory) ||
    /no space left|disk quota|file too large/i.test(error.message)
  )
    throw new StoppedError(`${error.message} The disk may be full. ${MAKE_ROOM}`);
  if (error.isOutOfMemory)
    throw new StoppedError(`${error.message} ${LESS_MEMORY[error.verb] ?? SMALLER_MODEL}`);
  throw isNotFinite(error) ? new NotFiniteError(error.message) : error;
}
