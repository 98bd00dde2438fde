import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { readGuideline } from "../guideline/read.ts";
import { InputError, type Problem } from "../support/errors.ts";
import { extensionOf, kindOf } from "../support/files.ts";
import { isInside } from "../support/inside.ts";
import { type FieldProblem, inLineOrder } from "../support/schema.ts";
import { newerFormatProblem } from "../support/stored.ts";
import { readYamlSource } from "../support/yaml-file.ts";
import { checkLinks } from "./check-links.ts";
import { checkPathways } from "./check-pathways.ts";
import { checkQuotes } from "./check-quotes.ts";
import { checkWording } from "./check-wording.ts";
import { parseTreeSource, treeHashOf } from "./content.ts";
import type { Tree } from "./tree.ts";

export const TREE_EXTENSIONS = [".yaml", ".yml", ".json"];

/** A benchmark's. `build` holds back in `review/` the trees that it could not mend. */
export const TREE_FOLDERS = ["trees", "review"];

export interface TreeFile {
  file: string;
  source: string;
  tree: Tree;
  /** Names the tree's content: comments, layout and the guideline's place do not count. */
  hash: string;
  guideline?: { file: string; text: string };
}

export interface InspectedTree {
  /** Only if there are no `problems`. */
  treeFile?: TreeFile;
  problems: Problem[];
}

export interface InspectOptions {
  /** The folder that its guideline may not leave: by default its own or, for one in `trees/`, the benchmark's. */
  within?: string;
  moreChecks?: (tree: Tree) => FieldProblem[];
  /** Gives a guideline that is not on disk as the tree should see it. */
  guidelineAt?: (file: string) => string | undefined;
}

/** A tree that has passed every check. */
export function readTree(file: string, options?: InspectOptions): TreeFile {
  const { treeFile, problems } = inspectTree(file, options);
  if (treeFile === undefined) throw new InputError(problems);
  return treeFile;
}

/** Every problem of a tree file, in the order of its lines. */
export function inspectTree(file: string, options: InspectOptions = {}): InspectedTree {
  if (kindOf(file) === "file" && !TREE_EXTENSIONS.includes(extensionOf(file))) {
    throw new InputError({
      file,
      problem: "This is not a tree file.",
      fix: "Name a .yaml or .json tree. If this is a guideline, name the tree whose `guideline` it is.",
    });
  }
  return inspectTreeSource(file, readYamlSource(file), options);
}

/** The same, for the text that `file` has or is about to get. */
export function inspectTreeSource(file: string, source: string, options: InspectOptions): InspectedTree {
  const { moreChecks } = options;
  const yaml = parseTreeSource(file, source);
  if (yaml.parsed === undefined) return { problems: yaml.problems };
  const { tree, links, problems: fieldProblems, content } = yaml.parsed;
  if (Object(content).resourceType !== undefined) {
    const fix = "Make trees of it with `guidepath convert FILE --to tree --out FOLDER`.";
    return { problems: [{ file, line: 1, problem: "This is a FHIR resource, and not a tree.", fix }] };
  }
  const newer = newerFormatProblem(Object(content).format);
  if (newer) return { problems: [{ file, line: yaml.lineOf(["format"]), ...newer }] };

  const { problems: linkProblems, isTooLarge } = checkLinks(tree.root, links);
  const { guideline, problems: guidelineProblems } = guidelineOf(tree, dirname(file), options);
  const located = [
    ...fieldProblems,
    ...linkProblems,
    ...guidelineProblems,
    ...(guideline ? checkQuotes(tree, guideline.text) : []),
    ...(isTooLarge ? [] : [checkWording, checkPathways, moreChecks].flatMap((check) => check?.(tree) ?? [])),
  ].map(yaml.locate);
  const problems = inLineOrder([...yaml.problems, ...located]);
  if (problems.length > 0) return { problems };
  const hash = treeHashOf(content);
  return { treeFile: { file, source, tree, hash, guideline }, problems };
}

function homeOf(folder: string): string {
  return TREE_FOLDERS.includes(basename(resolve(folder))) ? join(folder, "..") : folder;
}

function guidelineOf(
  { guideline }: Tree,
  folder: string,
  { within = homeOf(folder), guidelineAt }: InspectOptions,
): Pick<TreeFile, "guideline"> & { problems: FieldProblem[] } {
  if (guideline === undefined) return { problems: [] };
  const file = isAbsolute(guideline) ? guideline : join(folder, guideline);
  try {
    if (!isInside(within, file)) {
      throw new InputError({
        problem: `It is outside ${resolve(within)}.`,
        fix: "Put a copy there, and name that.",
      });
    }
    return { guideline: { file, text: guidelineAt?.(file) ?? readGuideline(file) }, problems: [] };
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
}
