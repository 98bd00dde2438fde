import { escaped, pipeTable } from "../markdown.ts";
import {
  hasLeader,
  isCaption,
  isWide,
  numberedHeadingDepth,
  shortenLeaders,
  startsWithBullet,
  withoutBullet,
} from "../prose.ts";
import type { Block, Paragraph, Table } from "./blocks.ts";
import { commonest, lengthOf } from "./geometry.ts";

const DEEPEST_LEVEL = 5;

/** Each page's Markdown. Headings are told, and ranked, by comparing styles across the whole document. */
export function markdownOf(pages: readonly (readonly Block[])[]): string[] {
  const levels = headingLevels(pages.flat());
  return pages.map((blocks, page) => {
    let listIndent: number | undefined;
    const parts = blocks.map((block) => {
      if (block.kind === "table") {
        const before = block === blocks[0] ? pages[page - 1]?.at(-1) : undefined;
        return pipeTable(withHead(block, before).map((row) => row.map(plain)));
      }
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

/** A table that runs on from the page before gets a blank head, so that its first row is not taken for one. */
function withHead({ rows }: Table, before: Block | undefined): string[][] {
  const head = before?.kind === "table" ? before.rows[0] : undefined;
  const runsOn = head !== undefined && head.length === rows[0]?.length && head.join() !== rows[0].join();
  return runsOn ? [head.map(() => ""), ...rows] : rows;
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
    if (hasLeader(text) || startsWithBullet(text) || isCaption(text) || /^\(?\p{Ll}+\b/u.test(text))
      return undefined;
    const depth = numberedHeadingDepth(text);
    const isLarge = paragraph.size >= 1.15 * size;
    const isStrong = isBold && !isBodyBold && paragraph.size >= 0.74 * size && (!isBoxed || lineCount <= 2);
    if (depth === undefined && (/[.,;。，；]$/.test(text) || !(isLarge || isStrong))) return undefined;
    return (isLarge ? Math.round(paragraph.size) : size) - (depth ?? (isLarge ? 0 : 9)) / 10;
  }

  // A heading is one level below the last that stood out more.
  const levels = new Map<Paragraph, number>();
  let outline: number[] = [];
  for (const paragraph of paragraphs) {
    const prominence = prominenceOf(paragraph);
    if (prominence === undefined) continue;
    outline = [...outline.filter((above) => above > prominence), prominence];
    levels.set(paragraph, Math.min(DEEPEST_LEVEL, outline.length));
  }
  return levels;
}
