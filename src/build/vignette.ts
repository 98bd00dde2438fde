import { getOrSet } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Random } from "../support/random.ts";
import { giveawayFinder } from "../tree/giveaways.ts";
import {
  ANY_VALUE,
  type Facts,
  PLACEHOLDER,
  placeholdersIn,
  type Tree,
  UNKNOWN_VALUE,
  type Value,
  type Variable,
} from "../tree/tree.ts";
import { decimalsOf } from "../tree/values.ts";
import { comparisonsIn } from "../tree/verdict.ts";
import { WORDINGS, type Wording } from "./wording.ts";

const MOST_ASIDES = 2;

/** A sentence for one fact, and the facts that it states: a phrase such as "{sbp}/{dbp}" states two. */
interface Finding {
  sentence: string;
  names: string[];
}

/** Writes a tree's vignettes: every fact once, as a finding, in varied words and order. */
export class VignetteWriter {
  readonly #tree: Tree;
  readonly #wording: Wording;
  readonly #giveawayIn: ReturnType<typeof giveawayFinder>;
  readonly #isDiscreet = new Map<string, boolean>();
  readonly #mayUse: (phrase: string) => boolean;

  constructor(tree: Tree, mayUse: (phrase: string) => boolean = () => true) {
    this.#mayUse = mayUse;
    this.#tree = tree;
    this.#wording = WORDINGS[tree.language];
    this.#giveawayIn = giveawayFinder(tree);
  }

  write(facts: Facts, random: Random): string {
    const unsaid = this.#inReadingOrder(facts, random);
    const sentences: string[] = [];
    for (const name of unsaid) {
      const { sentence, names } = this.#finding(name, facts, unsaid, random);
      sentences.push(sentence);
      for (const said of names) unsaid.delete(said);
    }
    const asides = random
      .shuffled(this.#wording.asides.filter(this.#mayUse))
      .slice(0, Math.max(random.below(MOST_ASIDES + 1), sentences.length === 0 ? 1 : 0))
      .map((aside) => aside.replace("{number}", String(2 + random.below(38))));
    for (const aside of asides)
      sentences.splice(sentences.length - random.below(sentences.length / 2), 0, aside);
    return sentences.map((sentence) => this.#punctuated(sentence)).join(this.#wording.betweenSentences);
  }

  /** A random order, except that what opens comes first, and a finding follows those that it depends on. */
  #inReadingOrder(facts: Facts, random: Random): Set<string> {
    const { variables } = this.#tree;
    const ordered = new Set<string>();
    const add = (name: string): void => {
      if (ordered.has(name) || !Object.hasOwn(facts, name)) return;
      const { when } = present(variables.get(name));
      for (const { variable } of when ? comparisonsIn(when) : []) add(variable);
      ordered.add(name);
    };
    const names = random.shuffled(Object.keys(facts));
    for (const name of [...names.filter((one) => variables.get(one)?.opens), ...names]) add(name);
    return ordered;
  }

  #finding(name: string, facts: Facts, unsaid: ReadonlySet<string>, random: Random): Finding {
    const variable = present(this.#tree.variables.get(name));
    const value = facts[name] ?? null;
    const nameOf = (placeholder: string): string => (placeholder === "value" ? name : placeholder);
    const own = ownPhrases(variable, value)
      .filter(this.#mayUse)
      .flatMap((phrase) => {
        const names = placeholdersIn(phrase).map(nameOf);
        if (!names.every((other) => unsaid.has(other) && facts[other] !== null)) return [];
        const sentence = phrase.replace(PLACEHOLDER, (_, placeholder: string) =>
          shown(present(this.#tree.variables.get(nameOf(placeholder))), present(facts[nameOf(placeholder)])),
        );
        return [{ sentence, names: [name, ...names] }];
      });
    const isDiscreet = ({ sentence }: Finding): boolean =>
      getOrSet(this.#isDiscreet, sentence, () => this.#giveawayIn(sentence) === undefined);
    if (own.some(isDiscreet)) return random.pick(own.filter(isDiscreet));
    const stock = this.#stockPhrases(variable, value).map((sentence) => ({ sentence, names: [name] }));
    // Where a step is only the finding's name, no wording can avoid it.
    return random.pick(stock.some(isDiscreet) ? stock.filter(isDiscreet) : stock);
  }

  #stockPhrases(variable: Variable, value: Value | null): string[] {
    const { label, unit, domain } = variable;
    const fill = (phrases: readonly string[], text = ""): string[] =>
      phrases
        .filter(this.#mayUse)
        .map((phrase) => phrase.replace(PLACEHOLDER, (_, key: string) => (key === "label" ? label : text)));
    if (value === null) return fill(this.#wording.unknown);
    if (domain.kind === "boolean") return fill(value ? this.#wording.present : this.#wording.absent);
    const gap = unit === undefined || /^[%°\p{Script=Han}]/u.test(unit) ? "" : " ";
    return fill(this.#wording.measured, `${shown(variable, value)}${gap}${unit ?? ""}`);
  }

  #punctuated(sentence: string): string {
    // Only a plain word takes a capital: eGFR and pH keep their spelling.
    const opened = sentence.replace(/^[a-z](?=[a-z'-]*(?![\p{L}\d]))/u, (letter) => letter.toUpperCase());
    return /[.!?。！？]$/.test(opened) ? opened : opened + this.#wording.fullStop;
  }
}

function ownPhrases({ say }: Variable, value: Value | null): readonly string[] {
  const fitting = value === null ? [UNKNOWN_VALUE] : [String(value), ANY_VALUE];
  return say.filter((phrase) => fitting.includes(phrase.value)).map(({ text }) => text);
}

function shown({ domain }: Variable, value: Value): string {
  if (domain.kind !== "number" || typeof value !== "number") return String(value);
  return value.toFixed(decimalsOf([domain.step, value]));
}
