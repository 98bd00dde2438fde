import { getOrSet } from "../support/collections.ts";
import { stem } from "./stem.ts";
import { CHINESE } from "./words/chinese.ts";
import { CLINICAL_SYNONYMS } from "./words/clinical.ts";
import { ENGLISH } from "./words/english.ts";
import { UNITS, type Unit } from "./words/units.ts";
import type { Operator, Role, Vocabulary } from "./words/vocabulary.ts";

export type Entry =
  | { readonly kind: "filler" }
  | { readonly kind: "expansion"; readonly text: string }
  | { readonly kind: "word"; readonly key: string; readonly generic: boolean }
  | { readonly kind: "bound"; readonly operator: Operator; readonly place: "before" | "after" }
  | { readonly kind: Role };

const ATOM = new RegExp(
  [
    /\d{1,2}(?:st|nd|rd|th)\b/,
    /(?:(?<![a-z\d])-)?(?:\d+(?:\.\d+)?|(?<![a-z])\.\d+)/,
    /\p{sc=Han}/u,
    /(?=\p{L})(?:(?!\p{sc=Han})[\p{L}\p{M}\d])+/u,
    /[<>]=?|[≤≥⩽⩾≦≧%°/~?!.,:;()。、]/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);

/** Cuts a text into numbers, words, signs and single Chinese characters. */
export function atomsOf(text: string): string[] {
  return text.match(ATOM) ?? [];
}

/** Finds the longest listed phrase that starts at an atom. It is a trie of atoms. */
class PhraseTable<Value> {
  readonly #next = new Map<string | undefined, PhraseTable<Value>>();
  #phrase?: { value: Value; length: number };

  add(phrases: string, value: Value): void {
    for (const phrase of phrases.split(/,\s+/).filter(Boolean)) {
      const atoms = atomsOf(phrase);
      let table: PhraseTable<Value> = this;
      for (const atom of atoms) table = getOrSet(table.#next, atom, () => new PhraseTable());
      table.#phrase = { value, length: atoms.length };
    }
  }

  match(atoms: readonly string[], start: number): { value: Value; length: number } | undefined {
    const table = this.#next.get(atoms[start]);
    return table && (table.match(atoms, start + 1) ?? table.#phrase);
  }
}

export const phrases = new PhraseTable<Entry>();
export const units = new PhraseTable<Unit>();
const wordsByStem = new Map<string, Entry>();

/** The entry of a word that is not listed in this form: that of its stem, or else the stem itself. */
export function entryByStem(word: string): Entry {
  const key = stem(word);
  return wordsByStem.get(key) ?? { kind: "word", key, generic: false };
}

function addWords(lists: Vocabulary["synonyms"], generic: boolean): void {
  for (const [meaning, list] of Object.entries(lists)) {
    const entry: Entry = { kind: "word", key: stem(meaning), generic };
    phrases.add(list, entry);
    for (const word of list.split(/,\s+/)) wordsByStem.set(stem(word), entry);
  }
}

for (const vocabulary of [ENGLISH, CHINESE]) {
  phrases.add(vocabulary.fillers, { kind: "filler" });
  addWords(vocabulary.generic, true);
  addWords(vocabulary.synonyms, false);
  for (const [role, list] of Object.entries(vocabulary.roles)) phrases.add(list, { kind: role as Role });
  for (const operator of ["<", "<=", ">", ">="] as const) {
    phrases.add(vocabulary.boundsBefore[operator], { kind: "bound", operator, place: "before" });
    phrases.add(vocabulary.boundsAfter[operator], { kind: "bound", operator, place: "after" });
  }
  for (const [text, list] of Object.entries(vocabulary.expansions))
    phrases.add(list, { kind: "expansion", text });
}
addWords(CLINICAL_SYNONYMS, false);
phrases.add(",", { kind: "comma" });
for (const [names, unit] of UNITS) units.add(names, unit);
