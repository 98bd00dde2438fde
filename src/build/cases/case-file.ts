import { isDeepStrictEqual } from "node:util";
import type { Case, Split } from "../../benchmark/case.ts";
import { CASE_FILE } from "../../benchmark/read.ts";
import { type SplitSettings, splitCases } from "../../benchmark/split.ts";
import { isStale } from "../../benchmark/standing.ts";
import { groupBy, unique } from "../../support/collections.ts";
import { InputError, present } from "../../support/errors.ts";
import { jsonLines } from "../../support/files.ts";
import { Random } from "../../support/random.ts";
import { CaseMaker } from "../case-maker.ts";
import type { Story } from "../store/record.ts";
import type { LoadedTree } from "../trees/load.ts";
import type { Work } from "../work.ts";
import { areApart, coveredPathways } from "./plan.ts";
import { rowHashOf, SET_ASIDE_FILE, type TheirCase } from "./rows.ts";

export interface CaseFile {
  cases: Case[];
  /** Absent if there is too little to split, and every case is a test. */
  splitBy?: SplitSettings["splitBy"];
}

/** Writes the case file: our stories as their trees now stand, and a person's cases as they left them. */
export function writeCaseFile(
  work: Work,
  trees: readonly LoadedTree[],
  theirs: readonly TheirCase[],
): CaseFile {
  const { folder } = work;
  const { stories } = folder.record;
  const byPath = new Map(trees.map((loaded) => [loaded.path, loaded]));
  const byTree = groupBy(stories, ([, { tree }]) => tree);
  const ours = new Map(
    trees
      .flatMap((loaded) => casesOf(work, loaded, new Map(byTree.get(loaded.path))))
      .map((one) => [one.id, one]),
  );

  const all = new Map(ours);
  const rows = new Map<string, object>();
  const aside: object[] = [];
  for (const { clinicalCase, row } of theirs) {
    const { id, tree: path, treeHash } = clinicalCase;
    const loaded = byPath.get(path ?? "");
    if (path === undefined || (loaded && !isStale(clinicalCase, loaded))) {
      all.set(id, clinicalCase);
      rows.set(id, { ...row, ...(treeHash && loaded && { treeHash: loaded.hash }) });
    } else {
      all.delete(id);
      aside.push(row);
      const problem = `The edited case "${id}" no longer fits ${path}, and was set aside.`;
      work.note(
        "case",
        SET_ASIDE_FILE,
        problem,
        "It returns once it fits. Mend it or the tree, or delete it here.",
      );
    }
  }

  const { cases, splitBy } = split(work, [...all.values()]);
  for (const story of stories.values()) story.rowHash = undefined;
  for (const one of cases) {
    const story = stories.get(one.id);
    const original = ours.get(one.id);
    if (story) Object.assign(story, { split: one.split, rowHash: original && rowHashOf(original) });
  }
  const lines = jsonLines(cases.map((one) => ({ ...(rows.get(one.id) ?? one), split: one.split })));
  if (lines !== "" || folder.read(CASE_FILE) !== undefined) folder.replace(CASE_FILE, lines);
  folder.replace(SET_ASIDE_FILE, jsonLines(aside) || undefined);
  return { cases, splitBy };
}

function casesOf(
  work: Work,
  { path, tree, hash, guideline }: LoadedTree,
  stories: ReadonlyMap<string, Story>,
): Case[] {
  const { choices, seed } = work.settings;
  const pathways = coveredPathways(tree);
  const maker = new CaseMaker(tree, choices);
  const pathwayOf = (story?: Story): ReturnType<typeof pathways.get> =>
    story && !story.dropped && !story.isDeleted ? pathways.get(story.pathway) : undefined;

  return [...stories].flatMap(([id, story]) => {
    const { vignette, facts, dropped, pair = "" } = story;
    if (dropped) {
      const problem = `The case "${id}" failed twice, and was dropped. ${dropped.reason}`;
      work.note("case", path, problem, "Reword the question if it is unclear, or try another model.");
    }
    const [pathway, twin] = [pathwayOf(story), pathwayOf(stories.get(pair))];
    if (pathway === undefined) return [];
    const isPaired = twin !== undefined && areApart(pathway.leaf, twin.leaf);
    // Twins draw the same options, in the same order.
    const [first, leaves] = !isPaired
      ? [id, [pathway.leaf]]
      : id < pair
        ? [id, [pathway.leaf, twin.leaf]]
        : [pair, [twin.leaf, pathway.leaf]];
    const options = maker.optionsFor(leaves, new Random(seed, first));
    const made = maker.caseOf(pathway, { id, vignette, facts }, options);
    return [{ ...made, guideline, tree: path, treeHash: hash, pair: isPaired ? pair : undefined }];
  });
}

/** Once a finished build has dealt the split, cases keep their side: one that crossed over could be tested on a
 *  model that had trained on it. Only other settings deal it afresh. */
function split(work: Work, cases: readonly Case[]): CaseFile {
  const { record } = work.folder;
  const { testShare, seed } = work.settings;
  const areSeveral = unique(cases.flatMap(({ guideline }) => guideline ?? [])).length > 1;
  const splitBy = work.settings.splitBy ?? (areSeveral ? "guideline" : (record.split?.splitBy ?? "patient"));
  const settings = { splitBy, testShare, seed };
  const stands = isDeepStrictEqual(record.split, settings);
  function settled(one: Case): Split | undefined {
    const story = record.stories.get(one.id);
    if (story === undefined) return one.split;
    return stands || story.isPinned ? story.split : undefined;
  }

  try {
    const dealt = splitCases(cases, settings, settled);
    if (!stands && record.split !== undefined) {
      const message = `The split was dealt afresh, by ${splitBy}. A model that was trained on the earlier one may have seen the new test cases.`;
      work.onProgress({ kind: "warning", message });
    }
    if (!stands) {
      record.split = work.isComplete ? settings : undefined;
      // Those that are out of the case file for now must not bring their old side back.
      for (const story of record.stories.values()) if (!story.isPinned) story.split = undefined;
    }
    return { cases: dealt, splitBy };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { problem, fix } = present(error.problems[0]);
    if (work.isComplete && cases.length > 0)
      work.note("doubt", CASE_FILE, `${problem} So new cases are tests.`, fix);
    return { cases: cases.map((one) => ({ ...one, split: settled(one) ?? "test" })) };
  }
}
