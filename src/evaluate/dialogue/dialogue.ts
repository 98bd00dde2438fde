import type { Case } from "../../benchmark/case.ts";
import type { ChatRequest, Message, Model, Reply } from "../../model/model.ts";
import { visibleText } from "../../model/visible-text.ts";
import { type Briefing, doctorPrompt, openingOf, writeConclusion } from "./doctor-prompt.ts";
import { breachesOfConclusion, breachesOfQuestion, conclusionIn } from "./doctor-turn.ts";
import { type Patient, TRIES, type Turn } from "./turn.ts";

/** All but `concluded` are the doctor's own failures. `silent` is an empty message, or an empty conclusion. */
type Ending = "concluded" | "turnLimit" | "cutOff" | "silent";

export interface Dialogue {
  /** From the patient's opening on. */
  turns: Turn[];
  /** Every message of the doctor's but the last: the steps of its flow. */
  questions: string[];
  /** The doctor's last message, whole, for `parseReply`. */
  finalMessage: string;
  /** What that message concludes, if `ending` is `concluded`. */
  conclusion?: string;
  ending: Ending;
}

export interface Consultation extends Briefing {
  clinicalCase: Case;
}

export interface DialogueSettings extends Consultation {
  doctor: Model;
  patient: Patient;
  /** The most messages that the doctor may send, the conclusion included. */
  maxTurns: number;
}

/** Lets a model question a patient until it concludes. What either model throws is passed on. */
export async function holdDialogue(settings: DialogueSettings): Promise<Dialogue> {
  const { clinicalCase, doctor, patient, maxTurns, yesNo } = settings;
  const turns: Turn[] = [{ speaker: "patient", text: openingOf(clinicalCase), broken: [] }];
  const questions: string[] = [];
  for (;;) {
    const { text, isFinished } = await nextMessage(doctor, doctorRequest(settings, turns.slice(1)));
    const end = (ending: Ending, broken: Turn["broken"] = []): Dialogue => ({
      turns: [...turns, { speaker: "doctor", text, broken }],
      questions,
      finalMessage: text,
      ending,
    });
    if (!isFinished) return end("cutOff");
    const conclusion = conclusionIn(text, clinicalCase.options);
    if (text === "" || conclusion === "") return end("silent");
    if (conclusion !== undefined) return { ...end("concluded", breachesOfConclusion(text)), conclusion };

    const broken = breachesOfQuestion(text, turns, yesNo);
    if (questions.length + 1 >= maxTurns) return end("turnLimit", broken);
    const reply = await patient(text, [...turns]);
    turns.push({ speaker: "doctor", text, broken }, { speaker: "patient", ...reply });
    questions.push(text);
  }
}

/** The doctor's first request. */
export function openingRequest(consultation: Consultation): ChatRequest {
  return doctorRequest(consultation, []);
}

/** There is no system message, and the roles alternate from `user` on, since some chat templates allow no more. */
function doctorRequest({ clinicalCase, ...briefing }: Consultation, exchanges: readonly Turn[]): ChatRequest {
  const [shared, own] = doctorPrompt(clinicalCase, briefing);
  const history = exchanges.map(
    ({ speaker, text }): Message => ({ role: speaker === "doctor" ? "assistant" : "user", content: text }),
  );
  const { questions, pathway, language, outcome } = clinicalCase;
  return {
    messages: [{ role: "user", content: shared + own }, ...history],
    sharedLength: shared.length,
    standIn: (questions ?? pathway)?.[exchanges.length / 2] ?? writeConclusion(language, outcome),
  };
}

/** An empty message is asked for again. One that was cut off is not: the same limit would cut it off again. */
async function nextMessage(doctor: Model, request: ChatRequest): Promise<Reply> {
  for (let repeat = 0; ; repeat++) {
    const { text, isFinished } = await doctor(repeat === 0 ? request : { ...request, repeat });
    const message = visibleText(text);
    if (message !== "" || !isFinished || repeat + 1 === TRIES) return { text: message, isFinished };
  }
}
