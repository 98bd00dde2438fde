import { InputError } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { refuseNewer } from "../support/stored.ts";
import { parseYaml } from "../support/yaml-file.ts";
import { checkLinks } from "./check-links.ts";
import { parseTree } from "./parse.ts";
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

/** A tree as it is written, without the checks of its logic and quotes, which are slow. Unless `isOnlyDrawn`, its
 *  links must be sound, since a walk round a cycle would never end. */
export function readTreeContent(
  file: string,
  { isOnlyDrawn = false } = {},
): TreeContent & { content: unknown } {
  const yaml = parseYaml(file, readText(file), mendSlips);
  if (yaml.content === undefined) throw new InputError(yaml.problems);
  refuseNewer(file, Object(yaml.content).format);
  const { tree, links, problems } = parseTree(yaml.content ?? {});
  if (!isOnlyDrawn) problems.push(...checkLinks(tree.root, links).problems);
  if (problems.length === 0) return { tree, hash: treeHashOf(yaml.content), content: yaml.content };
  throw new InputError(
    problems.map(({ path, problem, fix }) => ({ file, line: yaml.lineOf(path), problem, fix })),
  );
}
