import { EXIT } from "./exit.ts";

/** npm passes on the Ctrl-C that the terminal has already sent us. */
const ECHO_MS = 500;

/** Results are saved as they arrive and the engine exits with us, so there is nothing to wait for. */
export function exitInterrupted(): never {
  process.stderr.write("\nInterrupted. Run the same command again to resume.\n");
  process.exit(EXIT.interrupted);
}

/** For work that has a checkpoint to save: Ctrl-C or SIGTERM asks it to stop, and a second one stops it at once. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  let askedAt: number | undefined;
  function ask(): void {
    askedAt ??= performance.now();
    if (performance.now() - askedAt > ECHO_MS) exitInterrupted();
    if (!stop.signal.aborted) process.stderr.write("\nSaving and stopping. Ctrl-C again stops at once.\n");
    stop.abort();
  }
  process.on("SIGINT", ask).on("SIGTERM", ask).off("SIGINT", exitInterrupted);
  return work(stop.signal).catch((error) =>
    stop.signal.aborted ? exitInterrupted() : Promise.reject(error),
  );
}
