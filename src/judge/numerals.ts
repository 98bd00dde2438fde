import { CHINESE_COUNTERS, CHINESE_DIGITS, CHINESE_PLACES } from "./words/chinese.ts";
import { ENGLISH_NUMBERS } from "./words/english.ts";

const WORD = `(?:${Object.keys(ENGLISH_NUMBERS).join("|")})\\b`;
const ENGLISH_RUN = new RegExp(`\\b${WORD}(?:(?:[ -]|(?<=hundred|thousand) and )${WORD}){0,7}`, "g");

// The 千 of 千克 belongs to the unit.
const NUMERAL = `(?:[${CHINESE_DIGITS}两十百万]|千(?![克米帕]))`;
const CHINESE_RUN = new RegExp(
  `(?<!\\d)(?!(?<=第).(?![天日周个]))(?![百千万]|十二指)(${NUMERAL}{1,12})(?:点([${CHINESE_DIGITS}]{1,4}))?` +
    `(?:(?<=${NUMERAL}{2})|(?=[${CHINESE_COUNTERS}a-z%°,。;]|[至到]${NUMERAL}|$))`,
  "g",
);

const ROMAN = ["i", "ii", "iii", "iv", "v"];
const ROMAN_GRADE = /(?<=\b(?:type|stage|grade|class) )(?:i{1,3}|i?v)\b|\b(?:i{1,3}|i?v)(?= ?[型期级度])/g;

/** Rewrites the English, Chinese and Roman numerals of a lower-case text in digits. */
export function toDigits(text: string): string {
  return text
    .replace(ENGLISH_RUN, (run) => String(englishValue(run)))
    .replace(/百分之([\d.零一二三四五六七八九十百点]{1,8})/g, "$1%")
    .replace(CHINESE_RUN, (_, whole: string, decimals?: string) =>
      decimals
        ? `${chineseValue(whole)}.${[...decimals].map(chineseDigit).join("")}`
        : `${chineseValue(whole)}`,
    )
    .replace(ROMAN_GRADE, (numeral) => String(ROMAN.indexOf(numeral) + 1));
}

function englishValue(run: string): number {
  let total = 0;
  let group = 0;
  for (const word of run.split(/[ -]/)) {
    const value = ENGLISH_NUMBERS[word] ?? 0;
    if (value < 100) group += value;
    else if (value === 100) group = (group || 1) * value;
    else [total, group] = [total + (group || 1) * value, 0];
  }
  return total + group;
}

function chineseValue(run: string): number {
  let total = 0;
  let digit = 0;
  // A last digit takes the place below the one before it: 一百六 is 160, and 一百零六 is 106.
  let lastPlace = 1;
  for (const character of run) {
    const place = CHINESE_PLACES[character];
    if (place === undefined) {
      digit = chineseDigit(character);
      if (digit === 0) lastPlace = 1;
    } else {
      total = character === "万" ? (total + digit) * place : total + (digit || 1) * place;
      [digit, lastPlace] = [0, place / 10];
    }
  }
  return total + digit * lastPlace;
}

function chineseDigit(character: string): number {
  return character === "两" ? 2 : CHINESE_DIGITS.indexOf(character);
}
