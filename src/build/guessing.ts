import type { Case } from "../benchmark/case.ts";
import { groupBy, largest, mean } from "../support/collections.ts";
import { wordsOf } from "../tree/giveaways.ts";

/** An option as it is offered in one case. */
interface Offer {
  text: string;
  place: number;
  options: readonly string[];
  isRight: boolean;
}

/** How good an option looks to one who cannot see the patient. */
type Guesser = (offer: Offer) => number;

const GUESSERS = {
  chance: () => () => 0,
  commonestLetter: (taught) => timesRight(taught, ({ place }) => place),
  longestOption: () => (offer) => offer.text.length,
  commonestOption: (taught) => timesRight(taught, ({ text }) => text),
  commonestOfSet: (taught) =>
    timesRight(taught, ({ text, options }) => JSON.stringify([text, options.toSorted()])),
  optionWords: byWords,
} satisfies Record<string, (taught: readonly Offer[]) => Guesser>;

export interface Guessing {
  cases: number;
  accuracy: Record<keyof typeof GUESSERS, number>;
}

/** What the options alone give away: the accuracy of guessers that learn from the train split and never read a
 *  vignette, on the test split. */
export function guessingOf(cases: readonly Case[]): Guessing | undefined {
  const taught = cases.filter(({ split }) => split === "train").flatMap(offersOf);
  const asked = cases.filter(({ split, options }) => split === "test" && options).map(offersOf);
  if (asked.length === 0 || taught.length === 0) return undefined;
  const accuracy = Object.entries(GUESSERS).map(([name, learn]) => {
    const guesser = learn(taught);
    return [name, mean(asked.map((offers) => chanceOfRight(offers, guesser)))];
  });
  return { cases: asked.length, accuracy: Object.fromEntries(accuracy) };
}

function offersOf({ options = [], outcome, acceptable = [] }: Case): Offer[] {
  return options.map((text, place) => ({
    text,
    place,
    options,
    isRight: [outcome, ...acceptable].includes(text),
  }));
}

/** A tie is worth what a random pick among the tied would earn. */
function chanceOfRight(offers: readonly Offer[], guesser: Guesser): number {
  const scores = offers.map(guesser);
  const best = largest(scores);
  return mean(offers.filter((_, index) => scores[index] === best).map(({ isRight }) => Number(isRight)));
}

function timesRight(taught: readonly Offer[], keyOf: (offer: Offer) => unknown): Guesser {
  const right = groupBy(
    taught.filter(({ isRight }) => isRight),
    keyOf,
  );
  return (offer) => right.get(keyOf(offer))?.length ?? 0;
}

/** The mean, over an option's words, of how often an option with that word was right. */
function byWords(taught: readonly Offer[]): Guesser {
  const usual = mean(taught.map(({ isRight }) => Number(isRight)));
  const uses = taught.flatMap(({ text, isRight }) => wordsOf(text).map((word) => ({ word, isRight })));
  // One use at the usual rate is added, so that a word seen once is not taken for certain.
  const rates = new Map(
    [...groupBy(uses, ({ word }) => word)].map(([word, its]) => [
      word,
      mean([usual, ...its.map(({ isRight }) => Number(isRight))]),
    ]),
  );
  return ({ text }) => mean(wordsOf(text).map((word) => rates.get(word) ?? usual)) || usual;
}
