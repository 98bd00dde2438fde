import { speedRow } from "../contest.js";
import { race } from "../hosted/race.js";

export async function rows(settings) {
  const { guidepath, promptfoo, inspect } = await race(settings, { isCached: true });
  return [speedRow("2,000 cases from the cache", 5, guidepath, promptfoo, inspect)];
}
