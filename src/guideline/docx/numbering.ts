import { getOrSet } from "../../support/collections.ts";
import { elementsIn, runOf, valueIn } from "./xml.ts";

/** Stands before a number that we wrote, which takes the place of its item's bullet. */
export const LABEL_MARK = "\ue000";

const ROMAN_ONES = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const CHINESE_ONES = ["", ..."一二三四五六七八九"];

/** Word works out the numbers of headings and steps as it shows them. Mammoth drops the former and restarts
 *  the latter after each interruption, so "go to step 3" would lead astray. This writes them into the text. */
export function withNumbers(xml: string, numbering: string, styles: Map<string | undefined, string>): string {
  const lists = elementsIn(numbering, "num", "numId");
  const schemes = elementsIn(numbering, "abstractNum", "abstractNumId");
  const countsByScheme = new Map<string | undefined, number[]>();

  return xml.replace(/<w:pPr>(?:(?!<w:pPr>).)*?<\/w:pPr>/gs, (own) => {
    const properties = own + (styles.get(valueIn(own, "pStyle")) ?? "");
    const id = valueIn(properties, "numId");
    const list = lists.get(id);
    if (list === undefined) return own;
    const scheme = valueIn(list, "abstractNumId");
    const levels = elementsIn(`${schemes.get(scheme)}${list}`, "lvl", "ilvl");
    const settingOf = (level: number, name: string) => valueIn(levels.get(String(level)) ?? "", name);
    const startOf = (level: number) => Number(settingOf(level, "start") ?? 1);

    // Lists with one scheme count together, but each may restart the count once.
    const depth = Math.min(8, Number(valueIn(properties, "ilvl")) || 0);
    const restart = valueIn(
      elementsIn(list, "lvlOverride", "ilvl").get(String(depth)) ?? "",
      "startOverride",
    );
    if (restart !== undefined) lists.set(id, list.replaceAll("<w:startOverride ", "<w:used "));
    const counts = getOrSet(countsByScheme, scheme, () => []);
    counts[depth] = restart === undefined ? (counts[depth] ?? startOf(depth) - 1) + 1 : Number(restart);
    counts.length = depth + 1;

    if (/^(?:bullet|none)$/.test(settingOf(depth, "numFmt") ?? "")) return own;
    const label = settingOf(depth, "lvlText")?.replace(/%([1-9])/g, (_, place) =>
      spelled(counts[place - 1] ?? startOf(place - 1), settingOf(place - 1, "numFmt")),
    );
    return label ? own + runOf(`${LABEL_MARK}${label} `) : own;
  });
}

function spelled(count: number, format = ""): string {
  const [tens, ones] = [Math.floor(count / 10), count % 10];
  const cased = (text: string) => (format.startsWith("upper") ? text.toUpperCase() : text);
  if (!(count >= 1 && count < 40)) return String(count);
  if (format.endsWith("Letter") && count <= 26) return cased(String.fromCharCode(96 + count));
  if (format.endsWith("Roman")) return cased("x".repeat(tens) + ROMAN_ONES[ones]);
  if (format.includes("Circle") && count <= 20) return String.fromCharCode(0x245f + count);
  if (!format.includes("Counting")) return String(count);
  return `${tens > 1 ? CHINESE_ONES[tens] : ""}${tens > 0 ? "十" : ""}${CHINESE_ONES[ones]}`;
}
