import {
  endsSentence,
  hasLeader,
  isCaption,
  isWide,
  startsInLowerCase,
  startsWithBullet,
  startsWithNumbering,
  type Unwrap,
} from "../prose.ts";
import type { Block, Paragraph } from "./blocks.ts";
import { isSameSize } from "./paragraphs.ts";

export interface LaidOutPage {
  isOcr: boolean;
  blocks: Block[];
}

/** A full stop before a capital, with any raised citation after it; or a Chinese one. */
const SENTENCE_BREAK =
  /(?<!\b(?:e\.g|i\.e|vs|Dr|Fig|al|[A-Z]))[.!?][)”"]*(?:[ ,⁻]?[⁰¹²³⁴-⁹])*(?= [A-Z“])|[。！？][）”]*/;

const FURTHEST_PAGE = 3;

/** Mends paragraphs that a column's end, a page's end, a footnote or a box has cut in two. Across pages only
 *  the broken sentence moves, to the page where it starts, so that it can be quoted whole. */
export function stitch(pages: readonly LaidOutPage[], unwrap: Unwrap): void {
  type Open = { paragraph: Paragraph; page: number; isPastTitle?: boolean };
  const endsMidWord = ({ paragraph }: Open) => /\p{Ll}-$/u.test(paragraph.text.slice(-2));
  let open: Open[] = [];
  for (const [page, laidOut] of pages.entries()) {
    open = open.filter(
      (each) => page - each.page <= FURTHEST_PAGE && pages[each.page]?.isOcr === laidOut.isOcr,
    );
    laidOut.blocks = laidOut.blocks.filter((block) => {
      if (block.kind === "table") return true;
      const isPeer = ({ paragraph }: Open) =>
        isSameSize(paragraph, block) &&
        paragraph.isBold === block.isBold &&
        paragraph.isBoxed === block.isBoxed;
      const start =
        (startsInLowerCase(block.text) && open.findLast((each) => isPeer(each) && endsMidWord(each))) ||
        open.findLast(isPeer);
      if (
        start !== undefined &&
        carriesOn(start.paragraph, block) &&
        (!start.isPastTitle || startsInLowerCase(block.text))
      ) {
        const cut = start.page === page ? undefined : SENTENCE_BREAK.exec(block.text);
        const length = cut ? cut.index + cut[0].length : block.text.length;
        start.paragraph.text = unwrap(start.paragraph.text, block.text.slice(0, length));
        start.paragraph.lineCount += block.lineCount;
        block.text = block.text.slice(length).trim();
        if (block.text === "") {
          Object.assign(start.paragraph, { endsFull: block.endsFull, closesRun: block.closesRun });
          return false;
        }
        // What is left is no heading, however short.
        block.isUniform = false;
        block.isBold = false;
      }
      if (isCaption(block.text) && block.lineCount <= 3) return true;
      for (const each of open)
        each.isPastTitle ||= !block.isBoxed && (block.isBold || block.size > each.paragraph.size);
      open = [...open.filter((each) => !isPeer(each) || endsMidWord(each)), { paragraph: block, page }];
      return true;
    });
  }
}

function carriesOn(start: Paragraph, rest: Paragraph): boolean {
  if (endsSentence(start.text) && !/[;；]$/.test(start.text)) return false;
  if (startsWithBullet(rest.text) || hasLeader(start.text)) return false;
  // The boxes of a flowchart do not run on into each other.
  if (start.isBoxed && start.lineCount < 2) return false;
  if (startsInLowerCase(rest.text))
    return (
      start.lineCount > 1 || start.text.endsWith("-") || start.endsFull || (start.closesRun && rest.opensRun)
    );
  if (startsWithNumbering(rest.text) || isCaption(rest.text) || rest.startsIndented) return false;
  const isProse = isWide(start.text) ? start.text.length > 15 : start.text.length > 35;
  return (
    isProse &&
    start.endsFull &&
    !start.isBoxed &&
    (start.closesRun || rest.opensRun) &&
    start.font === rest.font &&
    /[.,。，]/.test(rest.text)
  );
}
