import type { CallReport } from "../model/usage.ts";
import { groupBy, sum } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { CaseFile } from "./cases/case-file.ts";
import { type GuidelineSummary, inReviewOrder, type Note, REVIEW_FILE } from "./review.ts";
import { pairsIn } from "./statistics.ts";
import { guidelinePath } from "./store/names.ts";
import { coverageOf } from "./text/coverage.ts";
import type { Source } from "./trees/draft.ts";
import type { LoadedTree } from "./trees/load.ts";
import type { Work } from "./work.ts";

export interface Built {
  benchmark: string;
  /** False while a call has failed or waits for a batch. The same command again goes on. */
  isComplete: boolean;
  stopped?: string;
  guidelines: GuidelineSummary[];
  /** What the benchmark holds now. */
  trees: number;
  cases: number;
  train: number;
  test: number;
  pairs: number;
  splitBy: CaseFile["splitBy"];
  /** How often its trees went back to the model, and how many vignettes were written twice or failed twice. */
  repairs: number;
  rewritten: number;
  dropped: number;
  made: Work["made"];
  review: Note[];
  /** Lists `review`, and the recommendations that no tree cites. */
  reviewFile: string;
  usage: CallReport;
}

export function summarize(
  work: Work,
  sources: readonly Source[],
  trees: readonly LoadedTree[],
  { cases, splitBy }: CaseFile,
): Omit<Built, "usage"> {
  const { folder } = work;
  const guidelines = byGuideline(work, sources, trees, cases);
  const stories = [...folder.record.stories.values()];
  return {
    benchmark: folder.root,
    isComplete: work.isComplete,
    stopped: work.stopped,
    guidelines,
    trees: trees.length,
    cases: cases.length,
    train: cases.filter(({ split }) => split === "train").length,
    test: cases.filter(({ split }) => split === "test").length,
    pairs: pairsIn(cases),
    splitBy,
    repairs: sum([...folder.record.trees.values()].map(({ repairs = 0 }) => repairs)),
    rewritten: stories.filter(({ isRewritten }) => isRewritten).length,
    dropped: stories.filter(({ dropped }) => dropped).length,
    made: work.made,
    review: inReviewOrder(work.notes),
    reviewFile: folder.fileOf(REVIEW_FILE),
  };
}

function byGuideline(
  work: Work,
  sources: readonly Source[],
  trees: readonly LoadedTree[],
  cases: CaseFile["cases"],
): GuidelineSummary[] {
  const sourcesOf = groupBy(sources, ({ guideline }) => guideline);
  const treesOf = groupBy(trees, ({ guideline }) => guideline);
  const casesOf = groupBy(cases, ({ guideline }) => guideline);
  return [...work.folder.record.guidelines].map(([name, { read }]) => {
    const path = guidelinePath(name);
    const itsTrees = (treesOf.get(path) ?? []).map(({ tree }) => tree);
    const sections = sourcesOf.get(name) ?? [];
    if (itsTrees.length === 0 && work.isComplete)
      work.note(
        "doubt",
        path,
        "This guideline has no tree.",
        "Check that its advice depends on findings in a patient.",
      );
    return {
      guideline: path,
      sections: sections.length,
      sectionsRead: sections.filter(({ section }) => read.includes(section.hash)).length,
      trees: itsTrees.length,
      cases: casesOf.get(path)?.length ?? 0,
      ...coverageOf(present(work.folder.read(path)), itsTrees),
    };
  });
}
