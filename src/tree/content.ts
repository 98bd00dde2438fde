import { InputError } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { refuseNewer } from "../support/stored.ts";
import { parseYaml, readYamlSource, type YamlFile } from "../support/yaml-file.ts";
import { checkLinks } from "./check-links.ts";
import { type ParsedTree, parseTree } from "./parse.ts";
import { mendSlips } from "./slips.ts";
import type { Tree } from "./tree.ts";

export interface TreeContent {
  tree: Tree;
  hash: string;
}

/** Comments, layout, reviews and the guideline's place do not count. */
export function treeHashOf(content: unknown): string {
  return hashOf({ ...Object(content), guideline: undefined, reviews: undefined });
}

export function parseTreeSource(file: string, source: string): YamlFile<ParsedTree> {
  return parseYaml(file, source, parseTree, mendSlips);
}

/** A tree as it is written, without the checks of its logic and quotes, which are slow. Unless `isOnlyDrawn`, its
 *  links must be sound, since a walk round a cycle would never end. */
export function readTreeContent(
  file: string,
  { isOnlyDrawn = false } = {},
): TreeContent & { content: unknown } {
  const yaml = parseTreeSource(file, readYamlSource(file));
  if (yaml.parsed === undefined) throw new InputError(yaml.problems);
  const { tree, links, content } = yaml.parsed;
  refuseNewer(file, Object(content).format);
  const problems = yaml.parsed.problems.concat(isOnlyDrawn ? [] : checkLinks(tree.root, links).problems);
  if (problems.length > 0) throw new InputError(problems.map(yaml.locate));
  return { tree, hash: treeHashOf(content), content };
}
