import { present } from "../../support/errors.ts";
import { garblingOf } from "../../support/garbled.ts";
import { languageOf } from "../../support/language.ts";
import { phraseFinder, wordsOf } from "../../tree/giveaways.ts";
import { demandsOf, type Pathway } from "../../tree/pathways.ts";
import type { Outcome, Tree } from "../../tree/tree.ts";
import { comparisonsIn } from "../../tree/verdict.ts";
import { digitsIn, numbersIn, unitNamed } from "../numbers.ts";
import { LANGUAGE_NAMES } from "../prompt.ts";
import { statementsOf } from "../text/statements.ts";
import type { Patient } from "./plan.ts";
import type { Written } from "./write.ts";

/** A shorter step, such as "No cough", is only a finding, and there is hardly another way to state it. */
const WORDS_IN_A_TELLING_STEP = { en: 5, zh: 10 };
const LONGEST_VIGNETTE = 4000;

/** What rules alone find wrong with a vignette, which spares the call that would verify it. */
export function faultOf(vignette: string, { pathway, facts = {} }: Patient, tree: Tree): string | undefined {
  if (vignette === "" || vignette.length > LONGEST_VIGNETTE)
    return `It must have from 1 to ${LONGEST_VIGNETTE} characters.`;
  const garbling = garblingOf(vignette);
  if (garbling) return `It ${garbling}.`;
  if (languageOf(vignette) !== tree.language) return `It is not in ${LANGUAGE_NAMES[tree.language]}.`;
  const giveaway = giveawayIn(vignette, pathway, tree);
  if (giveaway) return `It gives away "${giveaway}".`;

  const numbers = numbersIn(vignette);
  const stated = new Set([...digitsIn(vignette), ...numbers.map(({ value }) => value)].map(Math.abs));
  for (const [name, value] of Object.entries(facts)) {
    const { label, domain } = present(tree.variables.get(name));
    if (domain.kind === "number" && value !== null && !stated.has(Math.abs(Number(value))))
      return `It does not give ${label} as ${value}.`;
  }

  const comparisons = demandsOf(pathway.turns).flatMap(({ test }) => comparisonsIn(test));
  const limit = numbers.find(
    ({ value, side, unit }) =>
      side !== undefined &&
      comparisons.some(
        ({ variable, values }) =>
          values.includes(value) &&
          facts[variable] !== value &&
          unitNamed(tree.variables.get(variable)?.unit)?.dimension === unit?.dimension,
      ),
  );
  return limit && `It names the threshold ${limit.value}.`;
}

/** The pathway's outcome, or one of its steps, if the vignette holds it word for word. */
export function giveawayIn(
  vignette: string,
  { turns, leaf }: Pathway<Outcome>,
  { language }: Tree,
): string | undefined {
  const steps = turns
    .map(({ branch }) => branch.step)
    .filter((step) => wordsOf(step).length >= WORDS_IN_A_TELLING_STEP[language]);
  return phraseFinder([leaf.outcome, ...leaf.acceptable, ...steps])(vignette);
}

/** A twin's vignette is its double's with one passage changed, so the wording cannot be what tells them apart. */
export function twinOf({ vignette, twin }: Written): { vignette: string } | { fault: string } {
  if (!twin?.replace) return { fault: 'The "twin" is missing.' };
  const [before, after, ...more] = vignette.split(twin.replace);
  if (after === undefined || more.length > 0)
    return { fault: 'The passage to "replace" must stand in the vignette exactly once.' };
  if ([twin.replace, twin.with].some((passage) => statementsOf(passage).length > 1))
    return { fault: "The twin must differ within one sentence." };
  return { vignette: before + twin.with + after };
}
