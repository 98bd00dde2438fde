import type { TokenChances } from "../../model/model.ts";
import { sum } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import type { Row } from "./verdict.ts";

/** A rating and nothing that could be part of another. "Ġ" and "▁" are how some servers spell a space. */
const RATING_TOKEN = /^[\sĠ▁,:]*([1-5])[\s,]*$/;
/** Unless ratings hold this share of the chance at a place, the model was not choosing among them there. */
const RATINGS_CHANCE = { least: 0.9, most: 1.01 };

/**
 * Replaces each written rating with its mean under the model's own chances. The tokens may begin with hidden
 * reasoning, so they are aligned from the end, digit by digit. Where that fails, the written rating stands.
 */
export function expectedRatings(verdict: readonly Row[], tokens: readonly TokenChances[]): Row[] {
  const written = verdict.map(({ id, ratings }) => id + ratings.join("")).join("");
  const digits = tokens
    .flatMap((place) =>
      [...place.token.normalize("NFKC").replace(/\D/g, "")].map((digit) => ({ digit, place })),
    )
    .slice(-written.length);
  if (digits.map(({ digit }) => digit).join("") !== written) return [...verdict];
  let next = 0;
  return verdict.map(({ id, ratings }) => {
    next += String(id).length;
    return { id, ratings: ratings.map((rating) => meanRating(present(digits[next++]).place) ?? rating) };
  });
}

function meanRating({ token, top }: TokenChances): number | undefined {
  const written = ratingOf(token);
  const choices = top.flatMap((choice) => {
    const rating = ratingOf(choice.token);
    return rating === undefined ? [] : [{ rating, chance: Math.exp(choice.logprob) }];
  });
  const total = sum(choices.map(({ chance }) => chance));
  const isSound = total >= RATINGS_CHANCE.least && total <= RATINGS_CHANCE.most;
  if (!isSound || !choices.some(({ rating }) => rating === written)) return undefined;
  // To a tenth, or a 4 with one chance in a million of being a 3 would fall short of "4 or more".
  return Math.round((10 * sum(choices.map(({ rating, chance }) => rating * chance))) / total) / 10;
}

function ratingOf(token: string): number | undefined {
  const digit = RATING_TOKEN.exec(token.normalize("NFKC"))?.[1];
  return digit === undefined ? undefined : Number(digit);
}
