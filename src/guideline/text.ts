import { unique } from "../support/collections.ts";
import { raised } from "./markdown.ts";
import {
  endsSentence,
  hasLeader,
  isWide,
  numberedHeadingDepth,
  shortenLeaders,
  startsInLowerCase,
  startsWithBullet,
  startsWithNumbering,
  unwrapperFor,
  widthOf,
} from "./prose.ts";

const WIDEST_WRAP = 130;
const NARROWEST_WRAP = 40;
/** Joining takes time in the square of this. */
const MOST_LINES_IN_A_PARAGRAPH = 500;
const FEWEST_PAGE_NUMBERS = 5;
const FEWEST_LINES_ON_A_PAGE = 8;

/** Plain text as Markdown: hard-wrapped paragraphs are unwrapped, and numbered headings marked. */
export function textToMarkdown(text: string): string {
  const lines = withoutPageNumbers(
    singleSpaced(text)
      // Text copied from a PDF starts a new line at an exponent.
      .replace(/(?<=× ?10)\n(\d{1,2})(?:\n|(?= ?[/A-Za-z]))/g, (_, exponent) => raised(exponent))
      .split("\n")
      .map((line) => line.replace(/\f/g, "").trimEnd()),
  );
  const width = wrapWidthOf(lines);
  const unwrap = unwrapperFor(lines);
  const paragraphs: string[][] = [];
  for (const [index, line] of lines.entries()) {
    const isWrapped = width !== undefined && wraps(lines[index - 1] ?? "", line, width);
    const last = paragraphs.at(-1) ?? [];
    if (isWrapped && last.length < MOST_LINES_IN_A_PARAGRAPH) last.push(line.trim());
    else paragraphs.push([line]);
  }
  const texts = paragraphs.map((parts) => shortenLeaders(parts.reduce(unwrap)));
  const depths = texts.map((paragraph) =>
    paragraph.includes(" … ") ? undefined : numberedHeadingDepth(paragraph),
  );
  const levels = unique(depths).sort();
  return texts
    .map((paragraph, index) =>
      depths[index] === undefined
        ? paragraph
        : `\n${"#".repeat(levels.indexOf(depths[index]) + 1)} ${paragraph}\n`,
    )
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** A file whose line ends were converted twice has a blank line after every line. */
function singleSpaced(text: string): string {
  const hasSingleBreak = /[^\n]\n[^\n]/.test(text);
  const halved = text.replaceAll("\n\n", "\n");
  return !hasSingleBreak && wrapWidthOf(halved.split("\n")) !== undefined ? halved : text;
}

/** Text copied from a PDF keeps its page numbers: lone numbers that count upwards, a page apart. */
function withoutPageNumbers(lines: readonly string[]): readonly string[] {
  type Link = { index: number; length: number; previous?: Link };
  const latest = new Map<number, Link>();
  let longest: Link | undefined;
  for (const [index, line] of lines.entries()) {
    if (!/^\s*\d{1,4}$/.test(line)) continue;
    // A page here and there has no number.
    const previous = latest.get(Number(line) - 1) ?? latest.get(Number(line) - 2);
    const link = { index, length: (previous?.length ?? 0) + 1, previous };
    if (link.length >= (latest.get(Number(line))?.length ?? 0)) latest.set(Number(line), link);
    if (link.length > (longest?.length ?? 0)) longest = link;
  }
  const numbers: number[] = [];
  for (let link = longest; link !== undefined; link = link.previous) numbers.push(link.index);
  // Unlike the numbers of a list, they also fall in the middle of sentences.
  const interrupting = numbers.filter((index) => /[\p{L},，、]$/u.test(lines[index - 1] ?? ""));
  const spread = ((numbers[0] ?? 0) - (numbers.at(-1) ?? 0)) / numbers.length;
  if (interrupting.length < FEWEST_PAGE_NUMBERS || spread < FEWEST_LINES_ON_A_PAGE) return lines;
  const dropped = new Set(numbers);
  return lines.filter((_, index) => !dropped.has(index));
}

/** The width at which the text was hard-wrapped, if many of its lines stop there in mid-sentence. */
function wrapWidthOf(lines: readonly string[]): number | undefined {
  const written = lines.filter((line) => line !== "" && !hasLeader(line)).slice(0, 2000);
  const widths = written.map((line) => widthOf(line));
  const width = widths.toSorted((a, b) => a - b)[Math.floor(widths.length * 0.9)] ?? 0;
  const cut = written.filter((line, index) => (widths[index] ?? 0) > 0.8 * width && !endsSentence(line));
  const isWrapped = width >= NARROWEST_WRAP && width <= WIDEST_WRAP && cut.length >= 0.25 * written.length;
  return isWrapped ? width : undefined;
}

function wraps(above: string, line: string, width: number): boolean {
  const text = line.trim();
  const isTabular = [above.trim(), text].some((row) => /\t|\||\S {3}/.test(row) || hasLeader(row));
  if (text === "" || isTabular || startsWithBullet(text) || /^[#*] /.test(text)) return false;
  if (widthOf(above) < 0.8 * width || numberedHeadingDepth(above) !== undefined) return false;
  if (startsWithNumbering(text)) return false;
  return startsInLowerCase(text) || !endsSentence(above) || (isWide(text) && above.endsWith("；"));
}
