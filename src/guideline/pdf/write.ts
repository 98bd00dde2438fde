import { unique } from "../../support/collections.ts";
import { escaped, pipeTable } from "../markdown.ts";
import {
  hasLeader,
  isWide,
  numberedHeadingDepth,
  shortenLeaders,
  startsWithBullet,
  withoutBullet,
} from "../prose.ts";
import type { Block, Paragraph } from "./blocks.ts";
import { commonest, lengthOf } from "./geometry.ts";

const DEEPEST_LEVEL = 5;

/** Each page's Markdown. Headings are told, and ranked, by comparing styles across the whole document. */
export function markdownOf(pages: readonly (readonly Block[])[]): string[] {
  const levels = headingLevels(pages.flat());
  return pages.map((blocks) => {
    let listIndent: number | undefined;
    const parts = blocks.map((block) => {
      if (block.kind === "table") return pipeTable(block.rows.map((row) => row.map((cell) => plain(cell))));
      const level = levels.get(block);
      const isItem = startsWithBullet(block.text);
      listIndent = isItem ? Math.min(listIndent ?? Infinity, block.indent) : undefined;
      if (level !== undefined) return `${"#".repeat(level)} ${plain(block.text)}`;
      if (listIndent === undefined) return plain(block.text);
      return `${block.indent - listIndent > 0.7 ? "  " : ""}- ${plain(withoutBullet(block.text))}`;
    });
    return parts.join("\n\n");
  });
}

function plain(text: string): string {
  return escaped(shortenLeaders(text).replace(/\u00ad/g, ""));
}

function headingLevels(blocks: readonly Block[]): Map<Paragraph, number> {
  const paragraphs = blocks.filter((block) => block.kind === "paragraph");
  const size = commonest(paragraphs, (each) => each.size, lengthOf) ?? 0;
  const isBodyBold = commonest(paragraphs, (each) => each.isBold, lengthOf);

  /** Higher for a heading that stands out more. */
  function prominenceOf(paragraph: Paragraph): number | undefined {
    const { text, lineCount, isBold, isBoxed } = paragraph;
    if (lineCount > 4 || text.length > (isWide(text) ? 45 : 160) || !/\p{L}.*\p{L}/u.test(text))
      return undefined;
    if (hasLeader(text) || startsWithBullet(text) || /^\p{Ll}+\b/u.test(text)) return undefined;
    const depth = numberedHeadingDepth(text);
    const isLarge = paragraph.size >= 1.15 * size;
    const isStrong = isBold && !isBodyBold && paragraph.size >= 0.85 * size && (!isBoxed || lineCount <= 2);
    if (depth === undefined && (/[.,;。，；]$/.test(text) || !(isLarge || isStrong))) return undefined;
    return (isLarge ? Math.round(paragraph.size) : size) - (depth ?? (isLarge ? 0 : 9)) / 10;
  }

  const headings = paragraphs.flatMap((paragraph) => {
    const prominence = prominenceOf(paragraph);
    return prominence === undefined ? [] : [{ paragraph, prominence }];
  });
  // Styles that only a cover uses would push every real heading down, so they take no level of their own.
  const all = headings.map(({ prominence }) => prominence);
  const ranks = unique(all).filter(
    (rank) => all.length < 20 || all.filter((each) => each === rank).length >= 3,
  );
  const levelOf = (prominence: number) =>
    Math.min(DEEPEST_LEVEL, 1 + ranks.filter((rank) => rank > prominence).length);
  return new Map(headings.map(({ paragraph, prominence }) => [paragraph, levelOf(prominence)]));
}
