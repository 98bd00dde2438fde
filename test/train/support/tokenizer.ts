import { Tokenizer } from "../../../src/engine/tokenizer.ts";

export const [BOS, EOS, END_OF_TURN] = [1, 2, 7];

const SPECIAL = { "<s>": BOS, "</s>": EOS, "<end>": END_OF_TURN };
const ASCII = Array.from({ length: 118 }, (_, index) => index + 10);
const [start, text] = [{ SpecialToken: { id: "<s>", type_id: 0 } }, { Sequence: { id: "A", type_id: 0 } }];

/** One token for each ASCII character. As in Llama and Gemma, both the template and the tokenizer write BOS,
 *  the model stops on two tokens, and only the second of them ends a turn. */
export function letterTokenizer(description = {}) {
  const tokenizer = {
    added_tokens: Object.entries(SPECIAL).map(([content, id]) => ({
      id,
      content,
      special: true,
      normalized: false,
    })),
    normalizer: null,
    pre_tokenizer: null,
    post_processor: { type: "TemplateProcessing", single: [start, text], pair: [] },
    decoder: { type: "Fuse" },
    model: {
      type: "BPE",
      merges: [],
      vocab: { ...SPECIAL, ...Object.fromEntries(ASCII.map((code) => [String.fromCharCode(code), code])) },
    },
  };
  return new Tokenizer({
    revision: null,
    tokenizer: JSON.stringify(tokenizer),
    chatTemplate:
      "{{ bos_token }}{% for message in messages %}{{ message.role[0] }}:{{ message.content }}<end>{% endfor %}" +
      "{% if add_generation_prompt %}a:{% endif %}",
    specialTokens: { bos_token: "<s>", eos_token: "</s>", pad_token: "</s>" },
    stopTokens: [[EOS, END_OF_TURN], EOS],
    contextTokens: 4096,
    ...description,
  });
}

export function letters(text) {
  return [...text].map((letter) => letter.charCodeAt(0));
}
