import type { Tokenizer } from "../engine/tokenizer.ts";
import { stepsIn } from "../flow/steps.ts";
import type { Steps } from "./matchers.ts";

/** The parser drops markup, so texts are compared by their letters and digits. */
function bare(text = ""): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

/** For each line of a reply, the step of its flow that the line starts or goes on with. */
export function stepsOfLines(text: string, flow: Steps): (number | undefined)[] {
  let next = 0;
  return text.split("\n").map((line) => {
    const said = bare(stepsIn(line.replace(/[*#`]/g, ""), { hasHeading: true }).join(""));
    if (said === "") return undefined;
    if (bare(flow[next]).startsWith(said)) return next++;
    return bare(flow[next - 1]).includes(said) ? next - 1 : undefined;
  });
}

/** A token belongs to the line that it starts in. The one that ends the turn belongs to none. */
export function stepsOfTokens(
  tokens: readonly number[],
  flow: Steps,
  tokenizer: Tokenizer,
): (number | undefined)[] {
  const steps = stepsOfLines(tokenizer.decode(tokens).text, flow);
  let line = 0;
  return tokens.map((token) => {
    const { text, isFinished } = tokenizer.decode([token]);
    const step = isFinished ? undefined : steps[line];
    line += text.split("\n").length - 1;
    return step;
  });
}
