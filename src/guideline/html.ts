import { decodeBuffer } from "encoding-sniffer";
import TurndownService from "turndown";
import { InputError } from "../support/errors.ts";
import { type HtmlNode, htmlTable } from "./html-table.ts";
import { escaped, lowered, raised, underlined } from "./markdown.ts";
import { AS_PDF, checkNesting, checkTagCount } from "./markup-size.ts";
import type { Reading } from "./reading.ts";
import { inSymbolFont, symbolFontOf, withoutPrivateCodes } from "./symbols.ts";

const NOT_CONTENT = /^(?:SCRIPT|STYLE|TITLE|TEMPLATE|NOSCRIPT|NAV|IFRAME|SELECT)$/;
const RAISED_STYLE = /vertical-align:\s*super|relative;\s*top:\s*-(?:[3-9]|0?\.[3-9]\d*em)/;
const LONGEST_SPACING = 1000;
const UNREAD_PICTURE = "<!-- picture -->";

export function readHtml(file: string, bytes: Buffer): Reading {
  const html = decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 16_384 });
  if (html.includes("\ufffd") || html.includes("\0")) {
    throw new InputError({
      file,
      problem: "This is not text, or is not in the encoding that it declares (UTF-8, if it declares none).",
      fix: "Save it as UTF-8, or correct its <meta charset>.",
    });
  }
  return htmlToMarkdown(file, html);
}

/** Only parses: no script runs, and nothing that the page points to is fetched. */
export function htmlToMarkdown(file: string, html: string): Reading {
  checkTagCount(file, [html]);
  checkNesting(file, html);
  try {
    // Turndown takes time in the square of a run of no-break spaces.
    const spaced = html.replace(/(?:\s|&nbsp;){2,5000}/g, (run) =>
      run.length > LONGEST_SPACING ? " " : run,
    );
    const markdown = withoutPrivateCodes(converterFor(html).turndown(spaced));
    const pictures = markdown.split(UNREAD_PICTURE).length - 1;
    const warning = `Pictures are not read, and there ${pictures === 1 ? "is one" : `are ${pictures}`}. If one is a flowchart or a table, save the document as a PDF and read that.`;
    return { markdown, warnings: pictures === 0 ? [] : [warning] };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError({
      file,
      problem: "Its elements are nested too deeply, or a table has too many cells.",
      fix: AS_PDF,
    });
  }
}

function converterFor(html: string): TurndownService {
  const converter = new TurndownService({ headingStyle: "atx", emDelimiter: "*", br: "", hr: "---" });
  converter.escape = escaped;
  const styleOf = styleReader(html);
  const rule = (applies: (node: HtmlNode) => boolean, write: (content: string, node: HtmlNode) => string) =>
    converter.addRule("", { filter: applies, replacement: write });
  const named = (names: RegExp) => (node: HtmlNode) => names.test(node.nodeName);
  const cells = new WeakMap<HtmlNode, string>();

  // A later rule outranks an earlier one.
  rule(
    (node) => /^(?:A|SPAN|FONT|U|SUP|SUB|S|STRIKE|DEL|B|STRONG|I|EM)$/.test(node.nodeName),
    (content, node) => inline(content, node, styleOf(node)),
  );
  rule(named(/^IMG$/), (_, node) => picture(node));
  rule(named(/^LI$/), listItem);
  rule(named(/^(?:TD|TH|CAPTION)$/), (content, node) => {
    cells.set(node, content.trim());
    return content;
  });
  rule(named(/^TABLE$/), (_, node) => `\n\n${htmlTable(node, (cell) => cells.get(cell) ?? "")}\n\n`);
  rule(
    (node) => NOT_CONTENT.test(node.nodeName) || isNavigation(node),
    () => "",
  );
  return converter;
}

/** An element's own style, and what the page's style sheets say of its classes. Word processors mark
 *  raised text in either. */
function styleReader(html: string): (node: HtmlNode) => string {
  const classes = new Map<string, string>();
  for (const [, name = "", style = ""] of html.matchAll(/\.([\w-]{1,80})\s{0,9}\{([^{}]{0,2000})\}/g)) {
    classes.set(name, style);
  }
  return (node) => {
    const names = node.getAttribute("class")?.split(/\s+/) ?? [];
    return [node.getAttribute("style"), ...names.map((name) => classes.get(name))].join(";").toLowerCase();
  };
}

function inline(content: string, node: HtmlNode, style: string): string {
  const is = (names: RegExp, styled: RegExp) => names.test(node.nodeName) || styled.test(style);
  const font = node.getAttribute("face") ?? /(?:^|[;\s])font-family:\s*["']?([^;"',]+)/.exec(style)?.[1];
  const symbolFont = symbolFontOf(font ?? "");
  let text = symbolFont === undefined ? content : inSymbolFont(symbolFont, content);
  if (is(/^U$/, /text-decoration[\w-]*:\s*underline/)) text = underlined(text);
  if (is(/^SUP$/, RAISED_STYLE)) text = raised(text);
  if (is(/^SUB$/, /vertical-align:\s*sub/)) text = lowered(text);
  return is(/^(?:S|STRIKE|DEL)$/, /line-through/) && text.trim() !== "" ? `~~${text}~~` : text;
}

/** Publishers set signs such as ≥ as tiny pictures, with the sign as their description. */
function picture(node: HtmlNode): string {
  const description = escaped(node.getAttribute("alt")?.replace(/\s+/g, " ").trim() ?? "");
  if (/^[^\p{L}\d]{1,2}$/u.test(description)) return description;
  return description === "" ? UNREAD_PICTURE : `${UNREAD_PICTURE} (${description})`;
}

const itemNumbers = new WeakMap<HtmlNode, number>();

function listItem(content: string, node: HtmlNode): string {
  const list = node.parentNode;
  let marker = "- ";
  if (list?.nodeName === "OL") {
    const number =
      Number(node.getAttribute("value")) ||
      (itemNumbers.get(list) ?? (Number(list.getAttribute("start")) || 1));
    itemNumbers.set(list, number + 1);
    marker = `${number}. `;
  }
  return `${marker}${content.trim().replace(/\n(?!\n)/g, `\n${" ".repeat(marker.length)}`)}\n`;
}

function isNavigation(node: HtmlNode): boolean {
  const names = `${node.getAttribute("role")} ${node.getAttribute("class")}`.split(" ");
  return (
    /^(?:DIV|UL|OL)$/.test(node.nodeName) &&
    names.some((name) => /^(?:nav|navbar|navigation|breadcrumbs?)$/.test(name))
  );
}
