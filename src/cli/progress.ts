import type { OnProgress, Progress } from "../support/progress.ts";
import { duration } from "./output.ts";
import { printable } from "./printable.ts";

type Count = Extract<Progress, { kind: "count" }>;

const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\u001b[2K";

/** Shows progress on standard error: a bar that redraws on a terminal, and plain lines elsewhere. */
export function progressPrinter(stream: NodeJS.WriteStream = process.stderr): OnProgress {
  const intervalMs = stream.isTTY ? 100 : 5000;
  let start: { task: string; done: number; at: number } | undefined;
  let shownAt = 0;

  function show(count: Count): void {
    const now = performance.now();
    const isNew = start?.task !== count.task || count.done < start.done;
    if (start === undefined || isNew) start = { task: count.task, done: count.done, at: now };
    const isComplete = count.done === count.total;
    if (!isNew && !isComplete && now - shownAt < intervalMs) return;
    shownAt = now;

    const seconds = (now - start.at) / 1000;
    const rate = (count.done - start.done) / seconds;
    const time = isComplete
      ? `in ${duration(seconds)}`
      : `${duration((count.total - count.done) / rate)} left`;
    const facts = [
      `${count.done}/${count.total}`,
      ...(rate > 0 ? [`${rate.toFixed(1)}/s`, time] : []),
      count.detail ?? [],
    ]
      .flat()
      .join(", ");
    if (!stream.isTTY) return void stream.write(printable(`${count.task}: ${facts}\n`));
    const filled = Math.round((BAR_WIDTH * count.done) / count.total);
    if (isNew) stream.write(`${CLEAR_LINE}${printable(count.task)}\n`);
    const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${facts}`;
    stream.write(
      `${CLEAR_LINE}${printable(line).slice(0, (stream.columns || 80) - 1)}${isComplete ? "\n" : ""}`,
    );
  }

  return (progress) => {
    if (progress.kind === "count") show(progress);
    else if (progress.kind === "output") stream.write(progress.text);
    else
      stream.write(
        `${stream.isTTY ? CLEAR_LINE : ""}${progress.kind === "warning" ? "Warning: " : ""}${printable(progress.message)}\n`,
      );
  };
}
