import type { Case } from "../benchmark/case.ts";
import { trustedText } from "../flow/parse-reply.ts";
import { GRADE_VERSION, grade } from "../judge/model/grade.ts";
import type { JudgeSpec } from "../judge/open.ts";
import type { Model } from "../model/model.ts";
import type { Grades } from "../score/score-reply.ts";
import { InputError } from "../support/errors.ts";
import { allSettled } from "../support/pool.ts";
import { examTrial } from "./exam.ts";
import { type EvalSettings, trialSettingsOf } from "./settings.ts";
import { commonestAnswer } from "./summary.ts";
import type { Attempt, TrialMaker } from "./trial.ts";

function isGradedOnAnswer({ scoredAs }: Case): boolean {
  return scoredAs === "realmedqa" || scoredAs === "cancerguide";
}

function isGradedOnFlow({ scoredAs, pathway }: Case): boolean {
  return scoredAs === "medguide" && pathway !== undefined;
}

/** Says which of the published tests' own scores this run cannot give, and refuses one that would give none. */
export function publishedScoreWarnings(
  cases: readonly Case[],
  judge: JudgeSpec,
  settings: EvalSettings,
): string[] {
  const hasExam = cases.some(({ examQuestions }) => examQuestions);
  if (settings.protocol === "amega" && !hasExam)
    throw new InputError({ problem: "--protocol amega needs cases with criteria.", fix: "Leave it out." });
  if (hasExam && (settings.setting === "multi" || settings.protocol === "mega-cdp")) {
    throw new InputError({
      problem: "These cases are open questions with criteria, which have two protocols of their own.",
      fix: "Leave out --setting, and use --protocol guider or amega.",
    });
  }
  if (hasExam && judge.kind !== "model") {
    throw new InputError({
      problem: `The criteria score needs a language model as its judge, and the ${judge.name} judge is not one.`,
      fix: "Name a model with --judge.",
    });
  }
  if (judge.kind === "model" && settings.setting === "single") return [];
  const lacking = [
    ...(cases.some(isGradedOnFlow) ? ["MedGUIDE's judged adherence"] : []),
    ...(cases.some(isGradedOnAnswer) ? ["The judged score from 0 to 5"] : []),
  ];
  const need =
    settings.setting === "multi" ? "--setting single" : "a language model as its judge (--judge MODEL)";
  return lacking.map((score) => `${score} needs ${need}, so this run gives only the other scores.`);
}

export function commonestGraded(cases: readonly Case[]): string {
  return commonestAnswer(cases.filter(isGradedOnAnswer))?.answer ?? "";
}

/** Adds to a trial what its case's published test has a model judge. */
export function withPublishedScores(
  trialOf: TrialMaker,
  settings: EvalSettings,
  commonest: string,
  judge: Model | undefined,
): TrialMaker {
  if (judge === undefined || settings.setting === "multi") return trialOf;
  const { judgeRuns: runs, protocol } = settings;
  const examOf = examTrial(trialSettingsOf(settings), {
    judge,
    runs,
    protocol: protocol === "amega" ? protocol : "guider",
  });

  const gradesOf = async (clinicalCase: Case, { reply = "", score }: Attempt): Promise<Grades> => {
    const { vignette, question, pathway = [], outcome } = clinicalCase;
    const story = [vignette, question].filter(Boolean).join("\n");
    if (isGradedOnFlow(clinicalCase))
      return {
        flow: await grade(
          judge,
          { scale: "flow", story, reference: [...pathway, outcome], output: score.steps },
          runs,
        ),
      };
    const gradeAnswer = (output: string): Promise<number> =>
      grade(judge, { scale: "answer", story, reference: outcome, output }, runs);
    const [answer, constant] = await allSettled([
      gradeAnswer(trustedText({ text: reply, isFinished: score.form !== "cutOff" }).trim()),
      gradeAnswer(commonest),
    ]);
    return { answer, commonest: { answer: commonest, grade: constant } };
  };

  return (clinicalCase, guideline) => {
    if (clinicalCase.examQuestions) return examOf(clinicalCase, guideline);
    const trial = trialOf(clinicalCase, guideline);
    if (!isGradedOnFlow(clinicalCase) && !isGradedOnAnswer(clinicalCase)) return trial;
    return {
      ...trial,
      identity: [trial.identity, GRADE_VERSION, commonest],
      async run(...players) {
        const attempt = await trial.run(...players);
        return { ...attempt, score: { ...attempt.score, grades: await gradesOf(clinicalCase, attempt) } };
      },
    };
  };
}
