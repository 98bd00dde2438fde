import { sum } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import {
  endsSentence,
  hasLeader,
  isWide,
  numberedHeadingDepth,
  startsInLowerCase,
  startsWithBullet,
  startsWithNumbering,
} from "../prose.ts";
import type { Paragraph, Setting } from "./blocks.ts";
import {
  type Box,
  boxAround,
  commonest,
  lengthOf,
  middleX,
  overlapX,
  type Span,
  widthOf,
} from "./geometry.ts";

/** Spans that share a baseline become one line. */
export function linesOf(spans: readonly Span[]): Span[] {
  const rows: Span[][] = [];
  for (const span of spans.toSorted((a, b) => a.baseline - b.baseline)) {
    const first = rows.at(-1)?.[0];
    if (first === undefined || span.baseline - first.baseline > 0.5 * Math.max(span.size, first.size))
      rows.push([]);
    rows.at(-1)?.push(span);
  }
  return rows.map(joined);
}

export function joined(spans: readonly Span[]): Span {
  const main = present(commonest(spans, (span) => span, lengthOf));
  if (spans.length === 1) return main;
  const { left, right } = boxAround(spans);
  const lettered = spans.filter(({ text }) => /\p{L}/u.test(text));
  return {
    ...main,
    left,
    right,
    text: spans
      .toSorted((a, b) => a.left - b.left)
      .map(({ text }) => text)
      .join(" "),
    isBold: main.isBold && lettered.every(({ isBold }) => isBold),
    isUniform: lettered.every(({ isUniform, font }) => isUniform && font === main.font),
  };
}

/** The paragraphs of spans that stand one under another in `column`. */
export function paragraphsOf(spans: readonly Span[], column: Box, setting: Setting): Paragraph[] {
  const lines = linesOf(spans);
  const groups: Span[][] = [];
  for (const [index, line] of lines.entries()) {
    const group = groups.at(-1);
    if (group !== undefined && goesOn(group, line, edgeNear(lines, index, column), setting)) group.push(line);
    else groups.push([line]);
  }
  return groups.map((group, index) => {
    const [first, last] = [present(group[0]), present(group.at(-1))];
    const font = present(commonest(group, (line) => line.font, lengthOf));
    return {
      kind: "paragraph",
      text: group.map(({ text }) => text).reduce(setting.unwrap),
      size: present(commonest(group, (line) => line.size, lengthOf)),
      font,
      isBold: group.every(({ isBold }) => isBold),
      isUniform: group.every((line) => line.isUniform && line.font === font),
      lineCount: group.length,
      indent: (first.left - column.left) / first.size,
      startsIndented: first.left - (group[1]?.left ?? column.left) > 0.6 * first.size,
      endsFull:
        column.right - last.right < (isWide(last.text) ? 1.5 : 5) * last.size &&
        sum(lines.map(lengthOf)) > 2 * last.text.length,
      opensRun: index === 0,
      closesRun: index === groups.length - 1,
      isBoxed: false,
    };
  });
}

/** Where lines wrap. Beside a box, that is short of the column's edge: several lines then stop together. */
function edgeNear(lines: readonly Span[], index: number, column: Box): Box {
  const nearby = lines.slice(Math.max(0, index - 4), index + 2);
  const { right } = boxAround(nearby);
  const reaching = nearby.filter((line) => right - line.right < (isWide(line.text) ? 1 : 4) * line.size);
  return reaching.length >= 3 && right - column.left > 0.5 * widthOf(column) ? { ...column, right } : column;
}

export function isSameSize(a: { size: number }, b: { size: number }): boolean {
  return Math.abs(a.size - b.size) <= 0.07 * a.size;
}

function goesOn(
  paragraph: readonly Span[],
  line: Span,
  { left, right: edge }: Box,
  { leadingAt, horizontals }: Setting,
): boolean {
  const above = present(paragraph.at(-1));
  const step = line.baseline - above.baseline;
  const isOpen = !endsSentence(above.text);
  const isMidSentence = isOpen && (startsInLowerCase(line.text) || /\p{L}-$/u.test(above.text));
  // Titles are often spaced out.
  if (
    above.isBold &&
    line.isBold &&
    isOpen &&
    above.size === line.size &&
    above.size > 13 &&
    step < 2.2 * line.size &&
    !startsWithNumbering(line.text)
  )
    return true;
  const ownLeading =
    paragraph.length > 1
      ? above.baseline - present(paragraph.at(-2)).baseline
      : leadingAt(Math.max(line.size, above.size));
  if (step > (isMidSentence ? 1.45 : 1.18) * ownLeading || overlapX(above, line) < -2 * line.size)
    return false;
  if (startsWithBullet(line.text) || hasLeader(above.text)) return false;
  const isRuledOff = horizontals.some(
    (rule) =>
      rule.top > above.baseline + 0.2 * above.size &&
      rule.bottom < line.top &&
      overlapX(rule, line) > 0.9 * widthOf(line),
  );
  if (isRuledOff) return false;
  if (isMidSentence && Math.abs(above.size - line.size) < 0.35 * line.size) return true;
  // A line that opens with a title in another font has no one size.
  if (!isSameSize(above, line) && (above.isUniform || !isOpen)) return false;

  const hasRoom = edge - above.right > firstWordWidth(line) + line.size;
  const isCentred =
    Math.abs(middleX(above) - middleX(line)) < 0.3 * line.size &&
    Math.abs(above.left - line.left) > 0.3 * line.size;
  if (above.isBold !== line.isBold && above.isUniform && line.isUniform) return false;
  if (startsWithNumbering(line.text) && (!isOpen || hasRoom || line.left < above.left - 0.5 * line.size))
    return false;
  if (numberedHeadingDepth(line.text) !== undefined) return false;
  if (isOpen && (isCentred || (above.isBold && line.isBold && !isWide(line.text)))) return true;
  // Ragged text may stop well short of the edge, but a paragraph does not end without a stop.
  const isRagged =
    isOpen &&
    paragraph.length > 2 &&
    !isWide(line.text) &&
    widthOf(above) > 0.7 * widthOf(boxAround(paragraph));
  if (hasRoom && !isRagged) return false;
  // Chinese paragraphs are indented, and those of one line look alike.
  if (!isOpen && isWide(line.text) && paragraph.length === 1 && line.left - left > 1.5 * line.size)
    return false;
  const isHanging =
    paragraph.length === 1 && (startsWithBullet(above.text) || startsWithNumbering(above.text));
  const shift = (line.left - above.left) / line.size;
  if (shift > 0.6) return isOpen || (isHanging && !isWide(line.text));
  return isOpen || shift > -0.6 || paragraph.length === 1;
}

function firstWordWidth({ text, size, left, right }: Span): number {
  const word = /^[^\s\p{Script=Han}]*/u.exec(text)?.[0] ?? "";
  // A Chinese line may end early to keep a mark from starting the next.
  return isWide(text) ? size * (1 + 0.5 * word.length) : (1.2 * (right - left) * word.length) / text.length;
}

/** A cell's text, with a line break between its paragraphs. */
export function cellText(spans: readonly Span[], cell: Box, setting: Setting): string {
  return paragraphsOf(spans, cell, setting)
    .map(({ text }) => text)
    .join("\n");
}
