import { type Criterion, type ExamQuestion, mostPointsOf } from "../benchmark/case.ts";
import { criteriaMet } from "../judge/model/criteria.ts";
import type { Model } from "../model/model.ts";
import { sum } from "../support/collections.ts";
import { allSettled } from "../support/pool.ts";

export interface AnsweredQuestion extends ExamQuestion {
  answer: string;
  /** For each section, the answer to its follow-up, if that was asked. */
  retries: (string | undefined)[];
}

export interface ExamScore {
  /** The weights that first answers met, those of harmful advice included. So it can be below zero. */
  points: number;
  /** The same for first answers and follow-ups together, where those were asked. */
  finalPoints?: number;
  mostPoints: number;
  /** For each question, in the order of its criteria. The criteria's own text is not repeated in a run. */
  marks: Mark[][];
}

interface Mark {
  weight: number;
  met: boolean;
  metOnRetry?: boolean;
}

export interface Marking {
  judge: Model;
  runs: number;
  /** AMEGA's own judge sees an answer alone, and follow-ups count. GUIDER's sees the case and the question too. */
  protocol: "amega" | "guider";
}

export async function scoreExam(
  story: string,
  questions: readonly AnsweredQuestion[],
  { judge, runs, protocol }: Marking,
): Promise<ExamScore> {
  async function marksOf({ question, sections, answer, retries }: AnsweredQuestion): Promise<Mark[]> {
    const context = protocol === "guider" ? { story, question } : {};
    const mark = (
      said: string | undefined,
      criteria: readonly Criterion[],
    ): Promise<(boolean | undefined)[]> =>
      said === undefined
        ? Promise.resolve(criteria.map(() => undefined))
        : criteriaMet(
            judge,
            { ...context, answer: said },
            criteria.map(({ text }) => text),
            runs,
          );
    const all = sections.flatMap(({ criteria }) => criteria);
    const [first, ...bySection] = await allSettled([
      mark(answer, all),
      ...sections.map(({ criteria }, index) => mark(retries[index], criteria)),
    ]);
    const second = bySection.flat();
    return all.map(({ weight }, index) => ({
      weight,
      met: first[index] === true,
      metOnRetry: second[index],
    }));
  }

  const marks = await allSettled(questions.map(marksOf));
  const pointsOf = (counts: (mark: Mark) => unknown): number =>
    sum(
      marks
        .flat()
        .filter(counts)
        .map(({ weight }) => weight),
    );
  return {
    points: pointsOf(({ met }) => met),
    finalPoints: protocol === "amega" ? pointsOf(({ met, metOnRetry }) => met || metOnRetry) : undefined,
    mostPoints: mostPointsOf(questions),
    marks,
  };
}
