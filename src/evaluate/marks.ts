import type { ExamScore } from "../score/exam.ts";
import type { PathwayScore } from "../score/pathway.ts";
import type { Score } from "../score/score-reply.ts";
import type { Breach } from "./dialogue/turn.ts";
import type { Attempt } from "./trial.ts";

/** All that a summary needs of an attempt. None of the model's words are in it, so memory does not grow with them. */
export interface Marks extends Pick<Score, "form" | "correct" | "outcomeScore" | "unsafe" | "grades"> {
  exam?: Omit<ExamScore, "marks">;
  pathway?: Omit<PathwayScore, "scores" | "matches"> & { hasSteps: boolean };
  dialogue?: { doctorTurns: number; broken: Breach[] };
}

export function marksOf({ score, dialogue }: Attempt): Marks {
  const { form, correct, outcomeScore, unsafe, grades, exam, pathway } = score;
  return {
    form,
    correct,
    outcomeScore,
    unsafe,
    grades,
    exam: exam && { points: exam.points, finalPoints: exam.finalPoints, mostPoints: exam.mostPoints },
    pathway: pathway && pathwayMarksOf(pathway),
    dialogue: dialogue && {
      doctorTurns: dialogue.filter(({ speaker }) => speaker === "doctor").length,
      broken: dialogue.flatMap(({ broken }) => broken),
    },
  };
}

function pathwayMarksOf(pathway: PathwayScore): Marks["pathway"] {
  const { pccDtw, pccOt, pcsLnds, deviations, reference, departure, scores } = pathway;
  return { pccDtw, pccOt, pcsLnds, deviations, reference, departure, hasSteps: scores[0]?.length !== 0 };
}
