import { relative, sep } from "node:path";
import { getOrSet } from "../../support/collections.ts";
import { InputError } from "../../support/errors.ts";
import { extensionOf } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { pathwaysOf } from "../../tree/pathways.ts";
import { type InspectedTree, inspectTreeSource, TREE_EXTENSIONS, type TreeFile } from "../../tree/read.ts";
import { checkNumbers } from "../check-numbers.ts";
import { treePath } from "../store/names.ts";
import { Section } from "../text/sections.ts";
import { statementsOf } from "../text/statements.ts";
import type { Work } from "../work.ts";
import { tooManyPathways } from "./check-draft.ts";
import { inspectPathways } from "./inspect.ts";

/** A sound tree of the benchmark. Both paths are from its folder. */
export interface LoadedTree extends Pick<TreeFile, "tree" | "hash"> {
  path: string;
  guideline?: string;
  /** A new edition may yet replace it. */
  isUnsettled: boolean;
}

/** Every tree in `trees/` that passes `check`, whoever wrote it. The rest are noted. */
export function loadTrees(work: Work, unsettled: ReadonlySet<string>): LoadedTree[] {
  const { folder, settings } = work;
  const pathOf = (file: string): string => relative(folder.root, file).replaceAll(sep, "/");
  function inspect(path: string): InspectedTree {
    try {
      return inspectTreeSource(folder.fileOf(path), folder.read(path) ?? "", {
        within: folder.root,
        moreChecks: checkNumbers,
        guidelineAt: (file) => folder.read(pathOf(file)),
      });
    } catch (error) {
      if (error instanceof InputError) return { problems: [...error.problems] };
      throw error;
    }
  }

  const paths = folder.list("trees").filter((path) => TREE_EXTENSIONS.includes(extensionOf(path)));
  return paths.flatMap((path) => {
    const { treeFile, problems } = inspect(path);
    const pathways = treeFile ? pathwaysOf(treeFile.tree).length : 0;
    if (pathways > settings.maxPathways)
      problems.push({ file: folder.fileOf(path), ...tooManyPathways(pathways, settings.maxPathways) });
    const isUnsettled = unsettled.has(path);
    if (!isUnsettled) for (const problem of problems) work.notes.push({ kind: "tree", ...problem });
    if (treeFile === undefined || problems.length > 0) return [];
    const { tree, hash, guideline } = treeFile;
    return [{ path, tree, hash, guideline: guideline && pathOf(guideline.file), isUnsettled }];
  });
}

/** A person's tree is inspected too, but their word stands: what is found is a doubt, and holds nothing back. */
export async function inspectTheirs(work: Work, trees: readonly LoadedTree[]): Promise<void> {
  const { folder, models } = work;
  for (const [name, { outdated }] of folder.record.trees) {
    if (outdated === undefined || outdated !== hashOf(folder.read(treePath(name)) ?? "")) continue;
    const problem = "The model does not find this edited tree's decision in the new edition.";
    work.note(
      "doubt",
      treePath(name),
      problem,
      "Delete the tree or, if it still holds, say so in a comment.",
    );
  }
  const theirs = trees.filter(({ path, isUnsettled }) => !isUnsettled && folder.isTheirs(path));
  const texts = new Map<string, Section>();
  const textOf = (path: string): Section =>
    getOrSet(texts, path, () => new Section(statementsOf(folder.read(path) ?? "")));
  await work.map("Inspecting edited trees", theirs, ({ path, tree, guideline }) =>
    work.attempt(path, async () => {
      const doubts = await inspectPathways(models.checker, tree, guideline ? textOf(guideline) : undefined);
      for (const { problem, fix } of doubts) work.note("doubt", path, problem, fix);
    }),
  );
}
