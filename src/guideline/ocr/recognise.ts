import { mean, sum } from "../../support/collections.ts";
import { findLines } from "./find-lines.ts";
import type { Image, Strip } from "./image.ts";
import { readLine } from "./read-line.ts";

export interface Line extends Strip {
  text: string;
}

const LEAST_CONFIDENCE = { line: 0.6, page: 0.8 };
const TRIAL_LINES = 3;

/** The wanted lines of text in an area, placed as if the page had been scanned straight. Gives nothing if
 *  there is text but it cannot be read this way up. */
export async function recognise(
  image: Image,
  area: Strip,
  isWanted: (strip: Strip) => boolean,
): Promise<Line[] | undefined> {
  const found = (await findLines(image, area)).filter(isWanted);
  const isUpright = ({ width, height }: Strip) => height < 1.8 * width;
  const lengthOf = (strips: Strip[]) => sum(strips.map(({ width, height }) => Math.max(width, height)));
  const strips = found.filter(isUpright).sort((a, b) => b.width - a.width);
  if (lengthOf(strips) < lengthOf(found) / 2) return undefined;

  const lines: (Line & { confidence: number })[] = [];
  for (const strip of strips) {
    lines.push({ ...strip, ...(await readLine(image, strip)) });
    const isTrialOver = lines.length === Math.min(TRIAL_LINES, strips.length);
    if (isTrialOver && mean(lines.map(({ confidence }) => confidence)) < LEAST_CONFIDENCE.page)
      return undefined;
    // Lets an interrupt through.
    await new Promise(setImmediate);
  }
  const slopes = strips
    .slice(0, 9)
    .map(({ slope }) => slope)
    .sort((a, b) => a - b);
  const tilt = slopes[slopes.length >> 1] ?? 0;
  return lines
    .filter(({ text, confidence }) => text !== "" && confidence >= LEAST_CONFIDENCE.line)
    .map((line) => ({ ...line, x: line.x + tilt * (line.y - area.y), y: line.y - tilt * (line.x - area.x) }));
}
