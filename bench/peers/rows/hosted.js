import { memoryRow, speedRow } from "../contest.js";
import { race } from "../hosted/race.js";

export async function rows(settings) {
  const { guidepath, promptfoo, inspect } = await race(settings, { isCached: false });
  return [
    speedRow("2,000 hosted cases", 5, guidepath, promptfoo, inspect),
    memoryRow("2,000 hosted cases, memory", 2, guidepath, promptfoo, inspect),
  ];
}
