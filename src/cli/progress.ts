import type { OnProgress, Progress } from "../support/progress.ts";
import { counted, duration } from "./output.ts";
import { printable } from "./printable.ts";

type Count = Extract<Progress, { kind: "count" }>;

const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\u001b[2K";
/** Results come in bursts, and the first of a burst alone would give a rate that is far too low. */
const SETTLE_MS = 100;
const PLAIN_LINE_MS = 5000;

/** Shows progress on standard error: a bar that redraws on a terminal, and plain lines elsewhere. */
export function progressPrinter(stream: NodeJS.WriteStream = process.stderr): OnProgress {
  let start: { task: string; done: number; at: number } | undefined;
  let timer: NodeJS.Timeout | undefined;
  let draw = (): void => {};
  let drawnAt = 0;

  function writeLine(text: string): void {
    stream.write(`${stream.isTTY ? CLEAR_LINE : ""}${printable(text)}\n`);
  }

  function show(count: Count): void {
    const now = performance.now();
    const isNew = start?.task !== count.task || count.done < start.done;
    if (start === undefined || isNew) start = { task: count.task, done: count.done, at: now };
    const [done, seconds] = [count.done - start.done, (now - start.at) / 1000];
    const isComplete = count.done === count.total;
    draw = () => {
      clearTimeout(timer);
      [timer, drawnAt] = [undefined, performance.now()];
      const facts = factsOf(count, done, seconds);
      if (!stream.isTTY) return writeLine(`${count.task}: ${facts}`);
      const filled = Math.round((BAR_WIDTH * count.done) / count.total);
      const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${facts}`;
      stream.write(
        `${CLEAR_LINE}${printable(line).slice(0, (stream.columns || 80) - 1)}${isComplete ? "\n" : ""}`,
      );
    };
    if (isNew && stream.isTTY) writeLine(count.task);
    if (isNew || isComplete) draw();
    else if (stream.isTTY || now - drawnAt >= PLAIN_LINE_MS)
      timer ??= setTimeout(() => draw(), SETTLE_MS).unref();
  }

  return (progress) => {
    if (progress.kind === "count") show(progress);
    else if (progress.kind === "output") stream.write(progress.text);
    else writeLine(`${progress.kind === "warning" ? "Warning: " : ""}${progress.message}`);
  };
}

/** `doneNow` leaves out what an earlier command did, which took none of these `seconds`. */
function factsOf({ done, total, errors, detail }: Count, doneNow: number, seconds: number): string {
  const rate = doneNow / seconds;
  const pace = [
    rate >= 1 ? `${rate.toFixed(1)}/s` : `${duration(1 / rate)} each`,
    done === total ? `in ${duration(seconds)}` : `${duration((total - done) / rate)} left`,
  ];
  const failures = errors === undefined ? [] : counted(errors, "error");
  return [`${done}/${total}`, doneNow > 0 ? pace : [], failures, detail ?? []].flat().join(", ");
}
