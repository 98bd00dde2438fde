/** What people meant by what they typed or pasted, where there can be no doubt. */

import { stripVTControlCharacters } from "node:util";

/** Without what no reader can see: colour codes, zero-width and no-break spaces, and an accent apart from its letter. */
export function tidied(text: string): string {
  if (!/[^\n -~]/.test(text)) return text;
  return stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[\u200b\u2060\ufeff]/g, "")
    .replace(/[\u00a0\u2007\u202f]/g, " ")
    .normalize("NFC");
}

/** Letter case, width, spacing, quotes, the kind of dash and a final full stop do not tell two texts apart. */
export function comparable(text: string): string {
  return (
    text
      // NFKC would turn 10⁹ into 109.
      .replace(/[⁰¹²³⁴-⁹](?<=\d.)/g, "^$&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/["“”*`]/g, "")
      .replace(/[‘’]/g, "'")
      .replace(/[‐–−]/g, "-")
      .replace(/\s+/g, " ")
      .trim()
      .replace(/[.。]$/, "")
  );
}

/** The only one of `choices` that a text can stand for. */
export function meantAmong<Choice>(typed: string, choices: readonly Choice[]): Choice | undefined {
  if (choices.includes(typed as Choice)) return typed as Choice;
  const wanted = comparable(typed);
  const [match, other] = choices.filter((choice) => comparable(String(choice)) === wanted);
  return other === undefined ? match : undefined;
}

/** One spelling for a field's name: `Tree hash:`, `tree_hash` and `treeHash` are one. */
export function nameKey(name: string): string {
  return comparable(name).replace(/(?<=[a-z])[ _-]|:$/g, "");
}

/** A number with either decimal mark. Nothing for 1,000, whose comma could be either. */
export function numberIn(typed: string): number | undefined {
  const text = typed
    .replace(/[＋-９]/g, (wide) => wide.normalize("NFKC"))
    .replace("−", "-")
    .trim();
  if (text.length > 40 || /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  const hasDecimalComma = /^[+-]?(?:\d+|\d{1,3}(?:[.\s]\d{3})+),\d+$/.test(text);
  const numeral = hasDecimalComma
    ? text.replace(/[.\s]/g, "").replace(",", ".")
    : text.replace(/^[+-]?\d{1,3}(?:,\d{3})+\./, (whole) => whole.replaceAll(",", ""));
  const isNumeral = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?$/i.test(numeral);
  return isNumeral ? Number(numeral) : undefined;
}

export function truthIn(typed: string): boolean | undefined {
  const word = comparable(typed);
  if (["true", "yes", "y", "on", "1", "是"].includes(word)) return true;
  return ["false", "no", "n", "off", "0", "否"].includes(word) ? false : undefined;
}
