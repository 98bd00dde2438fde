import { unique } from "../support/collections.ts";
import type { Tree } from "./tree.ts";

/** Finds a step or an outcome of the tree in a sentence. A vignette that held one would give the reasoning away. */
export function giveawayFinder({ nodes }: Tree): (sentence: string) => string | undefined {
  const texts = [...nodes.values()].flatMap((node) => {
    if (node.kind === "question") return node.branches.map(({ step }) => step);
    return node.kind === "outcome" ? [node.outcome] : [];
  });
  return phraseFinder(texts);
}

/** Finds one of these texts in a sentence, word for word. */
export function phraseFinder(texts: readonly string[]): (sentence: string) => string | undefined {
  const giveaways = new Map(texts.map((text) => [wordsOf(text).join(" "), text]));
  const lengths = unique(texts.map((text) => wordsOf(text).length));
  return (sentence) => {
    const words = wordsOf(sentence);
    const runs = lengths.flatMap((length) =>
      words.map((_, start) => words.slice(start, start + length).join(" ")),
    );
    return runs.map((run) => run && giveaways.get(run)).find(Boolean);
  };
}

/** Each Chinese character counts as a word. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\d])+/gu) ?? []
  );
}
