import { type Problem, present } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { guidelinePath, heldPath, treePath } from "../store/names.ts";
import type { Work } from "../work.ts";
import { checkDraft } from "./check-draft.ts";
import { type Draft, draftIn, type Source, sourceOf } from "./draft.ts";
import { repairTree } from "./extract.ts";
import { inspectPathways } from "./inspect.ts";
import { retire } from "./read-sections.ts";

interface Task {
  name: string;
  draft: Draft;
  source: Source;
}

interface Refined {
  text: string;
  problems: Problem[];
  repairs: number;
}

/** Takes each draft to `trees/` or, if it cannot be mended, to `review/`. Gives the paths of trees that are
 *  about to be replaced, on which no more should be spent. */
export async function settleDrafts(work: Work, sources: readonly Source[]): Promise<Set<string>> {
  const { folder } = work;
  const { guidelines, trees } = folder.record;
  const isRead = ({ guideline, section }: Source): boolean =>
    present(guidelines.get(guideline)).read.includes(section.hash);
  const unread = new Set(sources.filter((source) => !isRead(source)).map(({ guideline }) => guideline));
  const byKey = new Map(sources.map((source) => [`${source.guideline} ${source.section.hash}`, source]));
  const textHashes = new Map(
    [...guidelines.keys()].map((name) => [name, hashOf(folder.read(guidelinePath(name)))]),
  );
  const unsettled = new Set<string>();
  const tasks: Task[] = [];

  for (const [name, origin] of trees) {
    const source = byKey.get(`${origin.guideline} ${origin.section}`);
    if (folder.isTaken(heldPath(name))) {
      folder.put(heldPath(name), undefined);
      origin.draft = undefined;
    }
    if (source === undefined && unread.has(origin.guideline)) unsettled.add(treePath(name));
    else if (source === undefined) retire(work, name);
    else if (origin.draft) tasks.push({ name, draft: origin.draft, source });
    else if (guidelines.get(origin.guideline)?.textHash !== textHashes.get(origin.guideline)) {
      // Its words are the same, but they may be on other pages.
      const draft = draftIn(folder.read(treePath(name)));
      if (draft) folder.put(treePath(name), sourceOf(draft, source));
    }
  }
  for (const [name, guideline] of guidelines) guideline.textHash = textHashes.get(name);

  const results = await work.map("Checking trees", tasks, (task) =>
    work.attempt(treePath(task.name), () => refine(work, task)),
  );
  for (const [index, { name }] of tasks.entries()) {
    const result = present(results[index]);
    if (typeof result === "object") place(work, name, result);
    else unsettled.add(treePath(name));
  }
  for (const path of folder.list("review").filter((one) => one.endsWith(".yaml") && folder.isTheirs(one)))
    work.note("tree", path, "This tree gives no cases where it is.", "Once it is mended, move it to trees/.");
  return unsettled;
}

/** Rules go first, since they cost nothing, and a tree that breaks one cannot be walked. */
async function refine({ folder, models, settings }: Work, { name, draft, source }: Task): Promise<Refined> {
  for (let repairs = 0; ; repairs++) {
    const text = sourceOf(draft, source);
    const checked = checkDraft(folder.fileOf(heldPath(name)), text, source.section, settings.maxPathways);
    const problems = checked.treeFile
      ? await inspectPathways(models.checker, checked.treeFile.tree, source.section)
      : checked.problems;
    if (problems.length === 0 || repairs >= settings.repairs) return { text, problems, repairs };
    draft = await repairTree(models.author, source, draftIn(text) ?? draft, problems, repairs + 1);
  }
}

function place(work: Work, name: string, { text, problems, repairs }: Refined): void {
  const { folder, made } = work;
  const origin = present(folder.record.trees.get(name));
  const [path, held] = [treePath(name), heldPath(name)];
  const [isSound, before] = [problems.length === 0, folder.read(path)];
  origin.repairs = repairs;
  if (folder.put(path, isSound ? text : undefined) && isSound) {
    folder.put(held, undefined);
    origin.draft = undefined;
    made.trees += Number(text !== before);
    return;
  }
  if (!folder.put(held, text)) return;
  for (const problem of problems) work.notes.push({ ...problem, kind: "tree", file: folder.fileOf(held) });
  if (folder.isTheirs(path)) {
    const problem = `This is the model's version of ${path}, which a person has edited.`;
    work.note("tree", held, problem, "Carry over what is right, and delete this file.");
  }
}
