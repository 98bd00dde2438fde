const END_OF_REASONING =
  /<\/think(?:ing)?>|\[\/THINK\]|<channel\|>|<\|channel\|>final<\|message\|>|assistantfinal|^[#*]+ ?Final Response\b[*:： ]*/gim;
const START_OF_REASONING = /<think(?:ing)?>|\[THINK\]|<\|channel\|?>|^#+ ?Thinking[ \t]*$/im;

/** A reply without its hidden reasoning, known by its markers and never by the model's name. Reasoning that
 *  was cut off before its end leaves nothing: a guess made on the way is not an answer. */
export function visibleText(reply: string): string {
  const end = [...reply.matchAll(END_OF_REASONING)].at(-1);
  const rest = end ? reply.slice(end.index + end[0].length) : reply;
  const unfinished = rest.search(START_OF_REASONING);
  return (unfinished === -1 ? rest : rest.slice(0, unfinished)).trim();
}
