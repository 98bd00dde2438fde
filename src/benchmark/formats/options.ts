import { z } from "zod";
import { InputError } from "../../support/errors.ts";
import { type Language, languageOf } from "../../support/language.ts";
import { text } from "../../support/schema.ts";
import { meantAmong } from "../../support/typed.ts";
import { listColumn } from "./format.ts";

const LETTERED = /^\s*\(?([A-Z])[).:：、]\s*(.*)$/s;

/** Follows a text that asks its own question. */
const BEST_ANSWER: Readonly<Record<Language, string>> = {
  en: "What is the best answer?",
  zh: "最佳答案是什么？",
};

export function bestAnswerQuestion(vignette: string): string {
  return BEST_ANSWER[languageOf(vignette)];
}

function letterIndex(letter: string): number {
  return letter.toUpperCase().charCodeAt(0) - 65;
}

export const optionText = z.union([text, z.number().transform(String)], "text");
const byLetter = z
  .record(z.string(), optionText.nullable())
  .transform((options) => Object.entries(options).filter(([, option]) => option !== null));
const pairs = z
  .array(z.object({ key: z.string(), value: optionText }))
  .transform((options) => options.map(({ key, value }) => [key, value]));
const lettered = z
  .union([byLetter, pairs])
  .transform((options) => options.toSorted(([a], [b]) => String(a).localeCompare(String(b))))
  // With a letter missing, the answer's letter would name another option.
  .refine((options) => options.every(([letter], index) => letterIndex(String(letter)) === index))
  .transform((options) => options.map(([, option]) => String(option)));

/** A list, a set of fields by letter, or pairs of `key` and `value`. */
export const optionsColumn = listColumn(
  "options",
  z.union([z.array(optionText).transform(withoutLetters), lettered], "a list, or options lettered from A"),
);

export const answerColumn = z.union([text, z.int()], "a letter, an index from 0, or the option's text");

function withoutLetters(options: string[]): string[] {
  const parts = options.map((option) => LETTERED.exec(option));
  const isLettered = parts.every((part, index) => part?.[1] !== undefined && letterIndex(part[1]) === index);
  return isLettered ? parts.map((part) => part?.[2] ?? "") : options;
}

/** The option that a letter, or an index from 0, names. */
export function optionAt(key: string | number, options: readonly string[]): string | undefined {
  const letter = /^\(?([A-Z])[).]?$/i.exec(String(key))?.[1];
  return options[letter ? letterIndex(letter) : Number(key)];
}

/** The right option, from a column that holds its key, one that holds its key or its text, or both. */
export function rightOption(
  options: readonly string[],
  { key, answer }: { key?: string | number; answer?: string | number },
): string {
  const readingsOf = (given: string | number): string[] => {
    const exact = options.filter((option) => option === given || option === optionAt(given, options));
    return exact.length > 0 ? exact : [meantAmong(String(given), options) ?? []].flat();
  };
  const byAnswer = answer === undefined ? options : readingsOf(answer);
  const fitting = byAnswer.filter((option) => key === undefined || option === optionAt(key, options));
  const [right] = fitting;
  if (right !== undefined && fitting.every((option) => option === right)) return right;
  const given = [key, answer].flatMap((one) => (one === undefined ? [] : JSON.stringify(one))).join(" with ");
  const fault = right === undefined ? "names no one option" : "is one option's text and another's key";
  throw new InputError({
    problem: given === "" ? "The answer is missing." : `The answer ${given} ${fault}.`,
    fix: right === undefined ? "Give its letter, or its index from 0." : "Put the key in `answer_idx`.",
  });
}

/** Parts a question from the lettered options that stand at its end, each on a line of its own. */
export function splitOptions(prompt: string): { question: string; options: string[] } {
  const lines = prompt.split("\n");
  const letterOf = (line: string): string => LETTERED.exec(line)?.[1] ?? "";
  const first = lines.findLastIndex((line) => letterOf(line) === "A");
  if (first === -1) return { question: prompt, options: [] };
  const options: string[] = [];
  const after: string[] = [];
  for (const line of lines.slice(first)) {
    if (letterIndex(letterOf(line)) === options.length) {
      // The lines since the last letter were that option's own.
      if (after.length > 0) options.push([options.pop(), ...after.splice(0)].join(" ").trim());
      options.push(line.replace(LETTERED, "$2").trim());
    } else if (line.trim() !== "") after.push(line.trim());
  }
  return { question: [...lines.slice(0, first), ...after].join("\n").trim(), options };
}
