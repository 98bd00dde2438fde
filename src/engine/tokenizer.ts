import { Template } from "@huggingface/jinja";
import { Tokenizer as Vocabulary } from "@huggingface/tokenizers";
import { unique } from "../support/collections.ts";
import { InputError, messageOf } from "../support/errors.ts";
import type { Description } from "./verbs.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

/** For models that were never taught to chat. */
const PLAIN_TEMPLATE = "{{ bos_token }}{% for message in messages %}{{ message.content }}\n\n{% endfor %}";

/** Llama 3.1's default. Later Llamas write today's date, so a run that passed midnight would change its prompts. */
const TEMPLATE_DATE = "26 Jul 2024";

/** A noncharacter, which no text holds. Text is encoded apart on each side of it. */
const SEAM = "\uffff";

/** One model's tokens. Training, rollouts and evaluation all get their ids here, so they cannot differ. */
export class Tokenizer {
  readonly contextTokens: number;
  readonly stopTokens: readonly number[];
  readonly #vocabulary: Vocabulary;
  readonly #description: Description;
  readonly #template: Template;
  readonly #controlTokens: readonly string[];
  #endOfTurn?: number;

  constructor(description: Description) {
    this.#description = description;
    this.#vocabulary = new Vocabulary(JSON.parse(description.tokenizer), {});
    this.#template = new Template(description.chatTemplate ?? PLAIN_TEMPLATE);
    const added = [...this.#vocabulary.get_added_tokens_decoder().values()];
    this.#controlTokens = added.filter(({ special }) => special).map(({ content }) => content);
    this.contextTokens = description.contextTokens ?? Number.POSITIVE_INFINITY;
    this.stopTokens = unique(description.stopTokens.flat().filter((token) => token !== null));
  }

  /** A conversation, up to where the model's turn starts. The template alone adds special tokens. */
  prompt(messages: readonly Message[]): number[] {
    const safe = messages.map(({ role, content }) => ({ role, content: this.#asText(content) }));
    return this.#encode(this.#render(safe, true));
  }

  /** A reply to learn. It ends with the end of the turn, so that the model learns to stop. */
  reply(text: string): number[] {
    this.#endOfTurn ??= this.#findEndOfTurn();
    return [...this.opening(text), this.#endOfTurn];
  }

  /** The start of a reply. */
  opening(text: string): number[] {
    return this.#encode(this.#asText(text));
  }

  /** A text as an encoder takes it, between its start and end tokens, and no longer than `limit`. */
  sentence(text: string, limit: number): number[] {
    const { ids } = this.#vocabulary.encode(text);
    return ids.length <= limit ? ids : [...ids.slice(0, limit - 1), ...ids.slice(-1)];
  }

  /** Two texts as a classifier takes them. The longer is cut until they fit in `limit`. */
  pair(first: string, second: string, limit: number): number[] {
    const { ids } = this.#vocabulary.encode(first, { text_pair: second });
    if (ids.length <= limit) return ids;
    const longest = Math.floor(0.8 * Math.max(first.length, second.length));
    return this.pair(first.slice(0, longest), second.slice(0, longest), limit);
  }

  /** A sampled reply's text, and whether the model ended it. */
  decode(tokens: readonly number[]): { text: string; isFinished: boolean } {
    const isFinished = this.stopTokens.includes(tokens.at(-1) ?? -1);
    // A model's output layer can be wider than its vocabulary.
    const known = (isFinished ? tokens.slice(0, -1) : tokens).filter((token) =>
      this.#vocabulary.id_to_token(token),
    );
    // Special tokens stay: some mark off hidden reasoning, which the parser must be able to see and drop.
    const text =
      known.length === 0 ? "" : this.#vocabulary.decode(known, { clean_up_tokenization_spaces: false });
    return { text, isFinished };
  }

  /** A vignette that spells out `<|im_end|>` must not end its turn. */
  #asText(content: string): string {
    return this.#controlTokens
      .filter((token) => content.includes(token))
      .reduce(
        (text, token) => text.replaceAll(token, () => token.charAt(0) + SEAM + token.slice(1)),
        content,
      );
  }

  #encode(text: string): number[] {
    return text
      .split(SEAM)
      .flatMap((part) => this.#vocabulary.encode(part, { add_special_tokens: false }).ids);
  }

  #render(messages: readonly Message[], opensReply: boolean): string {
    const { specialTokens } = this.#description;
    try {
      return this.#template.render({
        ...specialTokens,
        messages,
        add_generation_prompt: opensReply,
        enable_thinking: false,
        date_string: TEMPLATE_DATE,
      });
    } catch (error) {
      throw new InputError({
        problem: `The model's chat template failed: ${messageOf(error)}.`,
        fix: "Use another model, or serve this one and name its URL.",
      });
    }
  }

  /** A model may stop on several tokens. The one to learn is the one that its template ends a reply with. */
  #findEndOfTurn(): number {
    const chat = this.#render(
      [
        { role: "user", content: "?" },
        { role: "assistant", content: SEAM },
      ],
      false,
    );
    const closing = this.#encode(chat.slice(chat.indexOf(SEAM) + 1));
    const token = closing.find((one) => this.stopTokens.includes(one)) ?? this.stopTokens[0];
    if (token !== undefined) return token;
    throw new InputError({
      problem: "The model has no token that ends a reply.",
      fix: "Set `eos_token_id` in its config.json.",
    });
  }
}
