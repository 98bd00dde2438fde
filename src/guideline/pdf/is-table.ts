/** Tells a table with no rules between its columns from columns of text, by how the lines behave. */
import { present } from "../../support/errors.ts";
import { endsSentence, hasLeader, isWide, startsInLowerCase } from "../prose.ts";
import { bandsOf, boxAround, type Drawing, type Span, shareOf, widthOf } from "./geometry.ts";
import { sidesOf } from "./gutters.ts";
import { linesOf } from "./paragraphs.ts";

interface Side {
  lines: Span[];
  width: number;
  /** The share of its lines that plainly carry on from the line above. */
  flow: number;
  /** Whether it has columns of its own. */
  isDivided: boolean;
  isBold: boolean;
}

/** Whether the text on the two sides of a gutter is read across, and not one side after the other. */
export function isTable(spans: readonly Span[], x: number, drawing: Drawing): boolean {
  const sides = sidesOf(spans, x).map(sideOf);
  const [before, after] = [present(sides[0]), present(sides[1])];
  if (sides.some(({ lines }) => lines.length < 2)) return false;
  if (shareOf(before.lines, ({ text }) => hasLeader(text)) > 0.3) return false;

  // Columns of text are equally wide. A table's seldom are.
  const isEven = Math.min(before.width, after.width) > 0.7 * Math.max(before.width, after.width);
  const ruledRows = rulesAbove(bandsOf(spans), x, drawing).filter(Boolean).length;
  if (ruledRows >= 2 && !(isEven && before.lines.length > 12 * ruledRows)) return true;
  if (!isEven && before.isBold && !after.isBold && before.width < after.width) return true;

  const isDivided = before.isDivided || after.isDivided;
  const isText = (side: Side) => !side.isDivided && side.flow >= 0.5 && side.lines.length > 8;
  if (isDivided ? sides.some(isText) : sides.every(({ flow }) => flow >= (isEven ? 0.25 : 0.6))) return false;
  // Two long lists side by side keep in step for a while, but leave their blank lines in different places.
  const [fewer, more] = before.lines.length < after.lines.length ? [before, after] : [after, before];
  if (
    isEven &&
    fewer.lines.length >= 15 &&
    before.isDivided === after.isDivided &&
    alignedShare(more, fewer) < 0.9
  )
    return false;
  return (
    alignedShare(fewer, more) >= 0.75 && (isDivided || !isEven || sides.every(({ flow }) => flow < 0.25))
  );
}

function sideOf(spans: readonly Span[]): Side {
  const lines = linesOf(spans);
  const box = boxAround(spans);
  const flow = shareOf(lines.slice(1), (line, index) => {
    const above = present(lines[index]);
    if (endsSentence(above.text)) return false;
    if (isWide(above.text)) {
      return (
        /[，、,]$/.test(above.text) || (above.text.length >= 12 && box.right - above.right < 1.5 * above.size)
      );
    }
    return startsInLowerCase(line.text) && (/\s\S+\s|[,-]$/.test(above.text) || endsSentence(line.text));
  });
  return {
    lines,
    width: widthOf(box),
    flow,
    isDivided: spans.length > 1.6 * lines.length,
    isBold: shareOf(lines, ({ isBold }) => isBold) > 0.7,
  };
}

/** The share of a side's lines that have a line beside them. */
function alignedShare(side: Side, other: Side): number {
  return shareOf(side.lines, ({ baseline, size }) =>
    other.lines.some((line) => Math.abs(line.baseline - baseline) < 0.3 * size),
  );
}

/** For each band, whether a rule or the edge of some shading crosses the gutter just above it. */
export function rulesAbove(bands: readonly Span[][], x: number, { horizontals, shapes }: Drawing): boolean[] {
  const edges = [...horizontals, ...shapes]
    .filter(({ left, right }) => left < x + 1 && right > x + 2)
    .filter(({ left, top, bottom }) => left < x - 2 || bottom - top > 3)
    .flatMap(({ top, bottom }) => [top, bottom]);
  const boxes = bands.map(boxAround);
  return boxes.map(({ top }, index) =>
    edges.some((y) => y <= top + 1 && y >= (boxes[index - 1]?.bottom ?? Infinity) - 1),
  );
}
