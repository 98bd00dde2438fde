import type { Language } from "../../support/language.ts";

export const DOCTOR_BREACHES = ["severalQuestions", "essay", "noQuestion", "repeat", "notYesNo"] as const;
export const PATIENT_BREACHES = ["saysMore", "leaksStory"] as const;

/** A way in which a turn breaks the rules of the dialogue. It is recorded, and the dialogue goes on. */
export type Breach = (typeof DOCTOR_BREACHES)[number] | (typeof PATIENT_BREACHES)[number];

export interface Turn {
  speaker: "doctor" | "patient";
  /** What the other side heard. */
  text: string;
  broken: Breach[];
  /** All that a patient wrote, where the doctor heard only a part. */
  written?: string;
}

export type PatientReply = Omit<Turn, "speaker">;

/** Answers the doctor's message. `earlier` holds the turns before it, from the patient's opening on. */
export type Patient = (question: string, earlier: readonly Turn[]) => Promise<PatientReply>;

export interface PatientSettings {
  /** The protocol of MEGA-CDP: closed questions, and one word in reply. */
  yesNo: boolean;
}

export const SHORT_ANSWERS = {
  en: { yes: "Yes", no: "No", unknown: "Unknown" },
  zh: { yes: "是", no: "否", unknown: "不清楚" },
} as const satisfies Record<Language, object>;

/** How often either side is asked for one turn, if its reply is of no use. */
export const TRIES = 5;
