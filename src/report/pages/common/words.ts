import { currentPlace } from "./place.ts";

export const IS_CHINESE = (currentPlace().lang ?? navigator.language).startsWith("zh");

/** Each text stands beside its translation, so neither can go missing. */
export function say(english: string, chinese: string): string {
  return IS_CHINESE ? chinese : english;
}

export function count(number: number): string {
  return number.toLocaleString("en");
}

export function outOf(part: number, whole: number): string {
  return say(`${count(part)} of ${count(whole)}`, `${count(part)} / ${count(whole)}`);
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
