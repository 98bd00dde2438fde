/** Where a page's text came from: the file's own text, OCR, or nowhere. */
export type PageKind = "text" | "ocr" | "empty";

export interface Page {
  /** Its place in the file, from 1. The number printed on the page may differ. */
  number: number;
  kind: PageKind;
  /** Without the marker. */
  markdown: string;
}

const NOTES: Record<PageKind, string> = { text: "", ocr: ", OCR", empty: ", no text" };
const MARKER = /^<!-- page (\d+)(, OCR|, no text)? -->$/gm;

export function joinPages(pages: readonly Page[]): string {
  return pages
    .map(({ number, kind, markdown }) => `<!-- page ${number}${NOTES[kind]} -->\n\n${markdown}`.trim())
    .join("\n\n");
}

/** Splits Markdown at its page markers. With no marker there are no pages. Anything above the first marker
 *  counts as part of the first page. */
export function pagesOf(markdown: string): Page[] {
  const markers = [...markdown.matchAll(MARKER)];
  return markers.map(({ 0: marker, 1: number, 2: note, index }, place) => {
    const above = place === 0 ? markdown.slice(0, index).trim() : "";
    const below = markdown.slice(index + marker.length, markers[place + 1]?.index).trim();
    const kind = note === NOTES.ocr ? "ocr" : note === NOTES.empty ? "empty" : "text";
    return { number: Number(number), kind, markdown: `${above}\n\n${below}`.trim() };
  });
}

/** "page 2", or "pages 1-3, 7". The numbers are in rising order. */
export function namePages(numbers: readonly number[]): string {
  const firsts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  const ranges = firsts.map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`));
  return `${numbers.length === 1 ? "page" : "pages"} ${ranges.join(", ")}`;
}
