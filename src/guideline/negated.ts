/** A space or a wrapped line. A blank line, or a line that starts with a capital, starts something new. */
const GAP = String.raw`(?:[^\S\n]+|[^\S\n]*\n[^\S\n]*(?=\P{Lu}))`;
const WORD = String.raw`(?!(?:and|but|then|if|when|unless|should|must|only)\b)[\p{L}']+`;

const BEFORE = [
  // "Do not routinely offer", "no need to".
  String.raw`(?:\b(?:[Nn]ever|[Nn]ot|NOT|NEVER|[Cc]annot|[Aa]void|[Nn]either|nor|against|[Nn]o (?:need|reason|indication))|n't)(?:${GAP}${WORD}){0,3}${GAP}`,
  String.raw`\b(?:[Nn]o|[Ww]ithout)${GAP}`,
  // The first item of a list of prohibitions.
  String.raw`\b(?:[Dd]o not|DO NOT|[Nn]ever|[Aa]void):\s*`,
  "(?:不(?:[得宜应可能要必需用再]|推荐|建议|主张)|禁[止用忌]|严禁|避免|切?勿|无[需须])[^\\P{sc=Han}者则而但时应]{0,4}",
  "(?:[不无未非]|没有|否认)",
];
const AFTER = [
  String.raw`(?:${GAP}(?:is|are|should|must|do|does|can|be))*(?:n't|${GAP}(?:not|never|cannot|avoided|contraindicated))\b`,
  "(?:不推荐|不建议|不宜|应?禁用|应避免)",
];

const NEGATION_BEFORE = new RegExp(`(?<=${BEFORE.join("|")})`, "uy");
const NEGATION_AFTER = new RegExp(`(?<=[\\p{L}\\d])(?:${AFTER.join("|")})`, "uy");

/** Whether a negation just outside a stretch of text, and in its clause, turns its meaning round. */
export function isNegated(text: string, start: number, end: number): boolean {
  NEGATION_BEFORE.lastIndex = start;
  NEGATION_AFTER.lastIndex = end;
  return NEGATION_BEFORE.test(text) || NEGATION_AFTER.test(text);
}
