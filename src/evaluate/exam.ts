import type { ExamQuestion } from "../benchmark/case.ts";
import { trustedText } from "../flow/parse-reply.ts";
import { CRITERIA_VERSION } from "../judge/model/criteria.ts";
import type { ChatRequest, Message, Reply } from "../model/model.ts";
import { type AnsweredQuestion, type Marking, scoreExam } from "../score/exam.ts";
import { present } from "../support/errors.ts";
import { allSettled } from "../support/pool.ts";
import type { TrialSettings } from "./settings.ts";
import { singleRequest } from "./single-turn.ts";
import type { TrialMaker } from "./trial.ts";

/** `place` is the reply's among those of its case. */
type Say = (request: ChatRequest, place: number) => Promise<Reply>;

/** Puts a case's open questions to a model. Under AMEGA's protocol they are one conversation, with each
 *  section's follow-up after its question. Under GUIDER's, each is asked alone, in the form of a flow. */
export function examTrial(settings: TrialSettings, marking: Marking): TrialMaker {
  return ({ vignette, language, examQuestions: exam = [] }, guideline) => {
    const opening = ({ question }: ExamQuestion): ChatRequest =>
      singleRequest({ vignette, language, question }, guideline, settings);

    async function askEach(say: Say): Promise<AnsweredQuestion[]> {
      return allSettled(
        exam.map(async (question, index) => ({
          ...question,
          answer: trustedText(await say(opening(question), index)),
          retries: [],
        })),
      );
    }

    async function converse(say: Say): Promise<AnsweredQuestion[]> {
      const first = opening(present(exam[0]));
      const history: Message[] = [];
      async function goOn(content: string): Promise<string> {
        history.push(...(history.length === 0 ? first.messages : [{ role: "user" as const, content }]));
        const reply = await say({ ...first, messages: [...history] }, (history.length - 1) / 2);
        // Some servers refuse an empty message.
        history.push({ role: "assistant", content: reply.text || "…" });
        return trustedText(reply);
      }
      const answered: AnsweredQuestion[] = [];
      for (const question of exam) {
        const answer = await goOn(question.question);
        const retries: AnsweredQuestion["retries"] = [];
        for (const { followUp } of question.sections) retries.push(followUp && (await goOn(followUp)));
        answered.push({ ...question, answer, retries });
      }
      return answered;
    }

    return {
      firstRequest: () => opening(present(exam[0])),
      identity: CRITERIA_VERSION,
      async run(model) {
        const replies: Reply[] = [];
        const say: Say = async (request, place) => {
          replies[place] = await model({ ...request, standIn: `Answer ${place + 1}.` });
          return replies[place];
        };
        const answered = await (marking.protocol === "amega" ? converse : askEach)(say);
        const form = replies.every(({ isFinished }) => isFinished) ? "usable" : "cutOff";
        const marked = await scoreExam(vignette, answered, marking);
        return {
          reply: replies.map(({ text }) => text).join("\n\n---\n\n"),
          // An exam has no one outcome, and `measure` gives it none of an outcome's metrics.
          score: { form, steps: [], correct: false, outcomeScore: 0, unsafe: false, exam: marked },
        };
      },
    };
  };
}
