import { pagesOf } from "../../guideline/pages.ts";
import { endsSentence, startsWithBullet, startsWithNumbering } from "../../guideline/prose.ts";

/** A sentence, a heading, a list's item or a table's row: the least that is quoted, and never parted. */
export interface Statement {
  text: string;
  /** The spacing between it and the statement before. */
  gap: string;
  page?: number;
  /** From 1, if it is a heading. */
  level?: number;
}

const SENTENCE_END =
  /[。！？][）”]*|(?<!^\W*\d{1,3}|\b(?:e\.g|i\.e|vs|Dr|Fig|No|al|approx|[A-Z]))[.!?][)”"*]*(?:[,⁻]?[⁰¹²³⁴-⁹]){0,20}(?= +[A-Z“*])/g;
/** Text with no punctuation is cut into pieces, at a space where there is one. */
const PIECE = /[\s\S]{1,1500}(?=\s|$)|[\s\S]{1,1500}/gu;
const STANDS_ALONE = /^\s*[#|]/;

export function statementsOf(markdown: string): Statement[] {
  const pages = pagesOf(markdown);
  return (pages.length > 0 ? pages : [{ number: undefined, markdown }]).flatMap((page) =>
    page.markdown.split(/\n\s*\n/).flatMap((block) =>
      unwrapped(block).flatMap((line, index) => {
        const level = /^#{1,6}(?= )/.exec(line)?.[0].length;
        const parts = STANDS_ALONE.test(line) ? [line.replace(/ {2,}/g, " ")] : sentencesOf(line);
        return parts
          .flatMap((part) => part.match(PIECE) ?? [])
          .filter((part) => part.trim() !== "")
          .map((part, place): Statement => {
            const lineBreak = place > 0 ? "" : index > 0 ? "\n" : "\n\n";
            const indent = part.slice(0, part.length - part.trimStart().length);
            return { text: part.trim(), gap: lineBreak + indent, page: page.number, level };
          });
      }),
    ),
  );
}

/** The statements as the guideline has them, less its page markers. */
export function textOf(statements: readonly Statement[]): string {
  return statements.map(({ gap, text }, index) => (index === 0 ? text : gap + text)).join("");
}

function unwrapped(block: string): string[] {
  const lines: string[][] = [];
  let previous: string | undefined;
  for (const line of block.split("\n").map((one) => one.trimEnd())) {
    const text = line.trimStart();
    const isItem = /^[#|>*+]/.test(text) || startsWithBullet(text) || startsWithNumbering(text);
    if (!previous || isItem || STANDS_ALONE.test(previous) || endsSentence(previous)) lines.push([line]);
    else lines.at(-1)?.push(text);
    previous = line;
  }
  return lines.map((parts) => parts.join(" "));
}

function sentencesOf(line: string): string[] {
  const ends = [...line.matchAll(SENTENCE_END)].map(({ 0: mark, index }) => index + mark.length);
  return [0, ...ends].map((start, index) => line.slice(start, ends[index]));
}
