import type { OnProgress, Progress } from "../support/progress.ts";
import { counted, duration } from "./output.ts";
import { printable } from "./printable.ts";

type Count = Extract<Progress, { kind: "count" }>;

const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\u001b[2K";
const LINE_UP = "\u001b[1A";
/** Results come in bursts, and the first of a burst alone would give a rate that is far too low. */
const SETTLE_MS = 100;
const PLAIN_LINE_MS = 5000;

/** Shows progress on standard error: a bar that redraws on a terminal, and plain lines elsewhere. */
export function progressPrinter(stream: NodeJS.WriteStream = process.stderr): OnProgress {
  let start: { task: string; done: number; at: number } | undefined;
  let wasComplete = false;
  let timer: NodeJS.Timeout | undefined;
  let draw = (): void => {};
  let drawnAt = 0;

  /** The lines of the bar that is on the screen, above the one with the cursor. */
  let linesAbove = 0;

  function redraw(lines: readonly string[], isFinal: boolean): void {
    const erase = stream.isTTY ? CLEAR_LINE + `${LINE_UP}${CLEAR_LINE}`.repeat(linesAbove) : "";
    stream.write(`${erase}${lines.map(printable).join("\n")}${isFinal ? "\n" : ""}`);
    linesAbove = isFinal ? 0 : lines.length - 1;
  }

  function writeLine(text: string): void {
    redraw([text], true);
  }

  function show(count: Count): void {
    const now = performance.now();
    const isComplete = count.done === count.total;
    const isNew = start?.task !== count.task || count.done < start.done || (wasComplete && !isComplete);
    wasComplete = isComplete;
    if (start === undefined || isNew) start = { task: count.task, done: count.done, at: now };
    const [done, seconds] = [count.done - start.done, (now - start.at) / 1000];
    draw = () => {
      clearTimeout(timer);
      [timer, drawnAt] = [undefined, performance.now()];
      const facts = factsOf(count, done, seconds);
      if (!stream.isTTY) return writeLine(`${count.task}: ${facts}`);
      const filled = Math.round((BAR_WIDTH * count.done) / count.total);
      const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${facts}`;
      redraw(wrapped(line, (stream.columns || 80) - 1), isComplete);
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

/** Breaks after commas, since a line that the terminal wrapped could not be erased. */
function wrapped(line: string, width: number): string[] {
  return line.match(new RegExp(`\\S(?:.{0,${width - 1}}$|.{0,${width - 2}},|.{0,${width - 1}})`, "g")) ?? [];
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
