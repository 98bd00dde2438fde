import { defused } from "../judge/model/quoted.ts";
import { askChecked, type Check, UnusableReply } from "../model/ask-checked.ts";
import type { Message, Model } from "../model/model.ts";
import type { Language } from "../support/language.ts";

export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = { en: "English", zh: "Chinese" };

/** Material for a prompt, as one line of JSON. Nothing in it can close a string, start a line or end a turn. */
export function data(label: string, value: unknown): string {
  const json = JSON.stringify(value, (_, part) => (typeof part === "string" ? defused(part) : part));
  return `${label}: ${json}`;
}

export interface Prompt {
  /** What other requests start with too, and a server may cache. */
  shared: readonly string[];
  own: readonly string[];
  /** A likely reply, for a dry run to go on with. */
  standIn: object;
}

/** Every prompt is in English, and names the language to write in. */
export function askFor<Value>(
  model: Model,
  { shared, own, standIn }: Prompt,
  check: Omit<Check<Value>, "language">,
): Promise<Value> {
  const messages: Message[] = [{ role: "user", content: [...shared, ...own].join("\n\n") }];
  const request = { messages, sharedLength: shared.join("\n\n").length, standIn: JSON.stringify(standIn) };
  return askChecked(model, request, { ...check, language: "en" });
}

/** Items numbered from 1 to `count`. One that is missing must never count as passed. */
export function inOrderOfIds<Item extends { id: number }>(items: readonly Item[], count: number): Item[] {
  const sorted = items.toSorted((a, b) => a.id - b.id);
  if (sorted.length === count && sorted.every(({ id }, index) => id === index + 1)) return sorted;
  throw new UnusableReply(`Give exactly one entry for each id from 1 to ${count}.`);
}
