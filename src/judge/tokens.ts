import { remembered } from "../support/remembered.ts";
import { atomsOf, type Entry, entryByStem, phrases, units } from "./lexicon.ts";
import { normalise } from "./normalise.ts";
import { MOST_WORDS } from "./stem.ts";
import { AFFIXES } from "./words/english.ts";
import type { Unit } from "./words/units.ts";

export type Token = { readonly text: string } & (
  | Exclude<Entry, { kind: "filler" | "expansion" }>
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "unit"; readonly unit: Unit }
);

/** The tokens of an English or Chinese text, less its fillers. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  append(atomsOf(normalise(text)), tokens);
  return tokens;
}

function append(atoms: readonly string[], tokens: Token[]): void {
  for (let start = 0; start < atoms.length; ) start += appendNext(atoms, start, tokens);
}

/** Reads the token at `start`, and returns how many atoms it took. */
function appendNext(atoms: readonly string[], start: number, tokens: Token[]): number {
  const atom = atoms[start] ?? "";
  const value = atom < "A" ? Number(atom) : Number.NaN;
  if (Number.isFinite(value)) {
    tokens.push({ kind: "number", value, text: atom });
    return 1;
  }

  // "Second", "m" and 日 are units only where a unit can stand.
  const previous = tokens.at(-1);
  const phrase = phrases.match(atoms, start);
  const takesUnit =
    previous?.kind === "number" || previous?.kind === "per" || previous?.text.startsWith("or ");
  const unit = takesUnit ? units.match(atoms, start) : undefined;
  if (unit && unit.length >= (phrase?.length ?? 0)) {
    tokens.push({ kind: "unit", unit: unit.value, text: atoms.slice(start, start + unit.length).join("") });
    return unit.length;
  }

  const { value: entry, length } = phrase ?? { value: unlistedEntry(atom), length: 1 };
  const text = length === 1 ? atom : atoms.slice(start, start + length).join(/[a-z]/.test(atom) ? " " : "");
  if (entry.kind === "expansion") append(atomsOf(entry.text), tokens);
  else if (entry.kind !== "filler") tokens.push({ text, ...entry });
  return length;
}

const unlistedEntry = remembered(MOST_WORDS, (word): Entry => {
  // The length limit also bounds the recursion on a word such as "nonnonnon…".
  const affix = word.length <= 30 ? AFFIXES.find(([pattern]) => pattern.test(word)) : undefined;
  return affix ? { kind: "expansion", text: word.replace(...affix) } : entryByStem(word);
});
