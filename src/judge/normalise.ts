import { toDigits } from "./numerals.ts";

export type Rewrite = readonly [pattern: RegExp, replacement: string | ((...groups: string[]) => string)];

const PERIOD = "(?=(?:minute|hour|day|week|month|year|fortnight)\\b)";

const WORDING: readonly Rewrite[] = [
  [/[‘’]/g, "'"],
  [/[‐‑–−]/g, "-"],
  [/—|->|=>|→| - (?!\d)/g, ","],
  [/^(?:step )?\d{1,2}[.):、](?!\d)/g, ""],
  [/\b(?:can|won)'t\b|n't\b/g, " not"],
  [/\(-\)/g, " negative "],
  [/\(\+\)/g, " positive "],
  [/\ban? (hour|day|week|month|year) and a half\b/g, "1.5 $1"],
  [/\bhalf of\b|一半/g, "50%"],
  [/\b(?:a|one)[ -]quarter of\b|四分之一/g, "25%"],
  [/\b(?:a|one)[ -]tenth of\b|十分之一/g, "10%"],
  [/\bhalf an? /g, "half "],
  [/\bover (?=the (?:last|past|next|previous|preceding) |a period of )/g, "in "],
  [new RegExp(`(?<=\\b(?:in|within) the (?:last|past|next|previous|preceding) )${PERIOD}`, "g"), "1 "],
  [/\binside (?=an? |\d)/g, "within "],
  // 抽不抽烟 asks, and denies nothing.
  [/(?![有是])(\p{sc=Han})[不没]\1/gu, "$1"],
  [new RegExp(`\\b(in|for|after|within|than|least|most|over|under|to|about) an? ${PERIOD}`, "g"), "$1 1 "],
  [new RegExp(`\\ban? ${PERIOD}`, "g"), "per "],
];

const NOTATION: readonly Rewrite[] = [
  [/(?<=\d),(?=\d{3}(?!\d))/g, ""],
  [/(?<=\d) point (?=\d)/g, "."],
  [/(?<=\d) and a 0\.5/g, ".5"],
  [/(?<=\d)个?半(?=[小月])/g, ".5"],
  [/(?<=\d)([年岁天升斤])半/g, ".5$1"],
  [/半(?=个?[小月年岁天片钟])/g, "0.5"],
  [/\b1[/⁄]2\b/g, "0.5"],
  [/[x×*] ?10\^?9(?= ?\/)/g, " billion"],
  [/(?:\/| per )1\.73 ?m\^?2/g, ""],
  [/([/每] ?)分(?![钟升])/g, "$1分钟"],
  [
    /每(公斤|千克|分?升)(?:体重)?(\p{sc=Han}{0,3})(\d[\d.]{0,8} ?(?:[毫微]?(?:克|摩尔)|毫升|[a-z]{1,4}))/gu,
    "$2$3/$1",
  ],
  [/(?<=\d)\+/g, " or more "],
  [/\bat (\d{1,3})[ -]([a-z]{1,7}) intervals\b/g, "every $1 $2"],
  [/\bq(\d{1,2})h\b/g, "every $1 h"],
  [/\b(\d{1,2})[ -]hourly\b/g, "every $1 h"],
  [
    /(?<!过去|近)\b1(?=(?:[日天周月年]|分钟|个?(?:星期|小时)|个月|个钟头)(?![内后前以之至到])\p{sc=Han}{0,8} ?\d)/gu,
    "每",
  ],
  [
    /(?<![每隔\d.~近]|过去)(?=\d{1,2}(?:[天周年]|个?小时|个月)(?![内后前以之里])\p{sc=Han}{0,2}1[次回遍])/gu,
    "每",
  ],
  [/(\d{1,6}(?:[天周年岁]|个?小时|个月))多(?=[了,。]|$)/g, ">$1"],
  [/连?(\d[\d.]{0,6} ?[\p{L}%°]{0,4}?)都?不到(?=[,。]|$)/gu, "<$1"],
  [/(?<!每)间?隔(?= ?\d.{0,12}[1一][次回遍])/g, "每"],
  [/(\d{1,6})(个?)多(?=[小月年岁天周分毫厘公克次])/g, ">$1$2"],
  [/(?<=\d)度(\d)(?![\d.])/g, ".$1度"],
  [/(?<=[\d.] ?(?:分钟|小时|[天日周年]|个?月))内/g, "以内"],
  [/比(\d[^比,。]{0,12}?)[还更要]{0,2}[高大多长]/g, ">$1"],
  [/比(\d[^比,。]{0,12}?)[还更要]{0,2}[低小少短](?!时)/g, "<$1"],
  [/(?<!\bthe )\bpast (?=\d)/g, "> "],
  [/\b(?<tenths>\d)成/g, "$<tenths>0%"],
  [/\bbetween (\S{1,12}(?: \S{1,12})?) and (?=\d)/g, "$1 to "],
  [/[和与](?=\d[^和与]{0,12}之间)/g, "~"],
  [/(?<=\d(?:%| ?mg)?) ?- ?(?=\d)/g, "~"],
  // A digit in a name is no measurement, so it is joined to its letters.
  [/\b(type) (\d)\b/g, "$1$2"],
  [/(\d) ?型/g, " type$1 "],
  [/(?<=[a-z])-(?=\d)/g, ""],
];

const HAN = /\p{sc=Han}/u;
/** Each rule of notation needs a digit or a Chinese character, and one that names such a character needs it. */
const LATIN_NOTATION = NOTATION.filter(([{ source }]) => !HAN.test(source));

/** One spelling for the many ways to write the same characters, numbers and notation. */
export function normalise(text: string): string {
  const spaced = text.normalize("NFKC").replace(/\s+/g, " ").trim();
  // Doubling the letter keeps the "A" of "vitamin A" from being dropped as an article.
  const plain = spaced.replace(/(?<=[a-z] |\p{sc=Han})A\b/gu, "AA").toLowerCase();
  const counted = toDigits(rewrite(plain, WORDING));
  if (HAN.test(counted)) return rewrite(counted, NOTATION);
  return /\d/.test(counted) ? rewrite(counted, LATIN_NOTATION) : counted;
}

export function rewrite(text: string, rewrites: readonly Rewrite[]): string {
  // `replace` takes a text or a function, but has no overload for their union.
  return rewrites.reduce((result, [pattern, by]) => result.replace(pattern, by as string), text);
}
