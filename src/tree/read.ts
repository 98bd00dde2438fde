import { dirname, isAbsolute, join } from "node:path";
import { quoteFinder } from "../guideline/quotes.ts";
import { readGuideline } from "../guideline/read.ts";
import { InputError, type Problem } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import type { FieldProblem } from "../support/schema.ts";
import { parseYaml } from "../support/yaml-file.ts";
import { checkLinks } from "./check-links.ts";
import { checkPathways } from "./check-pathways.ts";
import { parseTree } from "./parse.ts";
import type { Tree } from "./tree.ts";

export const TREE_EXTENSIONS = [".yaml", ".yml", ".json"];

export interface TreeFile {
  file: string;
  source: string;
  tree: Tree;
  /** Names the tree's content: comments, layout and the guideline's place do not count. */
  hash: string;
  guideline?: { file: string; text: string };
}

/** A tree that has passed every check. */
export function readTree(file: string): TreeFile {
  const { treeFile, problems } = inspectTree(file);
  if (treeFile === undefined) throw new InputError(problems);
  return treeFile;
}

/** Every problem of a tree file in the order of its lines, and the tree if there is none. */
export function inspectTree(file: string): { treeFile?: TreeFile; problems: Problem[] } {
  const source = readText(file);
  const yaml = parseYaml(file, source);
  if (yaml.problems.length > 0) return { problems: yaml.problems };

  const { tree, links, problems: fieldProblems } = parseTree(yaml.content ?? {});
  const { problems: linkProblems, isTooLarge } = checkLinks(tree.root, links);
  const { guideline, problems: quoteProblems } = checkQuotes(tree, dirname(file));
  const problems = [
    ...fieldProblems,
    ...linkProblems,
    ...quoteProblems,
    ...(isTooLarge ? [] : checkPathways(tree)),
  ]
    .map(({ path, problem, fix }) => ({ file, line: yaml.lineOf(path), problem, fix }))
    .sort((a, b) => a.line - b.line);
  if (problems.length > 0) return { problems };
  const hash = hashOf({ ...Object(yaml.content), guideline: undefined });
  return { treeFile: { file, source, tree, hash, guideline }, problems };
}

function checkQuotes(tree: Tree, folder: string): Pick<TreeFile, "guideline"> & { problems: FieldProblem[] } {
  if (tree.guideline === undefined) return { problems: [] };
  const file = isAbsolute(tree.guideline) ? tree.guideline : join(folder, tree.guideline);
  let text: string;
  try {
    text = readGuideline(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const lead = `The guideline ${file} cannot be used.`;
    return {
      problems: error.problems.map(({ problem, fix }) => ({
        path: ["guideline"],
        problem: `${lead} ${problem}`,
        fix,
      })),
    };
  }
  const find = quoteFinder(text);
  const problems = [...tree.nodes.values()].flatMap(({ id, cite }) =>
    cite.flatMap(({ quote }, index): FieldProblem[] => {
      if (find(quote) !== undefined) return [];
      const problem = `The quote "${quote}" is not in ${tree.guideline}.`;
      return [
        {
          path: ["nodes", id, "cite", index],
          problem,
          fix: "Copy it exactly, with every digit, sign and unit.",
        },
      ];
    }),
  );
  return { guideline: { file, text }, problems };
}
