import { namePages } from "../../guideline/pages.ts";
import { CallError } from "../../model/model.ts";
import { largest, unique } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { languageOf } from "../../support/language.ts";
import { freeName, guidelinePath, heldPath, slugOf, treePath } from "../store/names.ts";
import type { Origin } from "../store/record.ts";
import { Section } from "../text/sections.ts";
import { statementsOf } from "../text/statements.ts";
import type { Work } from "../work.ts";
import { type Draft, draftIn, quotesIn, type Source } from "./draft.ts";
import { type Extraction, extractTrees } from "./extract.ts";

const TITLE_LENGTH = 200;

interface Task {
  source: Source;
  /** The trees of an earlier edition that this section takes over. */
  earlier: Map<string, Draft>;
}

/** Has the model read every section that it has not, and records their trees as drafts. Gives all sections. */
export async function readSections(work: Work): Promise<Source[]> {
  const { guidelines } = work.folder.record;
  const tried = new Set<string>();
  const keyOf = ({ guideline, section }: Source): string => `${guideline} ${section.hash}`;
  const sources = new Map<string, Source[]>();
  // A section that proves too long is halved, and its guideline goes round again.
  for (let open = [...guidelines.keys()]; open.length > 0; ) {
    for (const name of open) sources.set(name, sectionsOf(work, name));
    const tasks = open
      .flatMap((name) => tasksOf(work, name, present(sources.get(name))))
      .filter(({ source }) => !tried.has(keyOf(source)) && tried.add(keyOf(source)));
    const results = await work.map("Reading sections", tasks, ({ source, earlier }) =>
      work.attempt(guidelinePath(source.guideline), () =>
        extractTrees(work.models.author, source, earlier).catch((error) => {
          throw error instanceof CallError
            ? new CallError(`${nameOf(source)} was not read. ${error.message}`)
            : error;
        }),
      ),
    );
    const halved = tasks.filter((task, index) => {
      const result = present(results[index]);
      if (typeof result === "object") adopt(work, task, result);
      return result === "tooLong";
    });
    for (const { source } of halved) guidelines.get(source.guideline)?.halved.push(source.section.hash);
    if (halved.length > 0) {
      const message = `Halving sections whose prompt or reply did not fit (${halved.length}). A lower --section-tokens or a higher --max-tokens spares such calls.`;
      work.onProgress({ kind: "warning", message });
    }
    open = unique(halved.map(({ source }) => source.guideline));
  }
  return [...sources.values()].flat();
}

function sectionsOf({ folder, settings }: Work, guideline: string): Source[] {
  const record = present(folder.record.guidelines.get(guideline));
  const whole = new Section(statementsOf(present(folder.read(guidelinePath(guideline)))));
  const [read, wereHalved] = [new Set(record.read), new Set(record.halved)];
  record.halved = [];
  // What has been read stays as it was cut, whatever the limit is now.
  const sections = whole.divided(({ hash, tokens }) => {
    const fits = read.has(hash) || (tokens <= settings.sectionTokens && !wereHalved.has(hash));
    if (!fits) record.halved.push(hash);
    return fits;
  });
  record.read = sections.map(({ hash }) => hash).filter((hash) => read.has(hash));
  const title = whole.statements[0]?.text.slice(0, TITLE_LENGTH) ?? "";
  const language = languageOf(whole.text);
  return sections
    .filter(({ text }) => text !== "")
    .map((section) => ({ guideline, language, title, section }));
}

/** Each tree whose section is gone is offered to the new one that holds most of its quotes. */
function tasksOf({ folder }: Work, guideline: string, sources: readonly Source[]): Task[] {
  const { read } = present(folder.record.guidelines.get(guideline));
  const tasks = sources
    .filter(({ section }) => !read.includes(section.hash))
    .map((source): Task => ({ source, earlier: new Map() }));
  const orphans = [...folder.record.trees].flatMap(([name, origin]) => {
    const isOrphan = origin.guideline === guideline && !read.includes(origin.section);
    const draft = isOrphan ? draftIn(folder.read(treePath(name))) : undefined;
    return draft ? [{ name, draft, quotes: unique(quotesIn(draft)) }] : [];
  });
  const held = tasks.map(({ source: { section } }) =>
    orphans.map(({ quotes }) => quotes.filter((quote) => section.find(quote).length > 0).length),
  );
  for (const [index, { name, draft }] of orphans.entries()) {
    const counts = held.map((row) => present(row[index]));
    tasks[counts.indexOf(largest(counts, 1))]?.earlier.set(name, draft);
  }
  return tasks;
}

function adopt(work: Work, { source, earlier }: Task, { keep, trees }: Extraction): void {
  const { folder } = work;
  const { record } = folder;
  const { guideline, section } = source;
  const origin: Origin = { guideline, section: section.hash };
  const unclaimed = new Set(earlier.keys());
  const isFree = (name: string): boolean =>
    !record.trees.has(name) &&
    [treePath, heldPath].every((pathOf) => folder.read(pathOf(name)) === undefined);

  for (const draft of trees) {
    const given = String(draft.name ?? draft.title ?? "");
    const name = unclaimed.delete(given) ? given : freeName(`${guideline}-${slugOf(given, "tree")}`, isFree);
    record.trees.set(name, { ...origin, draft });
  }
  for (const name of unclaimed) {
    const path = treePath(name);
    if (folder.isTheirs(path)) {
      record.trees.set(name, {
        ...origin,
        outdated: keep.includes(name) ? undefined : hashOf(folder.read(path)),
      });
    } else if (keep.includes(name)) {
      // The model's word that it still holds is checked like any other.
      record.trees.set(name, { ...origin, draft: earlier.get(name) });
    } else retire(work, name);
  }
  record.guidelines.get(guideline)?.read.push(section.hash);
  work.made.sections++;
}

/** Removes a tree whose text is gone, unless a person has made it their own. */
export function retire({ folder }: Work, name: string): void {
  for (const pathOf of [treePath, heldPath]) folder.put(pathOf(name), undefined);
  folder.record.trees.delete(name);
}

function nameOf({ section: { statements, text } }: Source): string {
  const pages = unique(statements.flatMap(({ page }) => page ?? []));
  return `The section that starts "${text.slice(0, 40)}"${pages.length > 0 ? ` (${namePages(pages)})` : ""}`;
}
