import { present } from "../../support/errors.ts";
import { lowered, raised, underlined } from "../markdown.ts";
import { isWide } from "../prose.ts";
import {
  type Box,
  commonest,
  type Drawing,
  lengthOf,
  middleX,
  overlapX,
  type Span,
  textBox,
  type Word,
  widthOf,
} from "./geometry.ts";
import { UNKNOWN_GLYPH } from "./words.ts";

/** In ems. A wider gap may be a gutter, or part two cells. */
export const WIDEST_SPACE = 0.8;

interface Chain {
  words: Word[];
  /** Its latest word of full size, which sets the baseline. */
  base: Word;
  right: number;
}

/** Joins words by where they stand, since a PDF may draw them in any order. */
export function spansOf(words: readonly Word[], drawing: Drawing): Span[] {
  const chains: Chain[] = [];
  let open: Chain[] = [];
  for (const word of words.toSorted((a, b) => a.left - b.left)) {
    let best: Chain | undefined;
    for (const chain of open) {
      if (!canFollow(chain, word, drawing)) continue;
      if (best === undefined || offsetOf(chain, word) < offsetOf(best, word)) best = chain;
    }
    if (best === undefined) {
      best = { words: [], base: word, right: word.right };
      chains.push(best);
      open = [...open.filter(({ right, base }) => word.left - right < 2 * base.size), best];
    }
    const last = best.words.at(-1);
    // Some programs make bold by printing twice.
    if (last?.text === word.text && word.left - last.left < 0.3 * widthOf(word)) continue;
    best.words.push(word);
    best.right = Math.max(best.right, word.right);
    if (shiftOf(word, best.base) === undefined) best.base = word;
  }
  return chains.map((chain) => spanOf(chain.words, drawing));
}

function offsetOf({ base }: Chain, word: Word): number {
  return Math.abs(word.baseline - base.baseline);
}

function canFollow(chain: Chain, word: Word, { verticals }: Drawing): boolean {
  const size = Math.max(word.size, chain.base.size);
  const smaller = Math.min(word.size, chain.base.size);
  if (offsetOf(chain, word) > Math.min(0.6 * size, 1.1 * smaller)) return false;
  const gap = word.left - chain.right;
  if (gap > WIDEST_SPACE * Math.min(size, 1.5 * smaller)) return false;
  if (
    smaller > 0.9 * size &&
    offsetOf(chain, word) > 0.25 * size &&
    gap > 0.15 * size &&
    word.baseline < chain.base.baseline
  )
    return false;
  const from = middleX(chain.words.at(-1) ?? word);
  return !verticals.some(
    (rule) =>
      rule.left > Math.max(from, chain.right - 3) &&
      rule.right < word.left + 2 &&
      rule.top < word.top + 1 &&
      rule.bottom > word.baseline,
  );
}

function shiftOf(word: Word, base: Word): "raised" | "lowered" | undefined {
  const rise = (base.baseline - word.baseline) / base.size;
  const isSmall = word.size < 0.9 * base.size;
  if (rise > (isSmall ? 0.15 : 0.25) && word.size <= base.size) return "raised";
  return isSmall && rise < -0.08 ? "lowered" : undefined;
}

