export type Operator = "<" | "<=" | ">" | ">=";

/** What a word does in a sentence, when it does not name a thing. */
export type Role =
  /** Negates what follows, or what precedes if nothing follows: "no fever", "aspirin is not given". */
  | "not"
  /** Negates the next word alone: the "un" of "unstable". */
  | "un"
  /** Negates the previous word alone: "pain-free". */
  | "less"
  /** Negates its whole clause: "fever is absent". */
  | "absent"
  | "yes"
  /** A verb that shows a clause to be more than an item in a list. */
  | "verb"
  | "and"
  | "or"
  | "comma"
  | "stop"
  | "question"
  | "to"
  | "per";

/** The words of one language. Every list is one string, its phrases separated by commas. */
export interface Vocabulary {
  /** Words that say nothing about the patient. */
  readonly fillers: string;
  /** Words that a paraphrase may drop or exchange. Each list has one meaning. */
  readonly generic: Readonly<Record<string, string>>;
  readonly synonyms: Readonly<Record<string, string>>;
  readonly roles: Readonly<Partial<Record<Role, string>>>;
  readonly boundsBefore: Readonly<Record<Operator, string>>;
  readonly boundsAfter: Readonly<Record<Operator, string>>;
  /** Phrases that are read as if the key stood in their place. */
  readonly expansions: Readonly<Record<string, string>>;
}
