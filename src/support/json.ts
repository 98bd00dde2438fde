import { InputError, messageOf } from "./errors.ts";
import { LIMITS, tooDeep } from "./limits.ts";

/** Remedies, by what the text holds. */
const FIXES: readonly (readonly [RegExp, string])[] = [
  [/^\s*```/, "Remove the lines of backticks."],
  [/^\s*(?:\/[/*]|#)/, "Remove the comment: JSON has none."],
  [
    /[{,]\s{0,80}[“”]|"\s?:\s?[“”]/,
    'Replace the curly quotes around names and texts with straight ones (").',
  ],
  [/^\s*\{\s*'/, "Put names and texts in double quotes, and not in single ones."],
  [/"\s?:\s?-?(?:NaN|Infinity|None)\b/, "Write null for a missing value: JSON has no NaN, Infinity or None."],
  [/"\s?:\s?-?\d{1,20},\d/, "Write a decimal with a point, and not a comma."],
  [/"[：，]/, "Replace the full-width colons and commas between fields with ordinary ones."],
  [
    /[{,:]\s{0,80}[\u00a0\u3000]"/,
    "Replace the no-break or full-width spaces between fields with ordinary ones.",
  ],
  [/,\s{0,80}[\]}]/, "Remove the comma before the closing bracket."],
];

/** `JSON.parse`, with a limit on nesting. Throws an `InputError` that has no place yet. */
export function parseJson(text: string, subject: string, fix: string): unknown {
  if (text.length > LIMITS.nesting) endOfJson(text, 0);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError({
      problem: `${subject} is not valid JSON (${messageOf(error).replace(/\s+/g, " ")}).`,
      fix: FIXES.find(([pattern]) => pattern.test(text))?.[1] ?? fix,
    });
  }
}

/** Where the first list or object from `start` ends, if it does. `onComma` gets the commas between its own items. */
export function endOfJson(
  text: string,
  start: number,
  onComma?: (place: number) => void,
): number | undefined {
  let depth = 0;
  let isInString = false;
  for (let place = start; place < text.length; place++) {
    const character = text[place];
    if (character === '"') isInString = !isInString;
    else if (isInString) place += Number(character === "\\");
    else if (character === "," && depth === 1) onComma?.(place);
    else if ((character === "}" || character === "]") && --depth === 0) return place + 1;
    else if ((character === "{" || character === "[") && ++depth > LIMITS.nesting)
      throw new InputError(tooDeep());
  }
  return undefined;
}
