import { remembered } from "../support/remembered.ts";
import { comparable } from "../support/typed.ts";

/** A benchmark's cases offer the same options again and again. */
const comparableOption = remembered(1000, comparable);

/** What may follow an option's text without changing it: the end of the sentence, or a reason. */
const AFTER_TEXT = /^(?:$|[.。!](?!\d)| ?\(| ?[-–—] |,? (?:because|since|as)\b|,?因为)/;
const LETTER =
  /^(?:(?:option|choice|letter) |选项 ?|选 ?)?(?<open>[([【<{])?(?<letter>[A-Z])(?<close>[)\]】>}])?(?![A-Z\d]|[-'’][A-Z\d])(?<rest>.*)/i;
const SECOND_LETTER = /^ ?(?:[,/&+、]|,? ?(?:or|and|或者?|和))\s?[([]?[A-Z](?![A-Za-z\d-]| [a-z])/;
/** The letter is part of a phrase in "A statin", "B cells" and "E. coli". */
const PHRASE_AFTER = /^(?: (?!(?:because|since|as|is|which|given|based|and|but)\b)|\. ?)[a-z]/;

/** The index of the longest of these texts that the answer starts with, and then adds nothing to. */
export function textMatch(answer: string, texts: readonly string[]): number | undefined {
  const said = comparable(answer);
  return texts
    .map((text, index) => ({ wanted: comparableOption(text), index }))
    .filter(({ wanted }) => said.startsWith(wanted) && AFTER_TEXT.test(said.slice(wanted.length)))
    .sort((a, b) => b.wanted.length - a.wanted.length)[0]?.index;
}

/** The option that an answer names, by its letter or by its own text. Anything unclear names none. */
export function choiceOf(answer: string, options: readonly string[]): number | undefined {
  const [first = "", ...others] = answer.split("\n").map((line) => line.trim());
  const choice = choiceIn(first, options);
  // A model that lists the options again has chosen none of them.
  const isList = others.some((line) => (choiceIn(line, options) ?? choice) !== choice);
  return isList ? undefined : choice;
}

function choiceIn(answer: string, options: readonly string[]): number | undefined {
  const plain = answer
    .normalize("NFKC")
    .replace(/\\(?:boxed|text(?:bf)?|mathrm)\{([^{}]*)\}/g, "$1")
    .replace(/^[$"“' ]+|\$/g, "");
  const { open, letter, close, rest = "" } = LETTER.exec(plain)?.groups ?? {};
  const index = (letter?.toUpperCase().charCodeAt(0) ?? Number.NaN) - 65;
  const named = textMatch(rest.replace(/^[\s.:,、。–—-]+/, "").replace(/^\((.*)\)\.?$/, "$1"), options);
  const isAlone = /^[\s.。"”']*$/.test(rest);
  const byText = textMatch(answer, options);
  if (letter === undefined || !(index < options.length) || (byText !== undefined && !isAlone)) return byText;

  if (named !== undefined) return named === index ? index : undefined;
  if (SECOND_LETTER.test(rest)) return undefined;
  if (isAlone || open || close) return index;
  const isArticle = /[AI]/.test(letter) && /^ [A-Z\d]/.test(rest);
  const isWord = letter !== letter.toUpperCase() || isArticle || PHRASE_AFTER.test(rest);
  return isWord ? undefined : index;
}
