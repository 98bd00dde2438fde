import type { Tree } from "./tree.ts";

/** Finds a step or an outcome of the tree in a sentence. A vignette that held one would give the reasoning away. */
export function giveawayFinder({ nodes }: Tree): (sentence: string) => string | undefined {
  const giveaways = [...nodes.values()]
    .flatMap((node) => {
      if (node.kind === "question") return node.branches.map(({ step }) => step);
      return node.kind === "outcome" ? [node.outcome] : [];
    })
    .map((text) => ({ text, words: comparable(text) }));
  return (sentence) => {
    const said = comparable(sentence);
    return giveaways.find(({ words }) => said.includes(words))?.text;
  };
}

/** Words between single spaces, so that one text holds another only as whole words. */
function comparable(text: string): string {
  return ` ${(text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\d])+/gu) ?? []).join(" ")} `;
}
