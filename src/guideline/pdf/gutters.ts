import { sum, unique } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { isSpan, type Piece } from "./blocks.ts";
import { boxAround, heightOf } from "./geometry.ts";
import { WIDEST_SPACE } from "./spans.ts";

/** A strip of white that runs down through the bands from `first` to `last`, with text on both sides. */
export interface Gutter {
  x: number;
  first: number;
  last: number;
}

/** The gutter that parts the most text. `em` is the size of that text. */
export function mainGutterOf(bands: readonly Piece[][], em: number): Gutter | undefined {
  const starts = unique(bands.flat().map(({ left }) => Math.floor(left)));
  let best: (Gutter & { score: number }) | undefined;
  for (const start of starts) {
    const [from, x] = [start - WIDEST_SPACE * em + 1, start - 0.1];
    let [first, before, after] = [0, 0, 0];
    for (let index = 0; index <= bands.length; index++) {
      const band = bands[index];
      if (band !== undefined && !band.some(({ left, right }) => left < x && right > from)) {
        for (const piece of band) {
          const weight = (piece.right - piece.left) * (isSpan(piece) ? 1 : heightOf(piece) / em / 2);
          if (piece.left < x) before += weight;
          else after += weight;
        }
        continue;
      }
      const gutter = { x, first, last: index - 1, score: Math.min(before, after) };
      if (gutter.score > (best?.score ?? 0) && isReal(bands, gutter, em)) best = gutter;
      [first, before, after] = [index + 1, 0, 0];
    }
  }
  return best && trimmed(bands, best, em);
}

export function sidesOf<T extends Piece>(pieces: readonly T[], x: number): [T[], T[]] {
  return [pieces.filter(({ left }) => left < x), pieces.filter(({ left }) => left >= x)];
}

/** Spaces in a few justified lines can line up by chance, and a centred title is not beside what is under it. */
function isReal(bands: readonly Piece[][], { x, first, last }: Gutter, em: number): boolean {
  const pieces = bands.slice(first, last + 1).flat();
  const [before, after] = sidesOf(pieces, x).map(boxAround);
  if (before === undefined || after === undefined) return false;
  if (Math.min(before.bottom, after.bottom) <= Math.max(before.top, after.top)) return false;
  if (!pieces.every(isSpan)) return true;
  const lines = Math.max(heightOf(before), heightOf(after)) / em;
  const shared = sum(
    bands.slice(first, last + 1).map((band) => Number(sidesOf(band, x).every((side) => side.length > 0))),
  );
  return (
    lines > 1.5 &&
    (after.left - before.right > 1.5 * em ||
      shared >= 3 ||
      Math.min(heightOf(before), heightOf(after)) > 4 * em)
  );
}

/** Leaves out a caption or a note that happens to fit under one column, or a date that stands over one. */
function trimmed(bands: readonly Piece[][], { x, first, last }: Gutter, em: number): Gutter {
  const boxOf = (index: number) => boxAround(present(bands[index]));
  const isOneSided = (from: number, to: number) =>
    sidesOf(bands.slice(from, to + 1).flat(), x).some((side) => side.length === 0);
  for (let cut = Math.max(first + 1, last - 2); cut <= last; cut++) {
    if (
      isOneSided(cut, last) &&
      !isOneSided(first, cut - 1) &&
      boxOf(cut).top - boxOf(cut - 1).bottom > 1.6 * em
    )
      last = cut - 1;
  }
  for (let cut = Math.min(last, first + 3); cut > first; cut--) {
    if (
      isOneSided(first, cut - 1) &&
      !isOneSided(cut, last) &&
      boxOf(cut).top - boxOf(cut - 1).bottom > 1.6 * em
    )
      first = cut;
  }
  return { x, first, last };
}
