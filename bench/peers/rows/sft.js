import { inTurn, speedRow } from "../contest.js";
import { openTrainers } from "../local/steps.js";

export async function rows(options) {
  const { supervised, caseOf, random } = await openTrainers(options);
  const { ours, trl } = supervised(16, () => caseOf(100 + random.below(200), 1 + random.below(6)));
  const { guidepath, TRL } = await inTurn(options.runs, {
    guidepath: ours,
    // On a CPU, padding costs more than a larger pass gains.
    TRL: trl(options.device === "cpu" ? 1 : 16),
  });
  return [speedRow("SFT step, mixed lengths", 1.3, guidepath, TRL)];
}
