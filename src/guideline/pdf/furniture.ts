import { getOrSet } from "../../support/collections.ts";
import { endsSentence } from "../prose.ts";
import { type Box, bandsOf, boxAround, heightOf, type Span } from "./geometry.ts";

interface Sheet {
  size: Box;
  spans: Span[];
  isOcr: boolean;
}

interface Candidate {
  span: Span;
  page: number;
  /** From the top of the page, or, if negative, from its bottom. */
  place: number;
}

/** The share of a page's height, at each end, where heads and footers can stand. */
const MARGIN = 0.16;
const MOST_LINES = 4;
const PAGE_NUMBER =
  /^[-–—·\s]*(?:page |第 ?)?(\d{1,4}|[ivxlc]{1,7}|[ⅠⅡⅢⅣⅤ])(?: ?(?:of|\/) ?\d+| ?页)?[-–—·\s]*$/i;

/** Running heads, footers and page numbers: text that stands apart at a page's edge, and comes back in the
 *  same place. Its numbers must stay the same or count with the pages, so a dose is never taken for one. */
export function furnitureOf(sheets: readonly Sheet[]): Set<Span> {
  const candidates = sheets.flatMap(candidatesOf);
  const alike = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    for (const key of keysOf(candidate)) getOrSet(alike, key, () => []).push(candidate);
  }
  const needed = sheets.length <= 4 ? 2 : 3;
  const repeated = new Set<Candidate>();
  for (const group of alike.values()) {
    for (const candidate of group) {
      const pages = new Set<number>();
      const isRepeated = group.some(
        (other) => isLevel(candidate, other, 1) && pages.add(other.page).size >= needed,
      );
      // A sentence is advice that happens to recur, unless it is on most pages.
      const isAdvice = endsSentence(candidate.span.text) && group.length <= sheets.length / 2;
      if (isRepeated && !isAdvice) repeated.add(candidate);
    }
  }

  // A short chapter's head is not repeated, but has the place and the style of the others.
  const slotOf = ({ span, place }: Candidate) => `${Math.round(place)} ${span.size} ${span.font}`;
  const slots = new Map<string, number>();
  for (const candidate of candidates) {
    slots.set(slotOf(candidate), (slots.get(slotOf(candidate)) ?? 0) + (repeated.has(candidate) ? 1 : -1));
  }
  const numbered = [...repeated].filter(({ span }) => PAGE_NUMBER.test(span.text));
  const isPageNumber = (candidate: Candidate) => {
    const number = PAGE_NUMBER.exec(candidate.span.text)?.[1];
    if (number === undefined) return false;
    // OCR misses most lone digits, so those that it finds have no run to belong to.
    const lag = candidate.page + 1 - Number(number);
    return (
      (candidate.place < 0 && (sheets[candidate.page]?.isOcr ? lag >= 0 : lag === 0)) ||
      numbered.some((other) => isLevel(candidate, other, 1.5))
    );
  };
  const isInSlot = (candidate: Candidate) =>
    (slots.get(slotOf(candidate)) ?? 0) >= 3 && !endsSentence(candidate.span.text);
  return new Set(
    candidates
      .filter((each) => repeated.has(each) || isInSlot(each) || isPageNumber(each))
      .map(({ span }) => span),
  );
}

function isLevel(a: Candidate, b: Candidate, ems: number): boolean {
  return Math.abs(a.place - b.place) < ems * a.span.size;
}

function keysOf({ span, page }: Candidate): string[] {
  const text = span.text.replace(/\s/g, "");
  const counting = [...text.matchAll(/\d+/g)].map(
    ({ 0: digits, index }) =>
      `${text.slice(0, index)}<${Number(digits) - page}>${text.slice(index + digits.length)}`,
  );
  // "Step 1" and "Step 2" may head two pages in a row, and are no running head.
  const isTitle = /^(?!page|第\d+页)\p{L}+\d+$/iu.test(text) && text.length < 20;
  if (PAGE_NUMBER.test(span.text) && counting.length > 0) return counting;
  return isTitle ? [text] : [text, ...counting];
}

function candidatesOf({ size, spans }: Sheet, page: number): Candidate[] {
  const bands = bandsOf(spans);
  const height = heightOf(size);
  const heads = outermost(bands, (box) => box.bottom < MARGIN * height);
  const feet = outermost(bands.toReversed(), (box) => box.top > (1 - MARGIN) * height);
  return [
    ...heads.map((span) => ({ span, page, place: span.baseline })),
    ...feet.map((span) => ({ span, page, place: span.baseline - height })),
  ];
}

/** The spans of the first few bands that are in the margin and have clear space after them. */
function outermost(bands: readonly Span[][], isInMargin: (box: Box) => boolean): Span[] {
  let count = 0;
  for (const [index, band] of bands.slice(0, MOST_LINES).entries()) {
    const box = boxAround(band);
    if (!isInMargin(box)) break;
    const next = bands[index + 1] && boxAround(bands[index + 1] ?? []);
    const gap = next === undefined ? Infinity : Math.max(next.top - box.bottom, box.top - next.bottom);
    const isNumber = index === 0 && band.length === 1 && PAGE_NUMBER.test(band[0]?.text ?? "");
    if (isNumber || gap > 1.5 * (band[0]?.size ?? 0)) count = index + 1;
  }
  return bands.slice(0, count).flat();
}
