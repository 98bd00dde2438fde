import { LIMITS } from "../support/limits.ts";
import { oneLine } from "./prompt.ts";

const NUMBERED =
  /^(?:(?:step|步骤) ?\d{1,3} ?[.:：、)]?|第[\d一二三四五六七八九十]{1,3}步[：:、，]?|[(（][\d０-９]{1,3}[)）]|[\d０-９]{1,3}(?:[.．](?!\d)|[)）、])|[①-⑳])/i;
const BULLET = /^[-*•·–] /;
const ARROW = /->|→|=>|⇒/;

/** The steps in the text under a flow's heading. Without a heading, only a numbered list counts. */
export function stepsIn(section: string, { hasHeading }: { hasHeading: boolean }): string[] {
  const written = section.split("\n").filter((line) => /[\p{L}\p{N}]/u.test(line));
  const lines = written.length === 1 ? splitInline(written[0] ?? "", hasHeading) : written;
  const marker = [NUMBERED, ...(hasHeading ? [BULLET] : [])].find((one) =>
    lines.some((line) => one.test(line.trimStart())),
  );
  const steps = marker ? listItems(lines, marker) : hasHeading ? lines : [];
  return steps.map(oneLine).filter((step) => /[\p{L}\p{N}]/u.test(step));
}

/** A flow past the limit counts as none: it gets the worst scores, and no judge spends hours on it. */
export function boundedSteps(steps: string[]): string[] {
  return steps.length > LIMITS.stepsInAReply ? [] : steps;
}

/** An item's indented lines and sub-items belong to it. Prose around the list does not. */
function listItems(lines: readonly string[], marker: RegExp): string[] {
  const items: string[][] = [];
  let margin: number | undefined;
  let isOpen = false;
  for (const line of lines) {
    const text = line.trimStart();
    const indent = line.length - text.length;
    if (marker.test(text) && indent <= (margin ?? indent) + 1) {
      margin ??= indent;
      items.push([text.replace(marker, "")]);
      isOpen = true;
    } else {
      const isAwaited = /(?:^|[:：?？])$/.test(items.at(-1)?.at(-1)?.trim() ?? "");
      isOpen &&= indent > (margin ?? 0) || BULLET.test(text) || isAwaited;
      if (isOpen) items.at(-1)?.push(text.replace(BULLET, "").replace(NUMBERED, ""));
    }
  }
  return items.map((parts) => parts.join(" "));
}

/** A flow on one line: "1. … 2. …", or steps joined by arrows. Only the next number in turn starts a step. */
function splitInline(line: string, hasHeading: boolean): string[] {
  const text = line.trim();
  if (!NUMBERED.test(text)) return hasHeading ? text.split(ARROW) : [text];
  const starts = [0];
  for (const { 1: number, index } of text.matchAll(
    /(?<=[\s;；。])(\d{1,3})(?:[.)] |[、）]|\.(?=\p{Script=Han}))/gu,
  )) {
    if (Number(number) === starts.length + 1) starts.push(index);
  }
  return starts.map((start, place) => text.slice(start, starts[place + 1]));
}