function spanOf(words: readonly Word[], { horizontals }: Drawing): Span {
  const size = commonest(
    words,
    (word) => word.size,
    (word) => word.text.length * word.size ** 4,
  );
  const fullSized = words.filter((word) => word.size === size);
  // Of two baselines at one size, the higher is raised text.
  let base = present(
    fullSized.find((word) =>
      fullSized.every((other) => other === word || shiftOf(word, other) === undefined),
    ) ?? words[0],
  );
  const { baseline } = base;
  const tracking = trackingOf(words);
  const pieces: { text: string; shift: ReturnType<typeof shiftOf> }[] = [];
  for (const [index, word] of words.entries()) {
    const isMarker = index === 0 && isBullet(word, words[1]);
    const shift = isMarker ? undefined : shiftOf(word, base);
    if (shift === undefined && word.size >= 0.9 * base.size && word.size <= 1.5 * base.size) base = word;
    const previous = words[index - 1];
    const space = previous !== undefined && isSpaced(previous, word, tracking) ? " " : "";
    const text = space + (isMarker ? "•" : withUnderlinedSigns(word, horizontals));
    const last = pieces.at(-1);
    if (last !== undefined && last.shift === shift) last.text += text;
    else pieces.push({ text, shift });
  }
  const lettered = words.filter((word) => /\p{L}/u.test(word.text) && word.size >= 0.75 * base.size);
  const font = commonest(lettered, (word) => word.font, lengthOf) ?? base.font;
  const box = textBox(
    present(words[0]).left,
    words.reduce((right, word) => Math.max(right, word.right), -Infinity),
    baseline,
    present(size),
  );
  return {
    ...box,
    text: pieces
      .map(({ text, shift }) =>
        shift === "raised" ? raised(text) : shift === "lowered" ? lowered(text) : text,
      )
      .join("")
      // A fraction, as in 1¹⁄₂.
      .replace(/(?<=[¹²³⁴-⁹]⁄)\d+/g, lowered),
    baseline,
    size: present(size),
    font,
    isBold: lettered.length > 0 ? lettered.every((word) => word.isBold) : base.isBold,
    isUniform: lettered.every((word) => word.font === font),
  };
}

/** A glyph that starts a line, well before a word, and that the PDF does not name or calls a tiny "ï". */
function isBullet(first: Word, second: Word | undefined): boolean {
  if (second === undefined || !/^\p{L}/u.test(second.text)) return false;
  if (first.text === UNKNOWN_GLYPH) return second.left - first.left > 1.15 * second.size;
  return (
    /^[À-ÖØ-öø-ÿ]$/.test(first.text) && first.size < 0.75 * second.size && gapBetween(first, second) > 0.3
  );
}

function gapBetween(previous: Word, word: Word): number {
  return (word.left - previous.right) / Math.max(word.size, previous.size);
}

/** The gap between the letters of a spaced-out title, which PDFium takes for spaces. */
function trackingOf(words: readonly Word[]): number | undefined {
  const gaps = words
    .slice(1)
    .flatMap((word, index) =>
      /^[B-HJ-Z]$/.test(present(words[index]).text) && /^[A-Z]+$/.test(word.text)
        ? [gapBetween(present(words[index]), word)]
        : [],
    )
    .sort((a, b) => a - b);
  const isTitle =
    gaps.length >= words.length / 6 && !words.some(({ text }) => /[a-z\p{Script=Han}]/u.test(text));
  return isTitle && (gaps.length >= 2 || words.some(({ size }) => size !== words[0]?.size))
    ? gaps[gaps.length >> 1]
    : undefined;
}

function isSpaced(previous: Word, word: Word, tracking: number | undefined): boolean {
  const gap = gapBetween(previous, word);
  if (tracking !== undefined) return gap > tracking + 0.15;
  // Justified Chinese is spread out, but has no spaces.
  const [before, after] = [isWide(previous.text.slice(-1)), isWide(word.text.charAt(0))];
  if (before && after) return word.hasSpaceBefore && gap > 0.4;
  return gap > (word.hasSpaceBefore ? -0.1 : 0.2);
}

function withUnderlinedSigns(word: Word, rules: readonly Box[]): string {
  if (word.text.length > 1 && !/^[<>＜＞+]/.test(word.text)) return word.text;
  const isUnderlined = rules.some(
    (rule) =>
      Math.abs(rule.top - word.baseline - 0.1 * word.size) < 0.2 * word.size &&
      Math.abs(rule.left - word.left) < 0.3 * word.size &&
      widthOf(rule) < 1.3 * word.size &&
      overlapX(rule, word) > 0,
  );
  return isUnderlined ? underlined(word.text.charAt(0)) + word.text.slice(1) : word.text;
}
