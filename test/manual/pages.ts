import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/project.ts";

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

/** The manual. A page's `prose` is all that is not in one of its fenced `blocks`. */
export const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"))
  .map((name) => {
    const text = readFileSync(join(ROOT, name), "utf8");
    const blocks = [...text.matchAll(FENCED)].map(([, language, code]) => ({ language, code }));
    return { name, prose: text.replace(FENCED, ""), blocks, commands: blocks.flatMap(commandsIn) };
  });

/** Each command's words, as a shell splits them. In a `console` block, what it prints comes with it. */
function commandsIn({ language, code }) {
  if (language === "sh")
    return code
      .replaceAll("\\\n", "")
      .split("\n")
      .map(wordsOf)
      .filter(({ length }) => length > 0)
      .map((words) => ({ words }));
  if (language !== "console") return [];
  return [...code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, line, output]) => ({
    words: wordsOf(line),
    output,
  }));
}

export function wordsOf(line) {
  const words = line.match(/"[^"]*"|'[^']*'|#.*|\S+/g) ?? [];
  return words
    .filter((word, index) => !word.startsWith("#") && !(word === "npx" && words[index + 1] === "guidepath"))
    .map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
}
