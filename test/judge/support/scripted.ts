/** A model that gives these replies in turn, and then the last one for ever. */
export function scripted(...replies) {
  const requests = [];
  async function ask(request) {
    const next = replies[Math.min(requests.push(request), replies.length) - 1];
    const reply = typeof next === "function" ? await next(request) : next;
    return { isFinished: true, ...(typeof reply === "string" ? { text: reply } : reply) };
  }
  return Object.assign(ask, { requests });
}

/** The texts in a model judge's prompt: "R" for the reference's, "P" for the predicted. */
export function textsIn(prompt, side) {
  return [...prompt.matchAll(new RegExp(`^${side}\\d+: (".*)$`, "gm"))].map(([, text]) => JSON.parse(text));
}

/** What a judge that rates each pair by `rate(reference, predicted)` replies to a prompt. */
export function verdictOn(prompt, rate) {
  const predicted = textsIn(prompt, "P");
  return textsIn(prompt, "R")
    .map((reference, row) => `R${row + 1}: ${predicted.map((text) => rate(reference, text)).join(" ")}`)
    .join("\n");
}
