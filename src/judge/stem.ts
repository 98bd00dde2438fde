/** A crude English stem: "pregnant" and "pregnancy", or "anaemia" and "anemic", come out alike. */
export function stem(word: string): string {
  if (word.length < 4 || /[^a-z]/.test(word)) return word;
  return word
    .replace(/[ao]e(?=[a-z]{2})/, "e")
    .replace(/our/, "or")
    .replace(/(?<=..)ies$|(?<=..)ied$/, "y")
    .replace(/(?<![sui])s$/, "")
    .replace(/(?<=.{4})ly$/, "")
    .replace(
      /(?<=.{3})(?:[ae]n(?:t|ce|cy)|at(?:ion|ing|ed|e)|ion|ing|ness|ful|ity|ive|ed|er|ia|ic|al|e|y)$/,
      "",
    )
    .replace(/(?<=..)(.)\1$/, "$1")
    .replace(/iz$/, "is");
}
