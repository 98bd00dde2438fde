import { groupBy, unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { startsWithBullet, startsWithNumbering } from "./prose.ts";
import { passageFinder, quoteFinder } from "./quotes.ts";

/** A heading, a paragraph, a list's item or a table's row. */
interface Block {
  text: string;
  /** What it stands under, from the outermost: headings, then what introduces its list or heads its table. */
  above: Block[];
}

const HEADING = /^#{1,6}(?= )/;
const LEADS_IN = /[:：][*_]*$/;

/** Quotes in their guideline's order, each under its headings and the line that introduces it. A criterion such as
 *  "Age 65 or over" means nothing without them. */
export function excerptOf(guideline: string, quotes: readonly string[]): string {
  const blocks = blocksOf(guideline);
  const placesOf = passageFinder(blocks.map(({ text }) => text));
  // A quote can stand under several headings. Where it is negated, it is not the sentence that was cited.
  const found = quotes.flatMap((quote) =>
    placesOf(quote).flatMap(([first, last]) => {
      const place = quoteFinder(
        blocks
          .slice(first, last + 1)
          .map(({ text }) => text)
          .join("\n"),
      )(quote);
      return place === undefined ? [] : { quote, block: present(blocks[first]), place };
    }),
  );
  const byBlock = groupBy(
    found.toSorted((a, b) => a.place - b.place),
    ({ block }) => block,
  );
  const context = new Set(found.flatMap(({ block }) => block.above));
  const lines = blocks.flatMap((block) => {
    const own = unique((byBlock.get(block) ?? []).map(({ quote }) => quote));
    if (!context.has(block)) return own;
    // A quote may run on from a lead-in into its list, and is then more than the lead-in.
    return [block.text, ...own.filter((quote) => quoteFinder(block.text)(quote) === undefined)];
  });
  const placed = new Set(found.map(({ quote }) => quote));
  // One that is not found goes first, where it stands under no heading.
  return [...quotes.filter((quote) => !placed.has(quote)), ...lines].join("\n");
}

function blocksOf(markdown: string): Block[] {
  const texts = textsOf(markdown);
  let open: { block: Block; covers: (text: string) => boolean }[] = [];
  return texts.map((text, index) => {
    open = open.filter(({ covers }) => covers(text));
    const block = { text: text.trim(), above: open.map((one) => one.block) };
    const covers = coverOf(text, texts[index - 1]);
    if (covers) open.push({ block, covers });
    return block;
  });
}

/** Whether a later block still stands under this one, if any can. */
function coverOf(text: string, before = ""): ((later: string) => boolean) | undefined {
  const levelOf = (one: string): number => HEADING.exec(one)?.[0].length ?? Number.POSITIVE_INFINITY;
  if (HEADING.test(text)) return (later) => levelOf(later) > levelOf(text);
  if (isRow(text)) return isRow(before) ? undefined : isRow;
  const indentOf = (one: string): number => one.search(/\S/);
  if (isItem(text))
    return (later) => indentOf(later) > indentOf(text) || (LEADS_IN.test(text) && isOtherList(later, text));
  return LEADS_IN.test(text) ? (later) => isItem(later) || isRow(later) : undefined;
}

/** Bullets under a numbered recommendation are often not indented. */
function isOtherList(later: string, item: string): boolean {
  return startsWithNumbering(item.trimStart()) && isItem(later) && !startsWithNumbering(later.trimStart());
}

function textsOf(markdown: string): string[] {
  return markdown
    .replace(/<!--[^>]{0,200}-->/g, "")
    .split(/\n\s*\n/)
    .flatMap((paragraph) => {
      const texts: string[] = [];
      for (const line of paragraph.split("\n").filter((one) => one.trim() !== "")) {
        const before = texts.at(-1);
        const standsAlone =
          before === undefined || [line, before].some((one) => HEADING.test(one) || isRow(one));
        texts.push(standsAlone || isItem(line) ? line.trimEnd() : `${texts.pop()}\n${line.trimEnd()}`);
      }
      return texts;
    });
}

function isRow(text: string): boolean {
  return text.trimStart().startsWith("|");
}

function isItem(text: string): boolean {
  const start = text.trimStart();
  return /^[-*+] /.test(start) || startsWithBullet(start) || startsWithNumbering(start);
}
