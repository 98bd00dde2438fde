import { InputError, present } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import { type Case, patientKeyOf } from "./case.ts";
import { type GuidelineSetting, guidelineTexts } from "./guidelines.ts";
import { leftOutNotes } from "./left-out.ts";
import { type Benchmark, type Origin, readBenchmark } from "./read.ts";
import { withoutUnfit } from "./standing.ts";

/** The cases outside the test split, and the guideline text for each one's prompts. */
export interface Mix extends Pick<Benchmark, "placeOf"> {
  cases: Case[];
  guidelines: Map<Case, string>;
  origins: Origin[];
}

/** What one or several benchmarks give to train on. Among several, an id starts with its benchmark's number. */
export async function readMix(
  paths: string | readonly string[],
  setting: GuidelineSetting,
  onProgress?: OnProgress,
): Promise<Mix> {
  const benchmarks: Benchmark[] = [];
  for (const path of new Set([paths].flat())) benchmarks.push(await readBenchmark(path, { onProgress }));
  const tested = benchmarks.map(({ cases }) => new Set(cases.filter(isTest).map(patientKeyOf)));
  const hasGuideline = ({ cases }: Benchmark): boolean => cases.some((one) => one.guideline ?? one.tree);
  const guidelines = new Map<Case, string>();
  const places = new Map<string, () => ReturnType<Benchmark["placeOf"]>>();

  const cases = benchmarks.flatMap((benchmark, index) => {
    // One set can be a copy of another, with no split: GUIDER's rows are MedGUIDE's.
    const isTestedElsewhere = (one: Case): boolean =>
      tested.some((patients, other) => other !== index && patients.has(patientKeyOf(one)));
    const offered = trainable(withoutUnfit(benchmark, onProgress));
    const leaks = new Set(offered.filter(isTestedElsewhere));
    const reason = "the patient is in another benchmark's test split";
    for (const message of leftOutNotes([...leaks].map((one) => ({ ...benchmark.placeOf(one), reason }))))
      onProgress?.({ kind: "warning", message });

    const kept = offered.filter((one) => !leaks.has(one));
    const isExempt = kept.length === 0 || (!hasGuideline(benchmark) && benchmarks.some(hasGuideline));
    const texts = guidelineTexts(benchmark, kept, isExempt ? "none" : setting);
    return kept.map((original) => {
      const one = benchmarks.length === 1 ? original : { ...original, id: `${index + 1}:${original.id}` };
      places.set(one.id, () => benchmark.placeOf(original));
      if (texts.has(original)) guidelines.set(one, present(texts.get(original)));
      return one;
    });
  });
  if (cases.length === 0)
    throw new InputError({
      problem: "There is no case to train on.",
      fix: "Name a benchmark that has some.",
    });
  const origins = benchmarks.map(({ origin }) => origin);
  return { cases, guidelines, origins, placeOf: ({ id }) => present(places.get(id))() };
}

function isTest({ split }: Case): boolean {
  return split === "test";
}

function trainable({ cases, file }: Benchmark): Case[] {
  const offered = cases.filter((one) => !isTest(one));
  if (offered.some(({ split }) => split !== "validation")) return offered;
  throw new InputError({
    file,
    problem: "Every case is in the test split, which training never touches, or the validation split.",
    fix: 'Add cases with "split": "train".',
  });
}
