import { remembered } from "../support/remembered.ts";

/** More than a guideline and its replies use. */
export const MOST_WORDS = 10_000;

/** A crude English stem: "pregnant" and "pregnancy", or "anaemia" and "anemic", come out alike. */
export const stem = remembered(MOST_WORDS, (word) => {
  if (word.length < 4 || /[^a-z]/.test(word)) return word;
  return word
    .replace(/[ao]e(?=[a-z]{2})/, "e")
    .replace(/our/, "or")
    .replace(/(?<=..)ies$|(?<=..)ied$/, "y")
    .replace(/(?<![sui])s$/, "")
    .replace(/(?<=.{4})ly$/, "")
    .replace(/(?<=..[^e])ed$|(?<=...)ing$/, "")
    .replace(/(?<=.{3})(?:[ae]n(?:t|ce|cy)|at(?:ion|e)?|ion|ness|ful|ity|ive|ia|ic|al|e|y)$|(?<=.{4})er$/, "")
    .replace(/(?<=..)(.)\1$/, "$1")
    .replace(/iz$/, "is");
});
