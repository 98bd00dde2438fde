import { type Image, type Strip, sample } from "./image.ts";
import { ocrModels } from "./models.ts";

/** The detector needs less detail than the reader, and sides that are multiples of 32. */
const SHRINK = 0.55;
const THRESHOLD = 0.3;
/** The detector marks only a line's core. This sets how far that is grown. */
const GROWTH = 1.6;

/** The lines of text in an area of an image. */
export async function findLines(image: Image, area: Strip): Promise<Strip[]> {
  const sideOf = (length: number) => 32 * Math.max(1, Math.round((length * SHRINK) / 32));
  const [width, height] = [sideOf(area.width), sideOf(area.height)];
  const values = sample(image, area, width, height);
  if (values.every((value) => Math.abs(value - (values[0] ?? 0)) < 0.1)) return [];
  const map = await (await ocrModels()).detect(values, width, height);

  const inImage = (index: number): Point => ({
    x: area.x + (((index % width) + 0.5) / width - 0.5) * area.width,
    y: area.y + ((Math.floor(index / width) + 0.5) / height - 0.5) * area.height,
  });
  let lines: { points: Point[]; strip: Strip }[] = [];
  for (let index = 0; index < map.length; index++) {
    if ((map[index] ?? 0) <= THRESHOLD) continue;
    const patch = takePatch(map, index, width);
    if (patch.length < 12) continue;
    const strip = stripAround(patch.map(inImage), area.width / width);
    const parts = lines.filter((line) => overlap(line.strip, strip));
    const points = [...patch.map(inImage), ...parts.flatMap((part) => part.points)];
    lines = [
      ...lines.filter((line) => !parts.includes(line)),
      { points, strip: stripAround(points, area.width / width) },
    ];
  }
  return lines.map(({ strip }) => strip);
}

/** Two pieces of one line that share a letter. Read apart, each would make something of it. */
function overlap(a: Strip, b: Strip): boolean {
  const height = Math.min(a.height, b.height);
  return Math.abs(a.y - b.y) < 0.3 * height && Math.abs(a.x - b.x) < (a.width + b.width) / 2 - 0.2 * height;
}

/** The connected pixels above the threshold, which are cleared from the map. */
function takePatch(map: Float32Array, start: number, width: number): number[] {
  const patch = [start];
  map[start] = 0;
  for (const index of patch) {
    for (const next of [
      index - width,
      index + width,
      index % width ? index - 1 : -1,
      (index + 1) % width ? index + 1 : -1,
    ]) {
      if ((map[next] ?? 0) <= THRESHOLD) continue;
      map[next] = 0;
      patch.push(next);
    }
  }
  return patch;
}

interface Point {
  x: number;
  y: number;
}

function stripAround(points: readonly Point[], pixel: number): Strip {
  const meanOf = (read: (point: Point) => number) =>
    points.reduce((total, point) => total + read(point), 0) / points.length;
  const [x, y] = [meanOf((point) => point.x), meanOf((point) => point.y)];
  const [across, down] = [meanOf((point) => (point.x - x) ** 2), meanOf((point) => (point.y - y) ** 2)];
  // Only a long line shows its tilt.
  const slope = across > 25 * down ? meanOf((point) => (point.x - x) * (point.y - y)) / across : 0;
  const [left, right] = rangeOf(points.map((point) => point.x - x));
  const [top, bottom] = rangeOf(points.map((point) => point.y - y - slope * (point.x - x)));
  const [width, height] = [right - left + pixel, bottom - top + pixel];
  const margin = (GROWTH * width * height) / (width + height);
  const shift = (left + right) / 2;
  return {
    x: x + shift,
    y: y + (top + bottom) / 2 + slope * shift,
    width: width + margin,
    height: height + margin,
    slope,
  };
}

function rangeOf(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}
