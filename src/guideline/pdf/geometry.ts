/** In points, from the top left corner of the page as it is read. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A word, or a part of one, in a single style. */
export interface Word extends Box {
  text: string;
  baseline: number;
  size: number;
  font: string;
  isBold: boolean;
  hasSpaceBefore: boolean;
}

/** Words side by side with no wide gap: a line of a column, or of a cell. Its style is that of most of it. */
export interface Span extends Omit<Word, "hasSpaceBefore"> {
  /** Whether the whole span has that font, as a heading does. */
  isUniform: boolean;
}

export interface Drawing {
  horizontals: Box[];
  verticals: Box[];
  /** Filled or outlined shapes that are large enough to hold text. */
  shapes: Box[];
}

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const middleX = (box: Box): number => (box.left + box.right) / 2;
export const middleY = (box: Box): number => (box.top + box.bottom) / 2;

/** Negative where there is a gap. */
export const overlapX = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export function holdsMiddleOf(outer: Box, inner: Box): boolean {
  const [x, y] = [middleX(inner), middleY(inner)];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function grown({ left, top, right, bottom }: Box, x: number, y = x): Box {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

export function clipped(box: Box, to: Box): Box {
  const [left, top] = [Math.max(box.left, to.left), Math.max(box.top, to.top)];
  return {
    left,
    top,
    right: left + Math.max(0, overlapX(box, to)),
    bottom: top + Math.max(0, overlapY(box, to)),
  };
}

export function boxAround(boxes: readonly Box[]): Box {
  const around = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { left, top, right, bottom } of boxes) {
    around.left = Math.min(around.left, left);
    around.top = Math.min(around.top, top);
    around.right = Math.max(around.right, right);
    around.bottom = Math.max(around.bottom, bottom);
  }
  return around;
}

/** The box that text takes up, without its descenders, so that tight lines do not touch. */
export function textBox(left: number, right: number, baseline: number, size: number): Box {
  return { left, right, top: baseline - 0.7 * size, bottom: baseline + 0.1 * size };
}

/** Groups boxes into horizontal bands with clear space between them, top to bottom. */
export function bandsOf<T extends Box>(boxes: readonly T[]): T[][] {
  const bands: T[][] = [];
  let bottom = -Infinity;
  for (const box of boxes.toSorted((a, b) => a.top - b.top)) {
    if (box.top >= bottom) bands.push([]);
    bands.at(-1)?.push(box);
    bottom = Math.max(bottom, box.bottom);
  }
  return bands;
}

/** The value that has the most weight. */
export function commonest<T, Value>(
  items: Iterable<T>,
  read: (item: T) => Value,
  weigh: (item: T) => number = () => 1,
): Value | undefined {
  const weights = new Map<Value, number>();
  let best: { value: Value; weight: number } | undefined;
  for (const item of items) {
    const value = read(item);
    const weight = (weights.get(value) ?? 0) + weigh(item);
    weights.set(value, weight);
    if (best === undefined || weight > best.weight) best = { value, weight };
  }
  return best?.value;
}

export function shareOf<T>(items: readonly T[], passes: (item: T, index: number) => boolean): number {
  return items.length === 0 ? 0 : items.filter(passes).length / items.length;
}

export const lengthOf = ({ text }: { text: string }): number => text.length;

/** What is on one page, before anything is known of its order. */
export interface Sheet extends Drawing {
  size: Box;
  spans: Span[];
  /** Text that runs in other directions than most of the page, one list for each. */
  sideways: Span[][];
  isOcr: boolean;
}

export const NO_DRAWING: Drawing = { horizontals: [], verticals: [], shapes: [] };
export const BLANK_SHEET: Sheet = {
  ...NO_DRAWING,
  size: { left: 0, top: 0, right: 0, bottom: 0 },
  spans: [],
  sideways: [],
  isOcr: false,
};
