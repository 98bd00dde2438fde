import type { Language } from "../support/language.ts";
import { CallError, type ChatRequest, type Model, type Reply } from "./model.ts";

/** A reply is not what was asked for. The message goes back to the model, so it says what is wrong. */
export class UnusableReply extends Error {
  override readonly name = "UnusableReply";
}

export interface Check<Value> {
  /** What is asked for, as an error names it: "verdict from the judge". */
  wanted: string;
  language: Language;
  /** Gets only finished replies, and throws `UnusableReply` to have one asked for again. */
  parse(reply: Reply): Value;
  /** How many replies to ask for in all. */
  attempts?: number;
}

const CUT_OFF = "The reply was cut off at the token limit.";

const COMPLAINTS: Readonly<Record<Language, (problem: string) => string>> = {
  en: (problem) =>
    `That reply cannot be used. ${problem}\nWrite the whole reply again, in the form asked for and with nothing else.`,
  zh: (problem) => `这条回复无法使用。${problem}\n请按要求的格式重写完整的回复，不要写其他内容。`,
};

/** Asks until a reply passes `parse`, and gives up with a `CallError`. The conversation grows by each bad reply
 *  and its problem, which helps the model and also keeps a cache from giving the same reply again. */
export async function askChecked<Value>(
  ask: Model,
  request: ChatRequest,
  { wanted, language, parse, attempts = 3 }: Check<Value>,
): Promise<Value> {
  function read(reply: Reply): { value: Value } | UnusableReply {
    // What was cut off can still look whole: "Give 2" of "Give 25 mg".
    if (!reply.isFinished) return new UnusableReply(CUT_OFF);
    try {
      return { value: parse(reply) };
    } catch (error) {
      if (error instanceof UnusableReply) return error;
      throw error;
    }
  }
  const isUsable = (reply: Reply): boolean => "value" in read(reply);

  let { messages } = request;
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt >= attempts;
    const reply = await ask({ ...request, messages, ...(isLast && { isUsable }) });
    const result = read(reply);
    if ("value" in result) return result.value;
    if (isLast) throw new CallError(`There was no usable ${wanted} in ${attempts} tries. ${result.message}`);
    // A cut-off reply would crowd out the next, and some servers refuse an empty message.
    const said = (reply.isFinished && reply.text.trim()) || "…";
    messages = [
      ...messages,
      { role: "assistant", content: said },
      { role: "user", content: COMPLAINTS[language](result.message) },
    ];
  }
}
