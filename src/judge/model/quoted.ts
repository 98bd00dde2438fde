const INVISIBLE = /\p{Cf}/gu;
/** Line breaks and controls that `JSON.stringify` leaves as they are. */
const UNESCAPED_BREAK = /[\u007f-\u009f\u2028\u2029]/g;
/** The start of what a server may read as a control token, such as `<|im_end|>`, `</think>` or `[INST]`. */
const TOKEN_OPENING = /<(?![\s=\d])|\[(?=\/?[A-Za-z_]+\])/g;

/** A text that reads as before, but hides nothing and cannot end a turn. */
export function defused(text: string): string {
  return text.replace(INVISIBLE, "").replace(UNESCAPED_BREAK, " ").replace(TOKEN_OPENING, "$& ");
}

/** A text as data in a prompt: one JSON string, which it can neither close nor follow with a line of its own. */
export function quoted(text: string): string {
  return JSON.stringify(defused(text));
}
